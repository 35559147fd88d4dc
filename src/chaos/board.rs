//! Where the pieces stand, and all that a move does to them.

use super::square::{Bitboard, END_RANKS, squares};
use super::{Kind, Move, Piece, Square, attacks};
use crate::game::{Side, split_mix};

/// The captured Bomber's own blast, and two more.
const WAVES: usize = 3;
/// The Heads that a captured Hydra leaves, if there is room.
const HEADS: usize = 2;

/// Pieces on squares, in any arrangement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Board {
    by_kind: [Bitboard; Kind::COUNT],
    by_side: [Bitboard; 2],
    by_square: [Option<Kind>; 64],
    pub key: u64,
}

/// The random number that stands for a piece on a square in a key.
#[inline(always)]
pub fn key(side: Side, kind: Kind, square: Square) -> u64 {
    static KEYS: [[[u64; 64]; 2]; Kind::COUNT] = {
        let (mut keys, mut index) = ([[[0; 64]; 2]; Kind::COUNT], 0);
        while index < Kind::COUNT * 128 {
            // Far from the numbers that castling rights and en passant squares make.
            keys[index / 128][index / 64 % 2][index % 64] = split_mix(0xFFF0_0000 + index as u64);
            index += 1;
        }
        keys
    };
    KEYS[kind as usize][side][square.index()]
}

impl Board {
    pub const EMPTY: Self =
        Self { by_kind: [0; Kind::COUNT], by_side: [0; 2], by_square: [None; 64], key: 0 };

