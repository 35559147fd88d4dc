//! The match runner: it plays engines against each other, and records and reports their games.
//!
//! Each layer can be used without those after it:
//!
//! | Layer | Modules |
//! |---|---|
//! | a program that speaks in lines | [`interrupt`], [`process`] |
//! | a UCI engine | [`client`], [`player`], [`agent`], [`pool`], [`compliance`] |
//! | one game | [`clock`], [`openings`], [`adjudication`], [`referee`], [`record`] |
//! | many games | [`workers`], [`schedule`] |
//! | their records | [`journal`], [`pgn`], [`report`] |
//! | a match | [`config`], [`console`], [`driver`], [`cli`] |

pub mod adjudication;
pub mod agent;
pub mod cli;
pub mod client;
pub mod clock;
pub mod compliance;
pub mod config;
pub mod console;
pub mod driver;
pub mod interrupt;
pub mod journal;
pub mod openings;
pub mod pgn;
pub mod player;
pub mod pool;
pub mod process;
pub mod record;
pub mod referee;
pub mod report;
pub mod schedule;
pub(crate) mod seed;
pub mod workers;
