//! The inputs that follow from what the pieces attack. One move can change any of them, so they
//! are found afresh for each evaluation.

use std::cell::Cell;

use super::cover::Cover;
use super::inputs::{self, Input, station};
use crate::dragonchess::bitboard::{Bitboard, Stack};
use crate::dragonchess::eval::passed_pawns;
use crate::dragonchess::geometry::around;
use crate::dragonchess::movement::{spread, ways};
use crate::dragonchess::piece::Class;
use crate::dragonchess::squares::Squares;
use crate::dragonchess::{Kind, Level, MAX_PIECES, Position, Square};
use crate::game::Side;

/// No game leads to more major officers on a side. If a position has more, none is looked at closely.
const MAJORS: usize = 3;

/// Takes the inputs of one side.
pub trait Notes: Clone {
    fn push(&mut self, input: Input);

    /// Runs `work`, which pushes many inputs. A copy can stay in registers, as the member of an array cannot.
    #[inline(always)]
    fn batch(&mut self, work: impl FnOnce(&mut Self)) {
        let mut copy = self.clone();
        work(&mut copy);
        *self = copy;
    }
}

/// Room for a [`List`], with a place for every byte so that no index needs a check.
pub struct Sheet([Cell<Input>; 256]);

// There are at most two inputs for each piece of either side, and a few more for the King and the majors.
const _: () = assert!(4 * MAX_PIECES + 24 < 256);

impl Sheet {
    #[inline(always)]
    pub fn blank() -> Self {
        Self([const { Cell::new(0) }; 256])
    }

    #[inline(always)]
    pub fn list(&self) -> List<'_> {
        List { sheet: self, length: 0 }
    }
}

/// The inputs of one side, in the order in which they were noted.
#[derive(Clone)]
pub struct List<'a> {
    sheet: &'a Sheet,
    length: u8,
}

impl List<'_> {
    #[inline(always)]
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.sheet.0[..self.length.into()].iter().map(Cell::get)
    }
}

impl Notes for List<'_> {
    #[inline(always)]
    fn push(&mut self, input: Input) {
        self.sheet.0[usize::from(self.length)].set(input);
        self.length += 1;
    }
}

/// Notes what each side has against the other.
#[inline(always)]
pub fn survey<S: Squares, N: Notes>(position: &Position, notes: &mut [N; 2]) {
    let by_pawns =
        [position.pawn_attacks(Side::White).all().into(), position.pawn_attacks(Side::Black).all().into()];
    let mut armies = [Army::<S>::new(Side::White, by_pawns[0]), Army::new(Side::Black, by_pawns[1])];
    let armies = S::lodge(&mut armies);
    for &side in Side::both_in_one_loop() {
        notes[side].batch(
            #[inline(always)]
            |notes| armies[side].muster(position, by_pawns[!side], notes),
        );
    }
    for &side in Side::both_in_one_loop() {
        let (army, enemy) = (&armies[side], &armies[!side].cover);
        notes[side].batch(
            #[inline(always)]
            |notes| {
                army.note_prey(position, enemy, notes);
                army.note_siege(position, enemy, notes);
                army.note_passers(position, enemy, notes);
                army.note_majors(position, enemy, notes);
                army.note_freezing(position, enemy, notes);
            },
        );
    }
}

/// The squares that one side bears on.
struct Army<S> {
    side: Side,
    cover: Cover<S>,
    /// Where its minor officers, its major ones and its Dragons can go to give check.
    checks: [S; 3],
    /// The first so many hold the squares of its major officers, and where each can go.
    major_count: usize,
    majors: [(Kind, Square); MAJORS],
    destinations: [S; MAJORS],
}

impl<S: Squares> Army<S> {
    #[inline(always)]
    fn new(side: Side, by_pawns: S) -> Self {
        let (none, nobody) = (Stack::EMPTY.into(), (Kind::King, Square::from_index(0)));
        let cover = Cover::of_pawns(by_pawns);
        Self {
            side,
            cover,
            checks: [none; 3],
            major_count: 0,
            majors: [nobody; MAJORS],
            destinations: [none; MAJORS],
        }
    }

