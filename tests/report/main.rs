//! Statistics, journals, the PGN reader and `dragonfish-match report`.

mod command;
mod fixtures;
mod journal;
mod pgn;
mod ratings;
mod sprt;
mod statistics;
mod totals;
mod tree;
