use super::Game;

/// A move reduced to [`PackedMove::BITS`] bits, which mean something only beside its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PackedMove(pub u32);

impl PackedMove {
    /// The bits that a game may use.
    pub const BITS: u32 = 18;
    /// No move packs to this.
    pub const NONE: Self = Self(0);
}

/// How many [`Tactics::resemblances`] a position has.
pub const RESEMBLANCES: usize = 3;

/// What can be said cheaply of a quiet move. It may be wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    /// How likely it is to be the best: 256 more for each factor of e.
    pub promise: i32,
    /// It gives check.
    pub checks: bool,
    /// No enemy attacks its target.
    pub is_safe: bool,
}

/// What a search needs to know beyond the rules, to order, prune and remember moves.
pub trait Tactics: Game {
    /// One more than the largest [`Tactics::move_class`].
    const MOVE_CLASSES: usize;
    /// One more than the largest [`Tactics::victim_class`].
    const VICTIM_CLASSES: usize;
    /// Varied positions, as FEN, whose search makes the engine's benchmark.
    const BENCH_POSITIONS: &'static [&'static str];

    /// Shrinks a move for storage.
    fn pack(legal: Self::Move) -> PackedMove;
    /// The legal move that packs to `packed`, if this position has one.
    fn unpack(&self, packed: PackedMove) -> Option<Self::Move>;

    /// Groups the moves that share a history score: the same kind of piece to the same square.
    fn move_class(legal: Self::Move) -> usize;
    /// Groups noisy moves by what they win. Zero for a quiet move, and for no other.
    fn victim_class(legal: Self::Move) -> usize;
    /// The material that a move wins at once, in centipawns.
    fn gain(legal: Self::Move) -> i32;
    /// Whether the exchange that a move starts wins at least `threshold` centipawns.
    fn exchange_reaches(&self, legal: Self::Move, threshold: i32) -> bool;

    /// Hashes of where the pawns stand, White's other pieces, and Black's. An evaluation tends to err
    /// alike in positions that share one.
    fn resemblances(&self) -> [u16; RESEMBLANCES];
    /// The key that the position would have after a move, so that its entry can be fetched early.
    fn key_after(&self, legal: Self::Move) -> u64;
    /// Whether the side to move has so few pieces that having to move may harm it.
    fn risks_zugzwang(&self) -> bool;
    /// Gives the turn away; the side to move must not be in check. A second call takes it back.
    fn pass(&mut self);

    /// Whether a move changes so much at once that looking far beyond it tells little.
    #[inline]
    fn is_upheaval(&self, _legal: Self::Move) -> bool {
        false
    }

    /// Whether a move belongs to [`Selection::Noisy`](super::Selection::Noisy).
    #[inline]
    fn is_noisy(legal: Self::Move) -> bool {
        Self::victim_class(legal) != 0
    }
}
