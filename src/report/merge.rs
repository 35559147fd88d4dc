//! Joins journals: the shards of one match by game number, and different matches by player.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;

use super::{Entry, Totals};
use crate::record::journal::{Header, JournalError, JournalReader};

/// The most players of a match or a report. Rating them takes time with the cube of their number.
pub const MAX_PLAYERS: usize = 1000;

/// Why journals could not be read together.
#[derive(Debug, thiserror::Error)]
pub enum MergeError {
    /// A journal cannot be read.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// Two runs of one match played the same game differently.
    #[error(
        "journal {}: game {number} differs from an earlier game {number} with the same seed and \
         configuration; report these runs separately",
        path.display()
    )]
    Conflict {
        /// The journal with the second version.
        path: PathBuf,
        /// The game.
        number: u64,
    },
    /// A game's number or round is more than any match reaches.
    #[error("journal {}: the number or round of game {number} is too large", path.display())]
    Numbering {
        /// The journal.
        path: PathBuf,
        /// The game.
        number: u64,
    },
    /// The journals name too many players between them.
    #[error("a report can rate at most {MAX_PLAYERS} players")]
    TooManyPlayers,
}
/// Each match has this many game and round numbers to itself, so that pairs never span two.
const NUMBERS_PER_MATCH: u64 = 1 << 44;

/// One match, as far as the journals hold it.
#[derive(Debug, Serialize)]
pub(super) struct Source {
    #[serde(flatten)]
    pub header: Header,
    /// The parts that were given, as `[I, N]`; none for a match that was not split.
    pub shards: Vec<[u64; 2]>,
    pub games: u64,
}

/// The games of several journals.
#[derive(Debug, Default)]
pub struct Merged {
    pub(super) names: Vec<String>,
    pub(super) sources: Vec<Source>,
    pub(super) totals: Totals,
    pub(super) parts: Vec<Part>,
    /// What a reader must know about the players, in sentences.
    pub(super) remarks: Vec<String>,
    /// For each player, the header that first named it and its index there.
    origins: Vec<(Arc<Header>, usize)>,
}

/// One journal, and its place among the others.
#[derive(Debug)]
pub(super) struct Part {
    pub path: PathBuf,
    /// The index of its match.
    pub source: usize,
    /// The merged index of each of its players.
    pub players: Vec<usize>,
}

impl Part {
    /// The number that one of its games or rounds has in the totals.
    pub fn merged_number(&self, number: u64) -> u64 {
        self.source as u64 * NUMBERS_PER_MATCH + number
    }
}

impl Merged {
    /// Joins the shards of a match by game number, and different matches by player.
    pub fn read(paths: &[PathBuf]) -> Result<Self, MergeError> {
        let mut merged = Self::default();
        paths.iter().try_for_each(|path| merged.add_journal(path))?;
        Ok(merged)
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.totals.games()
    }

    fn add_journal(&mut self, path: &Path) -> Result<(), MergeError> {
        let reader = JournalReader::open(path)?;
        let players = self.enrol(Arc::new(reader.header().clone()), path)?;
        reader.header().upgrades.iter().for_each(|upgrade| self.remark(upgrade.to_string()));
        let source = self.source_of(reader.header());
        let part = Part { path: path.to_owned(), source, players };
        for game in reader {
            let mut game = game?;
            let number = game.number;
            if number.max(game.round) >= NUMBERS_PER_MATCH {
                return Err(MergeError::Numbering { path: path.to_owned(), number });
            }
            game.number = part.merged_number(number);
            game.round = part.merged_number(game.round);
            game.players = game.players.map(|player| part.players[player]);
            if self.totals.add(&game) {
                self.sources[source].games += 1;
            } else if self.totals.entry(game.number) != Some(Entry::of(&game)) {
                return Err(MergeError::Conflict { path: path.to_owned(), number });
            }
        }
        self.parts.push(part);
        Ok(())
    }

    /// The merged index of each of a match's players. A name stands for one player only, so a namesake
    /// within the match, or one with another program, files or settings, gets a number.
    fn enrol(&mut self, header: Arc<Header>, path: &Path) -> Result<Vec<usize>, MergeError> {
        let mut players = Vec::new();
        for (index, name) in header.players.iter().enumerate() {
            let numbered = (2..).map(|count| format!("{name} ({count})"));
            for candidate in [name.clone()].into_iter().chain(numbered) {
                let player = self.names.iter().position(|known| *known == candidate).unwrap_or_else(|| {
                    if candidate != *name && !header.players[..index].contains(name) {
                        let path = path.display();
                        self.remark(format!(
                            "{candidate} is the {name} of {path}, whose program, files or settings are not those of the first {name}"
                        ));
                    }
                    self.names.push(candidate);
                    self.origins.push((Arc::clone(&header), index));
                    self.names.len() - 1
                });
                let (origin, place) = &self.origins[player];
                if !players.contains(&player) && origin.same_player(*place, &header, index) {
                    players.push(player);
                    break;
                }
            }
            if self.names.len() > MAX_PLAYERS {
                return Err(MergeError::TooManyPlayers);
            }
        }
        Ok(players)
    }

    fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    fn source_of(&mut self, header: &Header) -> usize {
        let index =
            self.sources.iter().position(|source| source.header.same_match(header)).unwrap_or_else(|| {
                self.sources.push(Source { header: header.shared(), shards: Vec::new(), games: 0 });
                self.sources.len() - 1
            });
        let shards = &mut self.sources[index].shards;
        shards.extend(header.shard);
        shards.sort_unstable();
        shards.dedup();
        index
    }
}

impl Source {
    /// The seed, the number of games and the shards, for people.
    pub fn caption(&self) -> String {
        let shards: Vec<_> = self.shards.iter().map(|[part, parts]| format!("{part}/{parts}")).collect();
        let shards =
            if shards.is_empty() { String::new() } else { format!(" from shards {}", shards.join(", ")) };
        format!("Seed {}: {} games{shards}", self.header.seed, self.games)
    }
}
