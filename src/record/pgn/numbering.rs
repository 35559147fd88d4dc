//! Finds the numbering of the levels under which a game is legal, and never guesses between two.

use super::error::{Fault, PgnError};
use crate::game::Numbering::{Downward, Upward};
use crate::record::MoveFault;
use crate::record::notation::Notation;

/// Reads the game on `line` as its `Level1` tag says, or else as one of our own, or else in the one
/// numbering that works.
pub(super) fn read_as_meant<T>(
    tag: Option<&str>,
    line: usize,
    read: impl Fn(Notation) -> Result<T, PgnError>,
    are_alike: impl Fn(&T, &T) -> bool,
) -> Result<T, PgnError> {
    match tag.map(|name| name.trim().to_ascii_lowercase()).as_deref() {
        Some("underworld") => read(Notation::Published(Upward)),
        Some("sky") => read(Notation::Published(Downward)),
        Some(_) => Err(Fault::LevelTag.at(line)),
        None => read(Notation::Own).or_else(|_| read_both_ways(line, read, are_alike)),
    }
}

/// Reads the game on `line` in the one numbering that works, or in both if they agree.
pub(super) fn read_both_ways<T>(
    line: usize,
    read: impl Fn(Notation) -> Result<T, PgnError>,
    are_alike: impl Fn(&T, &T) -> bool,
) -> Result<T, PgnError> {
    match [Upward, Downward].map(|numbering| read(Notation::Published(numbering))) {
        [Ok(upward), Ok(downward)] if are_alike(&upward, &downward) => Ok(upward),
        [Ok(_), Ok(_)] => Err(Fault::Numbering.at(line)),
        // A move that fits two pieces does not rule its numbering out.
        [Ok(_), Err(other)] | [Err(other), Ok(_)] if is_ambiguous(&other) => Err(Fault::Numbering.at(line)),
        [Ok(only), Err(_)] | [Err(_), Ok(only)] => Ok(only),
        [Err(upward), Err(downward)] if reach(&downward) <= reach(&upward) => Err(upward),
        [Err(_), Err(downward)] => Err(Fault::Downward(Box::new(downward.fault)).at(downward.line)),
    }
}

fn is_ambiguous(error: &PgnError) -> bool {
    matches!(error.fault, Fault::Move(_, MoveFault::Ambiguous { .. }))
}

/// How far a reading came. The numbering that came further is the one that was meant.
fn reach(error: &PgnError) -> (usize, usize, bool) {
    let ply = if let Fault::Move(ply, _) | Fault::Pass(ply) = error.fault { ply } else { usize::MAX };
    (error.line, ply, is_ambiguous(error))
}
