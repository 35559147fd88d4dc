//! A finished game, as the journal keeps it and as PGN and every total derive from it.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::game::{DrawReason, Outcome, Score, Side};
use crate::stats::Points;

/// Everything about one finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its place in the schedule, from 1. Games 2k−1 and 2k form a pair if they swap colours.
    pub number: u64,
    /// Its round, from 1.
    pub round: u64,
    /// White and Black, as indices into the match's players. A [`Side`] indexes it.
    pub players: [usize; 2],
    /// When it began, in seconds since 1970 (UTC).
    pub started: u64,
    /// How it ended.
    pub verdict: Verdict,
    /// The position before the first move, unless that is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// The opening's moves, then the engines'.
    pub moves: MoveLog,
}

/// Who won. `Display` writes it as PGN does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    /// `1-0`
    #[serde(rename = "1-0")]
    WhiteWins,
    /// `0-1`
    #[serde(rename = "0-1")]
    BlackWins,
    /// `1/2-1/2`
    #[serde(rename = "1/2-1/2")]
    Draw,
}

impl GameResult {
    /// The side that won, if any did.
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::WhiteWins => Some(Side::White),
            Self::BlackWins => Some(Side::Black),
            Self::Draw => None,
        }
    }

    /// What the game gave `side`.
    pub fn points(self, side: Side) -> Points {
        match self.winner() {
            Some(winner) if winner == side => Points::Win,
            Some(_) => Points::Loss,
            None => Points::Draw,
        }
    }
}

impl Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// What ended a game. `Display` writes its name in the journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Checkmate.
    Mate,
    /// The side to move had no legal move.
    Stalemate,
    /// A position stood for the third time.
    Repetition,
    /// A hundred plies passed without a capture or pawn move.
    FiftyMoves,
    /// Too little was left on the board.
    InsufficientMaterial,
    /// The engines' scores met the rule for resigning or for a draw.
    Adjudication,
    /// The game reached the greatest length allowed.
    MaxMoves,
    /// The loser's time ran out.
    Time,
    /// The loser answered with an illegal move.
    IllegalMove,
    /// The loser's process ended.
    Disconnect,
    /// The loser stopped answering.
    Stall,
}

impl Ending {
    /// Whether the loser failed, rather than was outplayed.
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::Time | Self::IllegalMove | Self::Disconnect | Self::Stall)
    }

    /// The value of PGN's `Termination` tag, which a game ended by the rules goes without.
    pub fn termination(self) -> Option<&'static str> {
        match self {
            Self::Adjudication | Self::MaxMoves => Some("adjudication"),
            Self::Time => Some("time forfeit"),
            Self::IllegalMove => Some("illegal move"),
            Self::Disconnect => Some("abandoned"),
            Self::Stall => Some("stalled connection"),
            _ => None,
        }
    }
}

