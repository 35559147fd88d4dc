//! The search, written once for any game.
//!
//! ```
//! use dragonfish::dragonchess::{Classical, Position};
//! use dragonfish::game::{Game, Timeline};
//! use dragonfish::search::{Limits, Request, Searcher, Signals};
//!
//! let mut game = Timeline::new(Position::start());
//! for text in ["3g13d4", "3g83a2"] {
//!     game.play(game.position().parse_move(text)?);
//! }
//! let request = Request { limits: Limits { mate: Some(1), ..Limits::default() }, ..Request::default() };
//! let mut searcher = Searcher::new(Classical::default());
//! let choice = searcher.search(&game, &request, &Signals::new(false), |progress| println!("{}", progress.score));
//! assert_eq!(game.position().readable(choice.unwrap().best), "R3d4x3g7#");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod bench;
mod deepening;
mod history;
mod limits;
mod mate;
mod memory;
pub mod parameters;
mod picker;
mod progress;
mod pruning;
mod quiescence;
mod searcher;
mod signals;
mod skill;
mod table;
mod time;
mod value;
mod worker;

#[cfg(not(target_family = "wasm"))]
use std::time::Instant;

#[cfg(target_family = "wasm")]
use web_time::Instant;

pub use bench::{BENCH_DEPTH, Bench, bench};
pub use limits::{Limits, Request};
pub use progress::{Choice, Progress};
pub use searcher::{DEFAULT_HASH_MEGABYTES, MAX_THREADS, Searcher, ThreadsError};
pub use signals::Signals;
pub use skill::{MAX_SKILL, SKILL_ELO, skill_for};
pub use table::TableError;
pub use time::{Budget, Clock};
pub use value::Bound;

use crate::game::{Evaluator, Game};

/// A move in the game that `E` evaluates.
pub type Move<E> = <<E as Evaluator>::Game as Game>::Move;
