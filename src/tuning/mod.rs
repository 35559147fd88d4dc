//! `dragonfish-match tune`: CMA-ES over an engine's numeric options, by playing games.
//!
//! | Module | Job |
//! |---|---|
//! | `strategy` | CMA-ES, asked for points and told their fitness |
//! | `parameter`, `space` | from those points to the values of options |
//! | `weights` | all that is particular to Dragonfish's 25 weights |
//! | `field`, `openings` | who plays whom in a generation, and from where |
//! | `games` | playing those games, or recalling them from the journal |
//! | `driver` | a whole run |
//! | `history`, `report` | what it found, as text, an agent and a page |
//!
//! A run is stored as an ordinary journal of games. Everything else follows from the seed and the
//! results, so resuming is the same as starting, except that the games in the journal take no time.

mod config;
mod driver;
mod field;
mod games;
mod history;
mod openings;
pub(crate) mod parameter;
mod report;
mod space;
pub(crate) mod strategy;
#[cfg_attr(not(feature = "training"), allow(dead_code, reason = "the runner's command line uses the rest"))]
pub(crate) mod weights;

pub use config::Config;
pub use driver::{TuneError, run};
