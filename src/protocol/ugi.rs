//! What the Universal Game Interface adds to UCI, and what it changes.

use std::fmt;

use super::words::{expected, word};
use super::{Info, Reply, SyntaxError};
use crate::game::{Outcome, Score, Side};

/// The protocol that the latest handshake chose. It shapes replies; commands mean the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The Universal Chess Interface.
    #[default]
    Uci,
    /// The Universal Game Interface.
    Ugi,
}

impl Dialect {
    /// Turns a reply of UCI into the one that says the same in this dialect.
    pub fn express(self, reply: Reply) -> Reply {
        match (self, reply) {
            (Self::Ugi, Reply::UciOk) => Reply::UgiOk,
            // Cute Games waits for a `bestmove` line of exactly two words.
            (Self::Ugi, Reply::BestMove { best, .. }) => Reply::BestMove { best, ponder: None },
            (Self::Ugi, Reply::Info(info @ Info { score: Some(Score::Mate(moves)), .. })) => {
                let plies = moves.saturating_mul(2) - i32::from(moves > 0);
                Reply::Info(Info { score: Some(Score::Mate(plies)), ..info })
            }
            (_, reply) => reply,
        }
    }
}

/// A question about the position, from an arena that lacks the rules. `Display` writes the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    /// `p1turn`: is the side that moves first in a game to move?
    FirstPlayersTurn,
    /// `gameover`: has the game ended?
    GameOver,
    /// `result`: how has it ended?
    Result,
}

impl Query {
    /// Reads what follows the word `query`.
    pub(super) fn parse(input: &str) -> Result<Self, SyntaxError> {
        [Self::FirstPlayersTurn, Self::GameOver, Self::Result]
            .into_iter()
            .find(|query| word(input).is_ok_and(|(_, found)| found == query.word()))
            .ok_or_else(|| expected("'p1turn', 'gameover' or 'result'", "query", input))
    }

    /// The response for a game with this side to move and this outcome.
    pub fn response(self, side_to_move: Side, outcome: Option<Outcome>) -> Reply {
        Reply::Response(match (self, outcome) {
            (Self::FirstPlayersTurn, _) => (side_to_move == Side::White).to_string(),
            (Self::GameOver, _) => outcome.is_some().to_string(),
            (Self::Result, Some(Outcome::Checkmate { winner })) => ["p1win", "p2win"][winner].to_owned(),
            (Self::Result, Some(Outcome::Draw(_))) => "draw".to_owned(),
            (Self::Result, None) => "none".to_owned(),
        })
    }

    /// The response after a refused position: a game that is over without a result. An arena that
    /// was told anything else would ask for moves for ever, or score a game that was not played.
    pub fn response_without_position(self) -> Reply {
        match self {
            Self::GameOver => Reply::Response(true.to_string()),
            Self::FirstPlayersTurn | Self::Result => self.response(Side::Black, None),
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::FirstPlayersTurn => "p1turn",
            Self::GameOver => "gameover",
            Self::Result => "result",
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "query {}", self.word())
    }
}
