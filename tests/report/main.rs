//! Statistics, journals, the PGN reader and `dragonfish-match report`.

#[allow(dead_code, reason = "each suite uses a part")]
#[path = "../support/mod.rs"]
mod support;

mod books;
mod command;
mod evidence;
mod fixtures;
mod journal;
mod notations;
mod outputs;
mod pgn;
mod ratings;
mod sprt;
mod statistics;
mod totals;
mod tree;
