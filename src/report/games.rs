//! The games of a report one by one, as a table or as PGN. The journals are read a second time for it.

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZero;
use std::thread;

use chrono::DateTime;
use serde::Serialize;
use thiserror::Error;

use super::merge::{Merged, Part};
use crate::catalogue::{self, Rules, UnknownVariant};
use crate::game::{Side, Variant};
use crate::record::journal::{JournalError, JournalReader};
use crate::record::pgn::write::{PgnWriter, ReplayError};
use crate::record::{Ending, GameRecord, GameResult};
use crate::{chaos, dragonchess};

/// The first line of the table.
const CSV_HEADER: &str =
    "match,game,round,white,black,result,white_points,ending,plies,duplicate,started,fen,moves\r\n";
/// So many games are in memory at a time.
const BATCH: usize = 1024;

/// A form in which the games are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// A row for each game, under the names of the fields of [`Row`].
    Csv,
    /// The games as the runner writes them.
    Pgn,
}

/// Why the games could not be listed.
#[derive(Debug, Error)]
#[expect(missing_docs, reason = "the causes say it all")]
pub enum ListingError {
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("cannot write the games: {0}")]
    Io(#[from] io::Error),
}

impl Listing {
    /// Writes each game once, in the order of the journals, and tells `advance` how many more are done.
    pub fn write(
        self,
        merged: &Merged,
        out: &mut impl Write,
        advance: impl Fn(u64),
    ) -> Result<(), ListingError> {
        if self == Self::Csv {
            // Without a byte order mark, Excel takes names for Windows-1252.
            let mark = if merged.names.iter().all(|name| name.is_ascii()) { "" } else { "\u{feff}" };
            write!(out, "{mark}{CSV_HEADER}")?;
        }
        merged.for_each_batch(|scribe, batch| {
            scribe.texts(self, batch)?.iter().try_for_each(|text| out.write_all(text.as_bytes()))?;
            advance(batch.len() as u64);
            Ok(())
        })
    }
}

/// A game as the table has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row<'a> {
    /// Which of the report's matches it belongs to, from 1.
    pub r#match: usize,
    /// Its number in that match.
    pub game: u64,
    /// Its round.
    pub round: u64,
    /// Who moved first.
    pub white: &'a str,
    /// The opponent.
    pub black: &'a str,
    /// Who won.
    pub result: GameResult,
    /// The same as 1, 0.5 or 0.
    pub white_points: f64,
    /// What ended it.
    pub ending: Ending,
    /// Its length.
    pub plies: usize,
    /// Whether it repeats an earlier game.
    pub duplicate: bool,
    /// When it began, in ISO 8601.
    pub started: String,
    /// The position before the first move; empty for the usual one.
    pub fen: &'a str,
    /// Its moves in the protocol's notation.
    pub moves: &'a str,
}

impl Row<'_> {
    fn to_csv(&self) -> String {
        let Self {
            r#match: source,
            game,
            round,
            result,
            white_points,
            ending,
            plies,
            duplicate,
            started,
            ..
        } = self;
        let [white, black, fen, moves] = [self.white, self.black, self.fen, self.moves].map(text_cell);
        format!(
            "{source},{game},{round},{white},{black},{result},{white_points},{ending},{plies},{duplicate},\
             {started},{fen},{moves}\r\n"
        )
    }
}

