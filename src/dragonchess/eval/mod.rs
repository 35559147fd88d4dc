//! The classical evaluation: eleven terms carried over from chess, under 25 weights.
//!
//! Every term is one side's score less the other's, so both colours are treated alike.

mod activity;
mod census;
mod king;
mod material;
mod pawns;
mod tables;
mod weights;

use self::activity::Activity;
pub(super) use self::king::hunt;
pub(super) use self::material::Tally;
pub use self::material::transferred_value;
pub(super) use self::pawns::passed_pawns;
use self::weights::{PIECE_WEIGHTS, Term, WEIGHTS};
use super::network::policy::Policy;
use super::{Change, Kind, Move, Position, Undo};
use crate::cpu::accelerated;
use crate::game::{Evaluator, Game, Hint, Parameter, Scale, Side};
pub use census::Census;

/// The evaluation under one setting of the 25 weights.
///
/// ```
/// use dragonfish::dragonchess::{Classical, Position};
/// use dragonfish::game::{Evaluator, Game};
///
/// let (evaluator, start) = (Classical::default(), Position::start());
/// assert_eq!(evaluator.evaluate(&start, &evaluator.accumulate(&start)), 0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Classical {
    /// In units of [`material::PRECISION`], so that sums are exact in any order.
    piece_values: [i32; Kind::COUNT],
    term_factors: [f32; Term::COUNT],
}

impl Default for Classical {
    fn default() -> Self {
        let mut evaluator = Self { piece_values: [0; Kind::COUNT], term_factors: [0.0; Term::COUNT] };
        for (index, weight) in WEIGHTS.iter().enumerate() {
            evaluator.set_weight(index, weight.default.into());
        }
        evaluator
    }
}

impl Classical {
    /// The weighted terms, in centipawns for the side to move.
    #[inline(always)]
    fn terms(&self, position: &Position, tally: &Tally) -> [f32; Term::COUNT] {
        let [gold, scarlet] = Side::in_turn(
            #[inline(always)]
            |side| Activity::survey(position, side),
        );
        let mut balance = [0; Term::COUNT];
        let mut set = |term: Term, value| balance[term as usize] = value;
        set(Term::Material, tally.material);
        set(Term::PieceSquare, tally.piece_square);
        set(Term::Mobility, gold.mobility - scarlet.mobility);
        set(
            Term::KingSafety,
            king::safety(position, Side::White, &scarlet, tally)
                - king::safety(position, Side::Black, &gold, tally),
        );
        set(Term::Threats, gold.threats(position, &scarlet) - scarlet.threats(position, &gold));
        set(Term::Passed, pawns::passed(position, Side::White) - pawns::passed(position, Side::Black));
        set(Term::PawnCount, tally.pawn_count());
        set(Term::Imbalance, tally.imbalance());
        set(Term::Space, gold.space(position) - scarlet.space(position));
        set(Term::BoardActivity, scarlet.confinement - gold.confinement);
        set(Term::DragonCenter, tally.dragon_center);

        let sign = position.side_to_move().sign();
        std::array::from_fn(|term| (sign * balance[term]) as f32 * self.term_factors[term])
    }
}

impl Evaluator for Classical {
    type Game = Position;
    type Accumulator = Tally;

    const WEIGHTS: &'static [Parameter] = &WEIGHTS;

    fn set_weight(&mut self, index: usize, percent: f64) {
        let factor = percent / 100.0;
        match index.checked_sub(PIECE_WEIGHTS) {
            None => {
                let value = f64::from(material::transferred_value(Kind::ALL[index]));
                self.piece_values[index] = (factor * value * material::PRECISION).round() as i32;
            }
            Some(term) if term == Term::Material as usize => {
                self.term_factors[term] = (factor / material::PRECISION) as f32;
            }
            Some(term) => self.term_factors[term] = factor as f32,
        }
    }

    fn scale(&self) -> Scale {
        Scale { lead: 676.0, spread: 918.0, pawn: 1135 }
    }

    fn accumulate(&self, position: &Position) -> Tally {
        let mut tally = Tally::default();
        position
            .for_each_piece(|piece, square| tally.record(Change::Added, piece, square, &self.piece_values));
        tally
    }

    #[inline(always)]
    fn update(&self, before: &Tally, undo: &Undo, tally: &mut Tally) {
        tally.clone_from(before);
        undo.for_each_change(
            #[inline(always)]
            |change, piece, square| tally.record(change, piece, square, &self.piece_values),
        );
    }

    fn evaluate(&self, position: &Position, tally: &Tally) -> i32 {
        accelerated(
            #[inline(always)]
            || {
                let sum: f32 = self.terms(position, tally).iter().sum();
                (sum.round_ties_even() as i32).clamp(-Self::LIMIT, Self::LIMIT)
            },
        )
    }

    fn hint(&self, position: &Position, last_move: Option<Move>, quiet_moves: &[Move], hints: &mut [Hint]) {
        Policy::built_in().hint(position, last_move, quiet_moves, hints);
    }

    fn explain(&self, position: &Position) -> Vec<(&'static str, f64)> {
        let names = WEIGHTS[PIECE_WEIGHTS..].iter().map(|weight| weight.name.trim_start_matches("Weight"));
        names.zip(self.terms(position, &self.accumulate(position)).map(f64::from)).collect()
    }
}
