//! The playing of matches between engine processes.
//!
//! Each layer can be used without those after it:
//!
//! | Layer | Modules |
//! |---|---|
//! | a UCI engine | [`player`], [`pool`], [`audition`], [`trace`], [`compliance`] |
//! | one game | [`clock`], [`openings`], [`adjudication`], [`referee`] |
//! | many games | [`workers`], [`schedule`] |
//! | a match | [`config`], [`journal`], [`pgn_file`], [`driver`] |

mod aborted;
pub mod adjudication;
pub mod audition;
pub mod clock;
mod commentary;
pub mod compliance;
pub mod config;
pub mod driver;
mod epd_file;
pub mod journal;
pub mod openings;
pub mod pgn_file;
pub mod player;
pub mod pool;
pub mod referee;
pub mod schedule;
mod seals;
pub mod trace;
pub mod workers;

pub use crate::host::{interrupt, process};
