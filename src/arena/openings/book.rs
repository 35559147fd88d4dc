//! Opening books in EPD and PGN.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::Opening;
use crate::game::{Game, Timeline, Variant};
use crate::host::text;
use crate::record::epd::{self, Epd};
use crate::record::pgn::read::{self, PgnError};

/// How a book is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookFormat {
    /// A position a line, as EPD or FEN.
    Epd,
    /// Games.
    Pgn,
}

impl BookFormat {
    /// The format that a file's extension suggests.
    pub fn of(path: &Path) -> Self {
        let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        if is_pgn { Self::Pgn } else { Self::Epd }
    }
}

/// Why a book was refused.
#[derive(Debug, Error)]
#[error("opening book {}: {fault}", path.display())]
pub struct BookError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Pgn(#[from] PgnError),
    #[error("line {0}: {1}")]
    Position(usize, String),
    #[error("line {0}: the game is over before the engines move; plies=N shortens the games of a PGN book")]
    Finished(usize),
    #[error("line {0}: the game is over in this position")]
    Final(usize),
    #[error("it holds no opening")]
    Empty,
}

/// Reads every opening, taking at most `plies` moves from each game.
pub fn read<G: Game>(
    path: &Path,
    format: BookFormat,
    variant: Variant,
    plies: usize,
) -> Result<Vec<Opening<G>>, BookError> {
    let read = || {
        let text = text::read(path)?;
        let book =
            if format == BookFormat::Epd { positions(&text, variant) } else { games(&text, variant, plies) }?;
        if book.is_empty() { Err(Fault::Empty) } else { Ok(book) }
    };
    read().map_err(|fault| BookError { path: path.to_owned(), fault })
}

fn positions<G: Game>(text: &str, variant: Variant) -> Result<Vec<Opening<G>>, Fault> {
    let opening = |(number, line): (usize, Epd)| {
        let start: G =
            line.position().map_err(|error: G::FenError| Fault::Position(number, error.to_string()))?;
        playable(variant, start, Vec::new(), number)
    };
    epd::lines(text).map(opening).collect()
}

fn games<G: Game>(text: &str, variant: Variant, plies: usize) -> Result<Vec<Opening<G>>, Fault> {
    let opening = |game: Result<read::PgnGame<'_>, PgnError>| {
        let game = game?;
        let replay = game.replay_first::<G>(plies)?;
        playable(variant, replay.start, replay.moves.iter().map(|played| played.legal).collect(), game.line)
    };
    read::games(text).map(opening).collect()
}

fn playable<G: Game>(
    variant: Variant,
    start: G,
    moves: Vec<G::Move>,
    line: usize,
) -> Result<Opening<G>, Fault> {
    let fen = variant.stated_fen(&start).map(Into::into);
    let mut timeline = Timeline::new(start);
    moves.iter().for_each(|&legal| timeline.play(legal));
    match timeline.outcome() {
        None => Ok(Opening { fen, moves }),
        Some(_) if moves.is_empty() => Err(Fault::Final(line)),
        Some(_) => Err(Fault::Finished(line)),
    }
}
