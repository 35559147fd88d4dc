//! The inputs that follow from what the pieces attack. One move can change any of them, so they
//! are found afresh for each evaluation.

use super::inputs::{self, Input, station};
use crate::dragonchess::bitboard::{Bitboard, Stack};
use crate::dragonchess::eval::passed_pawns;
use crate::dragonchess::geometry::around;
use crate::dragonchess::piece::Class;
use crate::dragonchess::{Kind, Level, MAX_PIECES, Position, Square};
use crate::game::Side;

/// The inputs of one side. A byte counts them, so that adding one needs no check.
pub struct Situation {
    inputs: [Input; 256],
    count: u8,
}

// There are at most two for each piece of either side, and a few for the King.
const _: () = assert!(4 * MAX_PIECES + 8 < 256);

impl Situation {
    pub const EMPTY: Self = Self { inputs: [0; 256], count: 0 };

    #[inline(always)]
    pub fn inputs(&self) -> &[Input] {
        &self.inputs[..self.count.into()]
    }

    #[inline(always)]
    fn push(&mut self, input: Input) {
        self.inputs[usize::from(self.count)] = input;
        self.count += 1;
    }
}

/// Fills in what each side has against the other.
#[inline(always)]
pub fn survey(position: &Position, situations: &mut [Situation; 2]) {
    let by_pawns = [position.pawn_attacks(Side::White).all(), position.pawn_attacks(Side::Black).all()];
    let armies = Side::in_turn(
        #[inline(always)]
        |side| Army::muster(position, side, &by_pawns, &mut situations[side]),
    );
    Side::in_turn(
        #[inline(always)]
        |side| {
            armies[side].note_prey(position, &armies[!side], &mut situations[side]);
            armies[side].note_siege(position, &armies[!side], &mut situations[side]);
            armies[side].note_passers(position, &armies[!side], &mut situations[side]);
        },
    );
}

/// The squares that one side bears on.
struct Army {
    side: Side,
    /// Attacked by any piece, and by any but the King.
    attacks: Stack,
    guarded: Stack,
    by_pawns: Stack,
    by_minors: Stack,
    from_afar: Bitboard,
    /// Where its minor officers, its major ones and its Dragons can go to give check.
    checks: [Stack; 3],
}

impl Army {
    /// Notes the inputs of each officer on the way.
    #[inline(always)]
    fn muster(position: &Position, side: Side, by_pawns: &[Stack; 2], inputs: &mut Situation) -> Self {
        let bearings = inputs::bearings(side, position.king(!side).cell());
        let (zone, checking) = (king_zone(position, !side), position.checking_squares(side));
        let (mut by_minors, mut by_majors, mut by_king) = (Stack::EMPTY, Stack::EMPTY, Stack::EMPTY);
        let (mut from_afar, mut checks) = (Bitboard::EMPTY, [Stack::EMPTY; 3]);

        position.for_each_reach(
            side,
            #[inline(always)]
            |piece| {
                let station = station(piece.kind, piece.level);
                inputs
                    .push(inputs::BEARING.input([station, 0, 0]) + Input::from(bearings[piece.cell.index()]));
                let (attacks, class) = match (piece.kind, piece.kind.class()) {
                    (Kind::King, _) => return by_king = piece.attacks,
                    (Kind::Dragon, _) => (&mut by_majors, 2),
                    (_, Class::Major) => (&mut by_majors, 1),
                    _ => (&mut by_minors, 0),
                };
                *attacks = *attacks | piece.attacks;
                from_afar |= piece.attacks[Level::Ground].only_if(piece.kind == Kind::Dragon);
                checks[class] = checks[class] | piece.destinations & checking[piece.kind as usize];
                let moves = size(piece.destinations & !by_pawns[!side]);
                inputs.push(inputs::ACTIVITY.input([station, moves, size(piece.attacks & zone)]));
            },
        );
        let guarded = by_pawns[side] | by_minors | by_majors;
        let by_pawns = by_pawns[side];
        Self { side, attacks: guarded | by_king, guarded, by_pawns, by_minors, from_afar, checks }
    }

