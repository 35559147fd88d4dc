//! Opening books in EPD and PGN.

use std::path::{Path, PathBuf};
use std::{fs, io};

use thiserror::Error;

use super::Opening;
use crate::game::{Game, Timeline, Variant};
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
        let text = fs::read_to_string(path)?;
        let book =
            if format == BookFormat::Epd { positions(&text, variant) } else { games(&text, variant, plies) }?;
        if book.is_empty() { Err(Fault::Empty) } else { Ok(book) }
    };
    read().map_err(|fault| BookError { path: path.to_owned(), fault })
}

fn positions<G: Game>(text: &str, variant: Variant) -> Result<Vec<Opening<G>>, Fault> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (lines.map(|line| line.trim_start_matches('\u{feff}').trim()).zip(1..))
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .map(|(line, number)| {
            let start =
                G::from_fen(&fen_of(line)).map_err(|error| Fault::Position(number, error.to_string()))?;
            playable(variant, start, Vec::new(), number)
        })
        .collect()
}

/// The FEN of an EPD line: its four fields, then the counters, given as fields or as operations.
fn fen_of(line: &str) -> String {
    let mut clauses = line.split(';').map(str::split_whitespace);
    let mut first = clauses.next().expect("splitting gives at least one piece");
    let mut fields: Vec<&str> = first.by_ref().take(4).collect();
    if fields.len() == 4 {
        let mut counters = ["0", "1"];
        let is_operation = |word: &&str| word.starts_with(char::is_alphabetic);
        for counter in &mut counters {
            if first.clone().next().is_some_and(|word| !is_operation(&word)) {
                *counter = first.next().unwrap_or(counter);
            }
        }
        for mut operation in [first].into_iter().chain(clauses) {
            match (operation.next(), operation.next()) {
                (Some("hmvc"), Some(plies)) => counters[0] = plies,
                (Some("fmvn"), Some(number)) => counters[1] = number,
                _ => {}
            }
        }
        fields.extend(counters);
    }
    fields.join(" ")
}

fn games<G: Game>(text: &str, variant: Variant, plies: usize) -> Result<Vec<Opening<G>>, Fault> {
    let opening = |game: Result<read::PgnGame<'_>, PgnError>| {
        let game = game?;
        let replay = game.replay::<G>()?;
        playable(
            variant,
            replay.start,
            replay.moves.iter().take(plies).map(|played| played.legal).collect(),
            game.line,
        )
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
    if timeline.outcome().is_some() { Err(Fault::Finished(line)) } else { Ok(Opening { fen, moves }) }
}
