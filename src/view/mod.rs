//! What a page asks about a game: one [`Handler`] from a request to its answer, with no HTTP, processes
//! or files. It knows a game through [`Presentation`] alone. `assets/board/types.d.ts` has the JSON.

mod arrangement;
mod chaos;
mod dragonchess;
mod error;
mod handler;
mod lead;
mod lessons;
mod library;
pub(crate) mod position;
pub mod presentation;
pub(crate) mod roster;
pub(crate) mod search;
mod seat;
mod sniff;
mod tree;

pub use error::Refusal;
pub use handler::Handler;
pub use presentation::Presentation;
pub use roster::Offer;
pub use seat::Seat;

/// Evaluates an expression in which `G` is the [`Presentation`] of these rules.
macro_rules! with_game {
    ($rules:expr, $game:ident => $work:expr) => {
        match $rules {
            $crate::catalogue::Rules::Dragonchess => {
                type $game = $crate::dragonchess::Position;
                $work
            }
            $crate::catalogue::Rules::Chaos => {
                type $game = $crate::chaos::Position;
                $work
            }
        }
    };
}
pub(crate) use with_game;

/// The layout of each game, the usual one first.
fn layouts() -> [presentation::Layout; 2] {
    [crate::dragonchess::Position::LAYOUT, crate::chaos::Position::LAYOUT]
}
