//! Statistics, journals, the PGN reader and `dragonfish-match report`.

mod fixtures;
mod journal;
mod ratings;
mod sprt;
mod statistics;
mod totals;
