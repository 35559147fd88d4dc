//! A tapered evaluation: chess's usual terms, the exotic pieces' values and context, and a personality.

mod army;
mod exotic;
mod king;
mod pawns;
mod tables;
mod taper;

use super::board::Board;
use super::square::{DARK_SQUARES, count};
use super::{Kind, Move, Position};
use crate::cpu::accelerated;
use crate::game::{Evaluator, Hint, Parameter, Side, Switch, Variant};
use army::Army;
use exotic::Boss;
use taper::Taper;

/// The kinds whose values are options, in the order of [`Evaluation::WEIGHTS`].
const EXOTIC: [Kind; 6] =
    [Kind::Necromancer, Kind::Bomber, Kind::Assassin, Kind::Hydra, Kind::Head, Kind::Phylactery];
const CONTEXT: Parameter = Parameter { name: "ExoticContext", default: 88, min: 0, max: 1000 };
const TERMS: [&str; 8] =
    ["Material", "PieceSquare", "Activity", "Pawns", "KingSafety", "Threats", "ExoticContext", "Personality"];
/// For each step that the King has come towards an enemy who has nothing else.
const HUNT: Taper = Taper(0, 12);
/// The scale of a position that is as easy to win as it looks.
const FULL_SCALE: i32 = 8;
/// Terms are summed in so many parts of a centipawn.
const PARTS: i32 = Taper::OPENING * FULL_SCALE;

/// The evaluation of all the variants. Until it is told of one, Black has no personality.
#[derive(Clone, Debug)]
pub struct Evaluation {
    values: [Taper; Kind::COUNT],
    context_percent: i32,
    boss: Option<Boss>,
    has_personality: bool,
}

impl Default for Evaluation {
    fn default() -> Self {
        let values = Kind::ALL.map(|kind| match kind {
            Kind::Pawn => Taper(80, 110),
            Kind::Knight => Taper(340, 340),
            Kind::Bishop => Taper(355, 355),
            Kind::Rook => Taper(470, 600),
            Kind::Queen => Taper(1020, 1120),
            _ => Taper::flat(kind.worth()),
        });
        Self { values, context_percent: CONTEXT.default, boss: None, has_personality: true }
    }
}

impl Evaluation {
    /// Each of the [`TERMS`] for the side to move, in [`PARTS`] of a centipawn. `None` once a King is gone.
    #[inline(always)]
    fn terms(&self, position: &Position) -> Option<[i32; TERMS.len()]> {
        let board = &position.board;
        let kings = [board.king(Side::White)?, board.king(Side::Black)?];
        let white = Army::survey(board, Side::White, kings, &self.values);
        let black = Army::survey(board, Side::Black, kings, &self.values);
        let (for_white, for_black) = (self.score(board, &white, &black), self.score(board, &black, &white));

        let phase = (white.phase + black.phase).min(Taper::OPENING);
        let factor = position.turn.sign() * scale(board, &white, &black);
        let mut terms = [0; TERMS.len()];
        for (index, term) in terms[..for_white.len()].iter_mut().enumerate() {
            *term = factor * (for_white[index] - for_black[index]).blend(phase);
        }
        if let Some(boss) = self.boss.filter(|_| self.has_personality) {
            terms[for_white.len()] = -position.turn.sign() * PARTS * boss.personality(board, &white);
        }
        Some(terms)
    }

    #[inline(always)]
    fn score(&self, board: &Board, own: &Army, enemy: &Army) -> [Taper; TERMS.len() - 1] {
        let is_hunt = board.of_side(enemy.side) == enemy.king.bit() && board.officers(own.side) != 0;
        let hunt = if is_hunt {
            HUNT * (7 - own.king.distance(enemy.king)) - enemy.placement
        } else {
            Taper::flat(0)
        };
        [
            own.material,
            own.placement + hunt,
            own.activity,
            pawns::score(board, own, enemy),
            king::safety(board, own, enemy),
            own.threats(board, enemy),
            Taper::flat(exotic::context(board, own) * self.context_percent / 100),
        ]
    }
}

/// Less than [`FULL_SCALE`] in the endings of chess where a lead seldom wins.
#[inline(always)]
fn scale(board: &Board, white: &Army, black: &Army) -> i32 {
    let (knights, bishops) = (board.of_kind(Kind::Knight), board.of_kind(Kind::Bishop));
    let officers = board.officers(Side::White) | board.officers(Side::Black);
    if officers & !(knights | bishops | board.of_kind(Kind::Rook) | board.of_kind(Kind::Queen)) != 0 {
        return FULL_SCALE;
    }
    let lead = white.material.1 - black.material.1;
    let (leader, other) = if lead > 0 { (white, black) } else { (black, white) };
    let has_only_knights = board.officers(leader.side) & !knights == 0 && leader.phase <= 2;
    if board.pieces(leader.side, Kind::Pawn) == 0 && lead != 0 && (lead.abs() < 400 || has_only_knights) {
        return if leader.phase <= 3 { 1 } else { 3 };
    }
    let are_opposite =
        officers == bishops && (leader.phase, other.phase) == (1, 1) && count(bishops & DARK_SQUARES) == 1;
    if are_opposite { FULL_SCALE / 2 } else { FULL_SCALE }
}

const fn value(name: &'static str, index: usize) -> Parameter {
    Parameter { name, default: EXOTIC[index].worth(), min: -1000, max: 5000 }
}

impl Evaluator for Evaluation {
    type Game = Position;
    /// Every piece is visited for its reach anyway, so nothing is kept from move to move.
    type Accumulator = ();

    const WEIGHTS: &'static [Parameter] = &[
        value("ValueNecromancer", 0),
        value("ValueBomber", 1),
        value("ValueAssassin", 2),
        value("ValueHydra", 3),
        value("ValueHead", 4),
        value("ValuePhylactery", 5),
        CONTEXT,
    ];
    const SWITCHES: &'static [Switch] = &[Switch { name: "Personality", default: true }];

    fn set_weight(&mut self, index: usize, value: f64) {
        match EXOTIC.get(index) {
            Some(&kind) => self.values[kind as usize] = Taper::flat(value.round() as i32),
            None => self.context_percent = value.round() as i32,
        }
    }

    fn set_switch(&mut self, _: usize, on: bool) {
        self.has_personality = on;
    }

    fn set_variant(&mut self, variant: Variant) {
        self.boss = Boss::of(variant);
    }

    fn accumulate(&self, _: &Position) {}

    #[inline]
    fn update(&self, (): &(), _: &Position, (): &mut ()) {}

    fn evaluate(&self, position: &Position, (): &()) -> i32 {
        accelerated(
            #[inline(always)]
            || match self.terms(position) {
                Some(terms) => (terms.iter().sum::<i32>() / PARTS).clamp(-Self::LIMIT, Self::LIMIT),
                None => -Self::LIMIT,
            },
        )
    }

    #[inline]
    fn hint(&self, position: &Position, _: Option<Move>, quiet_moves: &[Move], hints: &mut [Hint]) {
        accelerated(
            #[inline(always)]
            || {
                let hint_on = position.hints();
                for (hint, &quiet) in hints.iter_mut().zip(quiet_moves) {
                    *hint = hint_on(quiet);
                }
            },
        );
    }

    fn explain(&self, position: &Position) -> Vec<(&'static str, f64)> {
        let terms = self.terms(position).into_iter().flatten();
        TERMS.into_iter().zip(terms.map(|term| f64::from(term) / f64::from(PARTS))).collect()
    }
}
