//! A game of a match as PGN.

use std::fmt::Display;

use chrono::{DateTime, Datelike};
use thiserror::Error;

use super::write::{Lines, tag_line};
use crate::game::{Game, Score};
use crate::record::{GameRecord, Thought};

/// The tag that tells a game from every other, so that a resumed match finds its own in a file.
pub const ID_TAG: &str = "GameId";

/// What the games of one match share in PGN.
#[derive(Clone, Debug, Default)]
pub struct PgnWriter {
    /// The `Variant` tag.
    pub variant: &'static str,
    /// The `Event` tag.
    pub event: Option<String>,
    /// The `Site` tag.
    pub site: Option<String>,
    /// The match's seed.
    pub seed: u64,
    /// Each player's name and time control.
    pub players: Vec<(String, String)>,
    /// Whether to leave out the score, depth and time of each move.
    pub minimal: bool,
}

/// A record whose position or moves cannot be replayed.
#[derive(Debug, Error)]
#[error("game {number} cannot be replayed: {cause}")]
pub struct ReplayError {
    number: u64,
    cause: String,
}

impl PgnWriter {
    /// The value of the tag that identifies a game. Matches may share a seed and a second, so it ends
    /// in a checksum of the players, the moves and their thinking times.
    pub fn id(&self, game: &GameRecord) -> String {
        let [white, black] = game.players.map(|player| &self.players[player].0);
        let fen = game.fen.as_deref().unwrap_or_default();
        let content = [white, black, fen, game.moves.text(), game.moves.notes()].join("\n");
        format!("{}-{:08x}", self.short_id(game), crc32fast::hash(content.as_bytes()))
    }

    /// The identity without its checksum, as the files of release 0.1.0 have it.
    pub fn short_id(&self, game: &GameRecord) -> String {
        format!("{}-{}-{}", self.seed, game.number, game.started)
    }

    /// Writes a game, and the blank line after it.
    pub fn write<G: Game>(&self, game: &GameRecord) -> Result<String, ReplayError> {
        let refuse = |cause: &dyn Display| ReplayError { number: game.number, cause: cause.to_string() };
        let mut position =
            game.fen.as_deref().map_or_else(|| Ok(G::start()), G::from_fen).map_err(|e| refuse(&e))?;
        let mut text = Lines::after(self.tags(game));
        for (ply, entry) in game.moves.iter().enumerate() {
            let (played, thought) = entry.map_err(|error| refuse(&error))?;
            let legal = position.parse_move(played).map_err(|error| refuse(&error))?;
            text.push_move(&position, legal, ply == 0);
            match thought {
                _ if self.minimal => {}
                Some(thought) => text.push(comment(thought)),
                None => text.push("{book}"),
            }
            position.make(legal);
        }
        text.push(format_args!("{{{}}}", game.verdict.description()));
        Ok(text.end(game.verdict.result))
    }

    fn tags(&self, game: &GameRecord) -> String {
        let mut text = String::with_capacity(8192);
        let mut tag = |name: &str, value: &dyn Display| text += &tag_line(name, &value.to_string());
        let [(white, white_control), (black, black_control)] =
            game.players.map(|player| &self.players[player]);
        let date = i64::try_from(game.started).ok().and_then(|seconds| DateTime::from_timestamp(seconds, 0));
        let date = date.map(|date| format!("{}.{:02}.{:02}", date.year(), date.month(), date.day()));
        tag("Event", &self.event.as_deref().unwrap_or("?"));
        tag("Site", &self.site.as_deref().unwrap_or("?"));
        tag("Date", &date.as_deref().unwrap_or("????.??.??"));
        tag("Round", &game.round);
        tag("White", white);
        tag("Black", black);
        tag("Result", &game.verdict.result);
        tag("Variant", &self.variant);
        if let Some(fen) = &game.fen {
            tag("SetUp", &1);
            tag("FEN", fen);
        }
        tag(ID_TAG, &self.id(game));
        tag("PlyCount", &game.moves.plies());
        if let Some(termination) = game.verdict.ending.termination() {
            tag("Termination", &termination);
        }
        if white_control == black_control {
            tag("TimeControl", white_control);
        } else {
            tag("WhiteTimeControl", white_control);
            tag("BlackTimeControl", black_control);
        }
        text
    }
}

/// A move's comment in cutechess's form: `{+0.25/8 0.021s}`, with a mate counted in plies.
fn comment(Thought { score, depth, time }: Thought) -> String {
    let score = match score {
        Some(Score::Centipawns(centipawns)) => {
            let (sign, size) = (if centipawns < 0 { '-' } else { '+' }, centipawns.unsigned_abs());
            format!("{sign}{}.{:02}/{depth} ", size / 100, size % 100)
        }
        Some(Score::Mate(moves @ 1..)) => format!("+M{}/{depth} ", 2 * i64::from(moves) - 1),
        Some(Score::Mate(moves)) => format!("-M{}/{depth} ", -2 * i64::from(moves)),
        None => String::new(),
    };
    format!("{{{score}{}.{:03}s}}", time.as_secs(), time.subsec_millis())
}