impl Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The result of a game with its cause. `Display` writes `1-0 {White mates}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// Who won.
    pub result: GameResult,
    /// Why.
    pub ending: Ending,
    /// More about the cause, such as the illegal move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl Verdict {
    /// A game that `loser` lost.
    pub fn loss(loser: Side, ending: Ending) -> Self {
        Self { result: [GameResult::BlackWins, GameResult::WhiteWins][loser], ending, detail: None }
    }

    /// A drawn game.
    pub fn draw(ending: Ending) -> Self {
        Self { result: GameResult::Draw, ending, detail: None }
    }

    /// Adds a detail. It may come from an engine, so it is cut short, and whatever could break a line
    /// of ASCII or a PGN comment becomes `?`.
    pub fn with_detail(self, detail: &str) -> Self {
        let plain = |letter| if matches!(letter, ' '..='z' | '|' | '~') { letter } else { '?' };
        Self { detail: Some(detail.chars().take(80).map(plain).collect()), ..self }
    }

    /// The cause in cutechess's words, for which outside tools look.
    pub fn description(&self) -> String {
        let cause = match (self.result.winner(), self.ending) {
            (Some(winner), Ending::Mate) => format!("{winner} mates"),
            (Some(winner), Ending::Time) => format!("{} loses on time", !winner),
            (Some(winner), Ending::IllegalMove) => format!("{} makes an illegal move", !winner),
            (Some(winner), Ending::Disconnect) => format!("{} disconnects", !winner),
            (Some(winner), Ending::Stall) => format!("{}'s connection stalls", !winner),
            (Some(winner), _) => format!("{winner} wins by adjudication"),
            (None, Ending::Stalemate) => "Draw by stalemate".into(),
            (None, Ending::Repetition) => "Draw by 3-fold repetition".into(),
            (None, Ending::FiftyMoves) => "Draw by fifty moves rule".into(),
            (None, Ending::InsufficientMaterial) => "Draw by insufficient mating material".into(),
            (None, Ending::MaxMoves) => "Draw by adjudication: maximal game length".into(),
            (None, Ending::Time) => "Draw by timeout".into(),
            (None, Ending::Disconnect) => "Draw by disconnection".into(),
            (None, Ending::Stall) => "Draw by stalled connection".into(),
            (None, _) => "Draw by adjudication".into(),
        };
        match &self.detail {
            Some(detail) => format!("{cause}: {detail}"),
            None => cause,
        }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Checkmate { winner } => Self::loss(!winner, Ending::Mate),
            Outcome::Draw(DrawReason::Stalemate) => Self::draw(Ending::Stalemate),
            Outcome::Draw(DrawReason::Repetition) => Self::draw(Ending::Repetition),
            Outcome::Draw(DrawReason::PlyClock) => Self::draw(Ending::FiftyMoves),
            Outcome::Draw(DrawReason::InsufficientMaterial) => Self::draw(Ending::InsufficientMaterial),
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {{{}}}", self.result, self.description())
    }
}

/// How an engine came to a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thought {
    /// Its last score, from its own side.
    pub score: Option<Score>,
    /// Its last depth; zero if it gave none.
    pub depth: u32,
    /// The time that it took, kept to the millisecond.
    pub time: Duration,
}

impl Thought {
    fn parse(note: &str) -> Option<Self> {
        let (score, rest) = note.split_once('/')?;
        let (depth, milliseconds) = rest.split_once('/')?;
        let score = match score.strip_prefix('M') {
            Some(moves) => Some(Score::Mate(moves.parse().ok()?)),
            None if score.is_empty() => None,
            None => Some(Score::Centipawns(score.parse().ok()?)),
        };
        let time = Duration::from_millis(milliseconds.parse().ok()?);
        Some(Self { score, depth: depth.parse().ok()?, time })
    }
}

impl Display for Thought {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Some(Score::Centipawns(centipawns)) => write!(formatter, "{centipawns}")?,
            Some(Score::Mate(moves)) => write!(formatter, "M{moves}")?,
            None => {}
        }
        write!(formatter, "/{}/{}", self.depth, self.time.as_millis())
    }
}

/// A move whose note in the journal is missing or unreadable.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the note `{note}` on ply {ply} is neither `book` nor SCORE/DEPTH/MILLISECONDS")]
pub struct NoteError {
    ply: usize,
    note: String,
}

/// The moves of a game, each with the [`Thought`] behind it.
///
/// They are kept as two lists of words, so that a report reads a game without taking it apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveLog {
    played: String,
    notes: String,
}

impl MoveLog {
    const BOOK: &str = "book";

    /// Adds a move in the protocol's notation. One from the opening has no thought.
    pub fn push(&mut self, played: impl Display, thought: Option<Thought>) {
        push_word(&mut self.played, played);
        match thought {
            Some(thought) => push_word(&mut self.notes, thought),
            None => push_word(&mut self.notes, Self::BOOK),
        }
    }

    /// The moves with a space between them, as `position … moves` takes them.
    pub fn text(&self) -> &str {
        &self.played
    }

    /// A word for each move: `book`, or its thought.
    pub fn notes(&self) -> &str {
        &self.notes
    }

    /// The number of moves by both sides.
    pub fn plies(&self) -> usize {
        self.played.bytes().filter(|&byte| byte == b' ').count() + usize::from(!self.played.is_empty())
    }

    /// Each move as it was pushed.
    pub fn iter(&self) -> impl Iterator<Item = Result<(&str, Option<Thought>), NoteError>> {
        let mut notes = self.notes.split(' ');
        self.played.split_terminator(' ').zip(1..).map(move |(played, ply)| {
            match notes.next().unwrap_or_default() {
                Self::BOOK => Ok((played, None)),
                note => match Thought::parse(note) {
                    None => Err(NoteError { ply, note: note.to_owned() }),
                    thought => Ok((played, thought)),
                },
            }
        })
    }
}

fn push_word(words: &mut String, word: impl Display) {
    let space = if words.is_empty() { "" } else { " " };
    write!(words, "{space}{word}").expect("a String takes any text");
}
