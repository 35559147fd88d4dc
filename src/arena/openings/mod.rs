//! Where games begin: seeded random openings, or those of a book.

mod book;
mod seeded;

use std::path::PathBuf;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

pub use book::{BookError, BookFormat};

use crate::game::{Game, Tactics, Timeline, Variant};
use crate::protocol::MoveList;
use crate::seed::{Purpose, stream};

/// The length of a seeded opening: enough that two are practically never alike.
pub const SEEDED_PLIES: usize = 8;
/// The longest seeded opening.
pub const MAX_SEEDED_PLIES: usize = 40;
/// After so many failures, a start that the user chose is taken to allow no opening.
const MAX_ATTEMPTS: usize = 2000;

/// A legal beginning of a game, after which the game is not over.
#[derive(Clone, Debug)]
pub struct Opening<G: Game> {
    fen: Option<Box<str>>,
    moves: Vec<G::Move>,
}

impl<G: Game> Opening<G> {
    /// The position before the moves, unless it is the usual one.
    pub fn fen(&self) -> Option<&str> {
        self.fen.as_deref()
    }

    /// The moves that are played for the engines.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position before the moves.
    pub fn start(&self) -> G {
        self.fen().map_or_else(G::start, |fen| G::from_fen(fen).expect("the game wrote this FEN"))
    }

    /// The game as it stands after the opening.
    pub fn timeline(&self) -> Timeline<G> {
        let mut timeline = Timeline::new(self.start());
        self.moves.iter().for_each(|&legal| timeline.play(legal));
        timeline
    }
}

impl<G: Tactics> Opening<G> {
    /// The `index`-th random opening of a seed: quiet moves that leave no piece hanging and no short mate.
    pub fn seeded(variant: Variant, seed: u64, index: u64, plies: usize) -> Self {
        let start = variant.start_position();
        Self::draw(variant, &start, stream(seed, Purpose::Opening, index), plies, usize::MAX)
            .expect("the attempts have no end")
    }

    /// The same from any `start`; `None` if no such opening is to be found there.
    pub fn seeded_from(variant: Variant, start: &G, seed: u64, index: u64, plies: usize) -> Option<Self> {
        let opening = Self::draw(variant, start, stream(seed, Purpose::Opening, index), plies, MAX_ATTEMPTS);
        opening.filter(|opening| opening.timeline().outcome().is_none())
    }

    fn draw(variant: Variant, start: &G, random: impl RngExt, plies: usize, attempts: usize) -> Option<Self> {
        let moves = seeded::attempts(start, plies, random).take(attempts).flatten().next()?;
        Some(Self { fen: variant.stated_fen(start).map(Into::into), moves })
    }
}

/// Which openings a match asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// The book; without one, openings are seeded.
    pub book: Option<(PathBuf, BookFormat)>,
    /// Whether the book is shuffled.
    pub shuffled: bool,
    /// The length of a seeded opening, or the most plies to take from a game of the book.
    pub plies: Option<usize>,
    /// How many openings to pass over at the start.
    pub skipped: u64,
}

/// An endless, numbered supply of openings. A book starts again when it runs out.
#[derive(Debug)]
pub struct Openings<G: Game> {
    source: Source,
    variant: Variant,
    seed: u64,
    book: Vec<Opening<G>>,
}

impl<G: Tactics> Openings<G> {
    /// Reads and checks the whole book, if there is one.
    pub fn new(source: Source, variant: Variant, seed: u64) -> Result<Self, BookError> {
        let mut book = match &source.book {
            Some((path, format)) => book::read(path, *format, variant, source.plies.unwrap_or(usize::MAX))?,
            None => Vec::new(),
        };
        if source.shuffled {
            book.shuffle(&mut stream(seed, Purpose::BookOrder, 0));
        }
        Ok(Self { source, variant, seed, book })
    }

    /// How many openings the book has, if there is one.
    pub fn book_size(&self) -> Option<usize> {
        Some(self.book.len()).filter(|&size| size > 0)
    }

    /// The opening with this number, from 0.
    pub fn get(&self, index: u64) -> Opening<G> {
        let index = index.wrapping_add(self.source.skipped);
        match self.book.len() as u64 {
            0 => Opening::seeded(self.variant, self.seed, index, self.source.plies.unwrap_or(SEEDED_PLIES)),
            length => self.book[(index % length) as usize].clone(),
        }
    }

    /// What tells this supply from another. A book counts by its openings, wherever its file lies.
    pub fn identity(&self) -> Value {
        let skipped = self.source.skipped;
        if self.book.is_empty() {
            return json!({ "plies": self.source.plies.unwrap_or(SEEDED_PLIES), "skipped": skipped });
        }
        let mut checksum = crc32fast::Hasher::new();
        for opening in &self.book {
            let moves: MoveList = opening.moves.iter().collect();
            checksum.update(format!("{} {moves}\n", opening.fen().unwrap_or_default()).as_bytes());
        }
        json!({ "book_size": self.book.len(), "book_checksum": checksum.finalize(), "skipped": skipped })
    }
}
