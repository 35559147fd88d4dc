//! Ending games early, by the engines' own scores.

use serde::{Deserialize, Serialize};

use crate::game::{Game, Score, Side};
use crate::record::{Ending, Thought, Verdict};

/// The rules by which a game may end before the game's own rules end it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Adjudication {
    /// When a side gives up.
    pub resign: Option<ResignRule>,
    /// When a level game is drawn.
    pub draw: Option<DrawRule>,
    /// The game is drawn after this many moves by each side, the opening included.
    pub max_moves: Option<u32>,
    /// Whether moves are counted as fastchess does: for `max_moves` from the opening's end, and for a
    /// draw by the position's own number.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub counts_as_fastchess: bool,
}

/// A side resigns once it has put itself `score` or more behind for `moves` moves in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    /// For how many moves.
    pub moves: u32,
    /// How far behind, in centipawns.
    pub score: u32,
    /// Whether the opponent must have agreed for as long.
    pub two_sided: bool,
}

/// A game is drawn once both sides have put it within `score` of level for `moves` moves in a row,
/// counted from the latest capture or pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct DrawRule {
    /// How many moves the game must have lasted.
    pub after_move: u32,
    /// For how many moves.
    pub moves: u32,
    /// How near to level, in centipawns.
    pub score: u32,
}

/// Follows the scores of one game.
#[derive(Debug)]
pub struct Adjudicator {
    rules: Adjudication,
    plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
    level_plies: u32,
}

impl Adjudicator {
    /// Begins after an opening of this many plies.
    pub fn new(rules: Adjudication, plies: u32) -> Self {
        let plies = if rules.counts_as_fastchess { 0 } else { plies };
        Self { rules, plies, losing_moves: [0; 2], winning_moves: [0; 2], level_plies: 0 }
    }

    /// Takes in the thought that came with the move that led to `position`.
    pub fn judge(&mut self, position: &impl Game, thought: Thought) -> Option<Verdict> {
        let mover = !position.side_to_move();
        // A move that was not searched says nothing about the position.
        let centipawns = thought.score.filter(|_| thought.depth > 0).map(|score| match score {
            Score::Centipawns(centipawns) => centipawns.into(),
            Score::Mate(1..) => i64::MAX,
            Score::Mate(_) => -i64::MAX,
        });
        let extend = |streak: &mut u32, holds: &dyn Fn(i64) -> bool| {
            *streak = if centipawns.is_some_and(holds) { *streak + 1 } else { 0 };
        };
        self.plies += 1;

        if let Some(ResignRule { moves, score, two_sided }) = self.rules.resign {
            extend(&mut self.losing_moves[mover], &|centipawns| -centipawns >= score.into());
            extend(&mut self.winning_moves[mover], &|centipawns| centipawns >= score.into());
            let resigns = |&side: &Side| {
                self.losing_moves[side] >= moves && (!two_sided || self.winning_moves[!side] >= moves)
            };
            if let Some(loser) = Side::BOTH.into_iter().find(resigns) {
                return Some(Verdict::loss(loser, Ending::Adjudication));
            }
        }
        if let Some(DrawRule { after_move, moves, score }) = self.rules.draw {
            if position.ply_clock() == 0 {
                self.level_plies = 0;
            }
            extend(&mut self.level_plies, &|centipawns| centipawns.abs() <= score.into());
            let made = if self.rules.counts_as_fastchess {
                position.move_number().saturating_sub(1)
            } else {
                self.plies / 2
            };
            if made >= after_move && self.level_plies / 2 >= moves {
                return Some(Verdict::draw(Ending::Adjudication));
            }
        }
        self.rules
            .max_moves
            .is_some_and(|most| self.plies / 2 >= most)
            .then(|| Verdict::draw(Ending::MaxMoves))
    }
}