    /// The enemies that are attacked or frozen.
    #[inline(always)]
    fn note_prey(&self, position: &Position, enemy: &Self, inputs: &mut Situation) {
        let kind_on = |square| position.kind_on(square).map_or(0, |kind| kind as usize);
        let forces = position.forces(enemy.side);
        let prey = forces.pieces & self.attacks & !*position.of_kind(Kind::King);

        let loose_pawns = prey & position.pawns() & !enemy.attacks;
        inputs.push(inputs::LOOSE_PAWNS.input(Level::ALL.map(|level| loose_pawns[level].count() as usize)));
        (prey & !position.pawns()).for_each(
            #[inline(always)]
            |square| {
                let attackers = [
                    square.level() == Level::Ground && self.from_afar.contains(square.cell()),
                    self.by_pawns.contains(square),
                    self.by_minors.contains(square),
                ];
                let cheapest = attackers.iter().position(|&attacks| attacks).unwrap_or(attackers.len());
                let is_defended = enemy.attacks.contains(square);
                inputs.push(inputs::THREAT.input([kind_on(square), cheapest, is_defended.into()]));
            },
        );
        for cell in forces.pieces[Level::Ground] & !forces.active()[Level::Ground] {
            let square = Square::new(Level::Ground, cell);
            inputs.push(inputs::FROZEN.input([kind_on(square), self.attacks.contains(square).into()]));
        }
    }

    /// How the enemy King stands.
    #[inline(always)]
    fn note_siege(&self, position: &Position, enemy: &Self, inputs: &mut Situation) {
        let (king, zone) = (position.king(enemy.side), king_zone(position, enemy.side));
        let defenders = position.of_side(enemy.side) & !*position.of_kind(Kind::King);
        let free = zone & !position.of_side(enemy.side) & !self.attacks;
        let [down, across, up] = Level::ALL.map(|level| free[level].count() as usize);
        let weak = size(zone & self.attacks & !enemy.guarded);
        inputs.push(inputs::REFUGE.input([king.level() as usize, across, up, down, weak]));

        let here = Bitboard::from(king.cell());
        let front = (here | here.beside()).advanced(enemy.side, 1);
        let wall = (front | front.advanced(enemy.side, 1)) & (defenders & position.pawns())[Level::Ground];
        let guards = size(zone & defenders & !position.pawns());
        inputs.push(inputs::SHELTER.input([wall.count() as usize, guards, size(zone & self.attacks)]));

        let [minor, major, dragon] = self.checks;
        let is_risky = ((minor | major | dragon) & enemy.attacks).any();
        let [minor, major, dragon] = self.checks.map(|checks| size(checks & !enemy.attacks));
        inputs.push(inputs::CHECKS.input([minor, major, dragon, is_risky.into(), down + across + up]));
    }

    #[inline(always)]
    fn note_passers(&self, position: &Position, enemy: &Self, inputs: &mut Situation) {
        let barred = (position.occupied() | enemy.attacks & !self.attacks)[Level::Ground];
        let warriors = position.of_kind(Kind::Warrior)[Level::Ground];
        for cell in passed_pawns(position, self.side, Level::Ground) & warriors {
            let is_free = !barred.advanced(enemy.side, 1).contains(cell);
            inputs.push(inputs::PASSER.input([cell.rank_for(self.side).into(), is_free.into()]));
        }
    }
}

/// The King's column, and the ground around it.
#[inline(always)]
fn king_zone(position: &Position, side: Side) -> Stack {
    let king = position.king(side).cell();
    let mut zone = Stack::columns(king.into());
    zone[Level::Ground] |= around(king).neighbours();
    zone
}

#[inline(always)]
fn size(squares: Stack) -> usize {
    squares.count() as usize
}