    #[inline(always)]
    pub fn kind_on(&self, square: Square) -> Option<Kind> {
        self.by_square[square.index()]
    }

    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        let side = if self.of_side(Side::White) & square.bit() != 0 { Side::White } else { Side::Black };
        Some(Piece { side, kind: self.kind_on(square)? })
    }

    #[inline(always)]
    pub fn of_kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind as usize]
    }

    #[inline(always)]
    pub fn of_side(&self, side: Side) -> Bitboard {
        self.by_side[side]
    }

    #[inline(always)]
    pub fn pieces(&self, side: Side, kind: Kind) -> Bitboard {
        self.of_side(side) & self.of_kind(kind)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_side[0] | self.by_side[1]
    }

    /// A side's pieces other than its King, pawns and Phylacteries.
    #[inline(always)]
    pub fn officers(&self, side: Side) -> Bitboard {
        self.of_side(side)
            & !(self.of_kind(Kind::King) | self.of_kind(Kind::Pawn) | self.of_kind(Kind::Phylactery))
    }

    /// `None` once a blast has destroyed it.
    #[inline(always)]
    pub fn king(&self, side: Side) -> Option<Square> {
        Square::first(self.pieces(side, Kind::King))
    }

    /// Whether a Phylactery guards the side's King.
    #[inline(always)]
    pub fn is_immune(&self, side: Side) -> bool {
        self.pieces(side, Kind::Phylactery) != 0
    }

    #[inline(always)]
    pub fn diagonal_sliders(&self) -> Bitboard {
        self.of_kind(Kind::Bishop) | self.of_kind(Kind::Necromancer) | self.of_kind(Kind::Queen)
    }

    /// The pieces that could slide to `target` along a rank or file, if they stand on one with it.
    #[inline(always)]
    pub fn straight_sliders(&self, target: Square) -> Bitboard {
        self.of_kind(Kind::Rook)
            | self.of_kind(Kind::Queen)
            | self.of_kind(Kind::Hydra) & attacks::within(2, target)
    }

    /// The pieces of `side` that could capture on `target`, if just the `occupied` squares blocked.
    #[inline(always)]
    pub fn attackers(&self, side: Side, target: Square, occupied: Bitboard) -> Bitboard {
        let leapers = |kind| attacks::of(!side, kind, target, occupied) & self.of_kind(kind);
        let attackers = leapers(Kind::Pawn)
            | leapers(Kind::Head)
            | leapers(Kind::Bomber)
            | leapers(Kind::Knight)
            | leapers(Kind::Assassin)
            | leapers(Kind::King)
            | attacks::diagonal(target, occupied) & self.diagonal_sliders()
            | attacks::straight(target, occupied) & self.straight_sliders(target);
        attackers & self.of_side(side)
    }

    /// Whether the side's King is in check or destroyed.
    #[inline(always)]
    pub fn is_checked(&self, side: Side) -> bool {
        let Some(king) = self.king(side) else { return true };
        !self.is_immune(side) && self.attackers(!side, king, self.occupied()) != 0
    }

    /// Whether a move of `side` may lead here: its King stands, and is safe unless the other has fallen.
    pub fn may_follow_move_of(&self, side: Side) -> bool {
        self.king(side).is_some() && (self.king(!side).is_none() || !self.is_checked(side))
    }

    /// Describes a move of the piece on `origin`, which must be able to make it.
    #[inline(always)]
    pub fn describe(&self, side: Side, kind: Kind, origin: Square, target: Square, becomes: Kind) -> Move {
        let found = self.kind_on(target);
        let is_en_passant = kind == Kind::Pawn && found.is_none() && origin.file() != target.file();
        let victim = if is_en_passant { Some(Kind::Pawn) } else { found };
        let swing = (victim.map_or(0, Kind::worth) + becomes.worth() - kind.worth()) as i16;
        let plain = Move { origin, target, kind, becomes, victim, is_en_passant, swing };
        if plain.has_effects() { Move { swing: self.swing(side, plain), ..plain } } else { plain }
    }

    #[inline(never)]
    fn swing(&self, side: Side, capture: Move) -> i16 {
        let swing = side.sign() * { *self }.play(side, capture);
        swing.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16
    }

    /// Carries out a move with all its effects. Like each step below, it returns the worth that White gains.
    #[inline(always)]
    pub fn play(&mut self, side: Side, played: Move) -> i32 {
        let Move { origin, target, .. } = played;
        let mut gain = 0;
        if let Some(victim) = played.victim {
            let square =
                if played.is_en_passant { Square::new(target.file(), origin.rank()) } else { target };
            gain += self.take(!side, victim, square);
        } else if played.is_castling() {
            let (corner, passed) = if target.file() > origin.file() { (7, 5) } else { (0, 3) };
            self.take(side, Kind::Rook, Square::new(corner, origin.rank()));
            self.put(side, Kind::Rook, Square::new(passed, origin.rank()));
        }
        gain += self.take(side, played.kind, origin) + self.put(side, played.becomes, target);
        if played.has_effects() { gain + self.resolve(side, played) } else { gain }
    }

    /// What follows a capture: the blasts, the raised pawn and the Heads, in this order.
    #[inline(never)]
    fn resolve(&mut self, side: Side, capture: Move) -> i32 {
        let mut gain = 0;
        if capture.victim == Some(Kind::Bomber) {
            gain += self.explode(capture.target);
        }
        if capture.kind == Kind::Necromancer && capture.origin.bit() & END_RANKS == 0 {
            gain += self.put(side, Kind::Pawn, capture.origin);
        }
        if capture.victim == Some(Kind::Hydra) {
            let (owner, room) = (!side, attacks::within(1, capture.target) & !self.occupied());
            for square in squares([room, room.swap_bytes()][owner]).take(HEADS) {
                gain += self.put(owner, Kind::Head, square.seen_by(owner));
            }
        }
        gain
    }

    fn explode(&mut self, centre: Square) -> i32 {
        let immune_king = |side| if self.is_immune(side) { self.pieces(side, Kind::King) } else { 0 };
        let spared = immune_king(Side::White) | immune_king(Side::Black);
        let (mut exploding, mut gain) = (centre.bit(), 0);
        for _ in 0..WAVES {
            let blast = squares(exploding).fold(0, |blast, bomber| blast | attacks::within(1, bomber));
            exploding = blast & self.of_kind(Kind::Bomber);
            for square in squares(blast & !spared) {
                gain += self.piece_on(square).map_or(0, |piece| self.take(piece.side, piece.kind, square));
            }
        }
        gain
    }

    /// Places a piece on an empty square.
    #[inline(always)]
    pub fn put(&mut self, side: Side, kind: Kind, square: Square) -> i32 {
        self.by_square[square.index()] = Some(kind);
        self.toggle(side, kind, square)
    }

    #[inline(always)]
    fn take(&mut self, side: Side, kind: Kind, square: Square) -> i32 {
        self.by_square[square.index()] = None;
        -self.toggle(side, kind, square)
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, kind: Kind, square: Square) -> i32 {
        self.by_kind[kind as usize] ^= square.bit();
        self.by_side[side] ^= square.bit();
        self.key ^= key(side, kind, square);
        side.sign() * kind.worth()
    }
}