    /// Adds the officers, and notes the inputs of each on the way.
    #[inline(always)]
    fn muster(&mut self, position: &Position, by_enemy_pawns: S, notes: &mut impl Notes) {
        let (side, mut copies) = (self.side, (self.cover, self.checks));
        // Copies can stay in registers, where there are enough.
        let (cover, checks) = match S::IS_ONE_REGISTER {
            true => (&mut copies.0, &mut copies.1),
            false => (&mut self.cover, &mut self.checks),
        };
        let bearings = inputs::bearings(side, position.king(!side).cell());
        let (zone, checking) = (S::from(king_zone(position, !side)), position.checking_squares(side));
        position.for_each_reach::<S>(
            side,
            #[inline(always)]
            |piece| {
                let (kind, destinations) = (piece.kind, piece.destinations);
                let station = station(kind, piece.level);
                notes
                    .push(inputs::BEARING.input([station, 0, 0]) + Input::from(bearings[piece.cell.index()]));
                cover.add(&piece);
                let class = match (kind, kind.class()) {
                    (Kind::King, _) => return,
                    (Kind::Dragon, _) => 2,
                    (_, Class::Major) => 1,
                    _ => 0,
                };
                checks[class] = checks[class] | destinations & checking[kind as usize].into();
                let [moves, pressure] = S::sizes([destinations & !by_enemy_pawns, piece.attacks & zone]);
                notes.push(inputs::ACTIVITY.input([station, moves, pressure]));
                if kind.class() == Class::Major {
                    let place = self.major_count.min(MAJORS - 1);
                    (self.majors[place], self.destinations[place]) =
                        ((kind, Square::new(piece.level, piece.cell)), destinations);
                    self.major_count += 1;
                }
            },
        );
        if S::IS_ONE_REGISTER {
            (self.cover, self.checks) = copies;
        }
    }

    /// The enemies that are attacked or frozen.
    #[inline(always)]
    fn note_prey(&self, position: &Position, enemy: &Cover<S>, notes: &mut impl Notes) {
        let (own, forces) = (&self.cover, position.forces(!self.side));
        let prey = own.once & (forces.pieces & !*position.of_kind(Kind::King)).into();
        let pawns = S::from(position.pawns());

        let loose_pawns: Stack = (prey & pawns & !enemy.once).into();
        let on = |level: Level| loose_pawns[level].count() as usize;
        notes.push(inputs::LOOSE_PAWNS.input([on(Level::Underworld), on(Level::Ground), on(Level::Sky)]));
        (prey & !pawns).into().for_each(
            #[inline(always)]
            |square| {
                let from_afar = square.level() == Level::Ground && own.from_afar.contains(square.cell());
                let attackers = [from_afar, own.by_pawns.holds(square), own.by_minors.holds(square), true];
                let cheapest =
                    (0..4).map(|class| u32::from(attackers[class]) << class).sum::<u32>().trailing_zeros();
                let is_defended = enemy.once.holds(square);
                notes.push(inputs::THREAT.input([
                    kind_on(position, square),
                    cheapest as usize,
                    is_defended.into(),
                ]));
            },
        );
        for cell in forces.pieces[Level::Ground] & !forces.active()[Level::Ground] {
            let square = Square::new(Level::Ground, cell);
            notes.push(inputs::FROZEN.input([kind_on(position, square), own.once.holds(square).into()]));
        }
    }

    /// How the enemy King stands.
    #[inline(always)]
    fn note_siege(&self, position: &Position, enemy: &Cover<S>, notes: &mut impl Notes) {
        let (side, attacks) = (self.side, self.cover.once);
        let (king, zone) = (position.king(!side), S::from(king_zone(position, !side)));
        let defenders = position.of_side(!side) & !*position.of_kind(Kind::King);
        let free: Stack = (zone & !attacks & !S::from(position.of_side(!side))).into();
        let [down, up] = [free[Level::Underworld].any().into(), free[Level::Sky].any().into()];
        let across = free[Level::Ground].count() as usize;
        let guarded = enemy.by_pawns | enemy.by_minors | enemy.by_majors;
        let [weak, attacked] = S::sizes([zone & attacks & !guarded, zone & attacks]);
        notes.push(inputs::REFUGE.input([king.level() as usize, across, up, down, weak]));

        let here = Bitboard::from(king.cell());
        let front = (here | here.beside()).advanced(!side, 1);
        let wall = (front | front.advanced(!side, 1)) & (defenders & position.pawns())[Level::Ground];
        let guards = (zone & (defenders & !position.pawns()).into()).size();
        notes.push(inputs::SHELTER.input([wall.count() as usize, guards, attacked]));

        let [minor, major, dragon] = self.checks;
        let is_risky = !((minor | major | dragon) & enemy.once).is_empty();
        let [minor, major] = S::sizes([minor & !enemy.once, major & !enemy.once]);
        let dragon = (dragon & !enemy.once).size();
        notes.push(inputs::CHECKS.input([minor, major, dragon, is_risky.into(), down + across + up]));
    }