impl Merged {
    /// Shows each game once, in the order of the journals.
    pub fn for_each_row(&self, mut visit: impl FnMut(Row<'_>)) -> Result<(), ListingError> {
        self.for_each_batch(|scribe, batch| {
            batch.iter().for_each(|game| visit(scribe.row(game)));
            Ok(())
        })
    }

    fn for_each_batch(
        &self,
        mut visit: impl FnMut(&Scribe<'_>, &[GameRecord]) -> Result<(), ListingError>,
    ) -> Result<(), ListingError> {
        let mut listed = HashSet::new();
        for part in &self.parts {
            let scribe = Scribe::new(self, part)?;
            // A journal may have grown since it was added up.
            let mut is_due = |number| self.totals.contains(number) && listed.insert(number);
            let mut games = JournalReader::open(&part.path)?
                .filter(|game| game.as_ref().map_or(true, |game| is_due(part.merged_number(game.number))));
            while let batch @ [_, ..] = &games.by_ref().take(BATCH).collect::<Result<Vec<_>, _>>()?[..] {
                visit(&scribe, batch)?;
            }
        }
        Ok(())
    }
}

/// Words the games of one journal.
struct Scribe<'a> {
    merged: &'a Merged,
    part: &'a Part,
    rules: Rules,
    writer: PgnWriter,
}

impl<'a> Scribe<'a> {
    fn new(merged: &'a Merged, part: &'a Part) -> Result<Self, UnknownVariant> {
        let header = &merged.sources[part.source].header;
        let (rules, Variant { name: variant, .. }) =
            catalogue::find(header.configuration["variant"].as_str())?;
        let engines = header.configuration["engines"].as_array().map_or(&[][..], Vec::as_slice);
        // A tuning run does not list its first players, who are set up as the first listed one is.
        let unlisted = part.players.len().saturating_sub(engines.len());
        let player = |(index, &player): (usize, &usize)| {
            let control = engines
                .get(index.saturating_sub(unlisted))
                .and_then(|engine| engine["time_control"].as_str());
            (merged.names[player].clone(), control.unwrap_or("?").to_owned())
        };
        let players = part.players.iter().enumerate().map(player).collect();
        let writer = PgnWriter { variant, seed: header.seed, players, ..PgnWriter::default() };
        Ok(Self { merged, part, rules, writer })
    }

    /// Shares the games among the cores, since PGN takes replaying them.
    fn texts(&self, listing: Listing, games: &[GameRecord]) -> Result<Vec<String>, ReplayError> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        thread::scope(|scope| {
            let shares = games.chunks(games.len().div_ceil(cores));
            let threads: Vec<_> = shares
                .map(|share| scope.spawn(|| share.iter().map(|game| self.text(listing, game)).collect()))
                .collect();
            threads.into_iter().map(|thread| thread.join().expect("wording a game does not panic")).collect()
        })
    }

    fn text(&self, listing: Listing, game: &GameRecord) -> Result<String, ReplayError> {
        match (listing, self.rules) {
            (Listing::Csv, _) => Ok(self.row(game).to_csv()),
            (Listing::Pgn, Rules::Dragonchess) => self.writer.write::<dragonchess::Position>(game),
            (Listing::Pgn, Rules::Chaos) => self.writer.write::<chaos::Position>(game),
        }
    }

    fn row<'g>(&'g self, game: &'g GameRecord) -> Row<'g> {
        let [white, black] = game.players.map(|player| self.writer.players[player].0.as_str());
        let started =
            i64::try_from(game.started).ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0));
        Row {
            r#match: self.part.source + 1,
            game: game.number,
            round: game.round,
            white,
            black,
            result: game.verdict.result,
            white_points: f64::from(game.verdict.result.points(Side::White) as u8) / 2.0,
            ending: game.verdict.ending,
            plies: game.moves.plies(),
            duplicate: self.merged.totals.is_duplicate(self.part.merged_number(game.number)),
            started: started.map(|time| format!("{time:?}")).unwrap_or_default(),
            fen: game.fen.as_deref().unwrap_or_default(),
            moves: game.moves.text(),
        }
    }
}

/// Quotes a cell, and puts an apostrophe before one that a spreadsheet would take for a formula, a number or a date.
fn text_cell(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(char::is_control);
    let is_figure = text.contains(|letter: char| letter.is_ascii_digit())
        && (!text.contains(char::is_alphabetic) || text.trim().parse::<f64>().is_ok());
    let guard = if is_formula || is_figure { "'" } else { "" };
    format!("\"{guard}{}\"", text.replace('"', "\"\""))
}
