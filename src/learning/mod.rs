//! The games as programs that learn from them want them. The Python package is a thin layer over this.
//!
//! | Module | Job |
//! |---|---|
//! | [`playout`] | a game whose moves can be taken back |
//! | [`encoding`] | observation planes and the action space, which `dragonchess` and `chaos` supply |
//! | [`vector`] | many games stepped together, on the threads of a `crew` |
//! | [`samples`] | the positions of self-play files |
//! | [`options`], [`team`] | engines, and several of them at work on one list |
//! | [`duel`], [`sequential`] | a match within the process, and a test over journals |
//! | [`agent`] | a function that speaks UCI |
//! | [`svg`] | a picture of a position |

pub mod agent;
mod chaos;
mod crew;
mod dragonchess;
pub mod duel;
pub mod encoding;
pub mod options;
pub mod playout;
pub mod samples;
pub mod sequential;
pub mod svg;
pub mod team;
pub mod vector;

pub use dragonchess::terms;

/// A value in the types of one game or of the other. [`either!`](crate::either) treats both alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Either<D, C> {
    /// Of Dragonchess.
    Dragonchess(D),
    /// Of chess and its exotic variants.
    Chaos(C),
}

/// Applies one expression to whichever value an [`Either`] holds. With `map`, the result is an `Either` too.
#[macro_export]
macro_rules! either {
    (map $value:expr, $inner:pat => $work:expr) => {
        match $value {
            $crate::learning::Either::Dragonchess($inner) => $crate::learning::Either::Dragonchess($work),
            $crate::learning::Either::Chaos($inner) => $crate::learning::Either::Chaos($work),
        }
    };
    ($value:expr, $inner:pat => $work:expr) => {
        match $value {
            $crate::learning::Either::Dragonchess($inner) => $work,
            $crate::learning::Either::Chaos($inner) => $work,
        }
    };
}

/// Why something was refused, in words for the user.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;