    #[inline(always)]
    fn note_passers(&self, position: &Position, enemy: &Cover<S>, notes: &mut impl Notes) {
        let barred = (position.occupied() | (enemy.once & !self.cover.once).into())[Level::Ground];
        let warriors = position.of_kind(Kind::Warrior)[Level::Ground];
        for cell in passed_pawns(position, self.side, Level::Ground) & warriors {
            let is_free = !barred.advanced(!self.side, 1).contains(cell);
            notes.push(inputs::PASSER.input([cell.rank_for(self.side).into(), is_free.into()]));
        }
    }

    /// Where the major officers can safely go, and what a Dragon could strike from there.
    #[inline(always)]
    fn note_majors(&self, position: &Position, enemy: &Cover<S>, notes: &mut impl Notes) {
        let by_lessers = enemy.for_nothing() | enemy.by_minors;
        let harmless = !(by_lessers | enemy.once & !self.cover.twice);
        let far_half = S::from(Stack::columns(Bitboard::on_every_file([0xF0, 0x0F][self.side])));
        let count = if self.major_count <= MAJORS { self.major_count } else { 0 };
        let mut perches = Bitboard::EMPTY;
        for (&(kind, square), &destinations) in self.majors.iter().zip(&self.destinations).take(count) {
            let (safe, station) = (destinations & harmless, station(kind, square.level()));
            let [moves, inroads] = S::sizes([safe, safe & far_half]);
            let peril = usize::from(enemy.once.holds(square)) + usize::from(by_lessers.holds(square));
            notes.push(inputs::FREEDOM.input([station, moves, peril, self.cover.once.holds(square).into()]));
            notes.push(inputs::INROADS.input([station, inroads]));
            perches |= safe.into()[Level::Sky].only_if(kind == Kind::Dragon);
        }
        let struck = (perches | spread(perches)) & position.of_side(!self.side)[Level::Ground];
        let (majors, pawns) = (position.majors()[Level::Ground], position.pawns()[Level::Ground]);
        let minors = !(majors | pawns | position.of_kind(Kind::King)[Level::Ground]);
        let among = |victims: Bitboard| (struck & victims).count() as usize;
        notes.push(inputs::RAID.input([among(majors), among(minors), among(pawns) / 2]));
    }

    /// The officers that a Basilisk could freeze with its next move.
    #[inline(always)]
    fn note_freezing(&self, position: &Position, enemy: &Cover<S>, notes: &mut impl Notes) {
        let own = position.of_side(self.side)[Level::Underworld];
        let basilisks = position.of_kind(Kind::Basilisk)[Level::Underworld] & own;
        let steps = const { ways(Kind::Basilisk, Level::Underworld, Level::Underworld).moves };
        let officers = (position.of_side(!self.side) & !position.pawns())[Level::Ground];
        for cell in steps.reach_together(self.side, basilisks) & !own & officers {
            let is_guarded = enemy.once.holds(Square::new(Level::Underworld, cell));
            notes.push(
                inputs::FREEZING
                    .input([kind_on(position, Square::new(Level::Ground, cell)), is_guarded.into()]),
            );
        }
    }
}

/// The King's column, and the ground around it.
#[inline(always)]
pub fn king_zone(position: &Position, side: Side) -> Stack {
    let king = position.king(side).cell();
    let mut zone = Stack::columns(king.into());
    zone[Level::Ground] |= around(king).neighbours();
    zone
}

#[inline(always)]
fn kind_on(position: &Position, square: Square) -> usize {
    position.kind_on(square).map_or(0, |kind| kind as usize)
}
