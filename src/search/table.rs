//! The transposition table, which all threads share without locks.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use super::memory::Block;
use super::value::{self, Bound, Value};
use crate::cpu;
use crate::game::PackedMove;

/// The table could not be given its new size.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a table of {megabytes} MB: there is not enough memory")]
pub struct TableError {
    megabytes: usize,
}

/// What is remembered of a position. It may belong to another position with a like key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: PackedMove,
    /// The static evaluation as the evaluator gave it, if it was asked.
    pub evaluation: Option<Value>,
    /// With mates counted from the root.
    pub value: Value,
    /// `None` if the entry holds no value.
    pub bound: Option<Bound>,
    pub depth: i32,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Entry {
    /// An entry that only saves evaluating the position again.
    pub fn of_evaluation(evaluation: Option<Value>) -> Self {
        Self { best: PackedMove::NONE, evaluation, value: 0, bound: None, depth: 0, was_principal: false }
    }

    /// The value, if its bound tells on which side of `threshold` the truth lies.
    pub fn value_deciding(&self, threshold: Value) -> Option<Value> {
        self.bound.filter(|bound| bound.decides(self.value, threshold)).map(|_| self.value)
    }

    /// A static evaluation, or the value if that is known to be nearer the truth and is no mate.
    pub fn improve(&self, evaluation: Value) -> Value {
        self.value_deciding(evaluation).filter(|&stored| !value::is_mate(stored)).unwrap_or(evaluation)
    }
}

/// An entry in one word. From the low bits up: value 16, evaluation 16, move 18, bound 2, depth 7,
/// principal 1, generation 4.
#[derive(Clone, Copy)]
struct Word(u64);

const GENERATIONS: u8 = 16;
const NO_EVALUATION: Value = i16::MIN as Value;

impl Word {
    fn pack(entry: Entry, generation: u8) -> Self {
        Self(
            u64::from(entry.value as u16)
                | u64::from(entry.evaluation.unwrap_or(NO_EVALUATION) as u16) << 16
                | u64::from(entry.best.0) << 32
                | entry.bound.map_or(0, |bound| bound as u64) << 50
                | (entry.depth.clamp(0, 127) as u64) << 52
                | u64::from(entry.was_principal) << 59
                | u64::from(generation) << 60,
        )
    }

    fn unpack(self) -> Entry {
        Entry {
            value: (self.0 as i16).into(),
            evaluation: Some(((self.0 >> 16) as i16).into()).filter(|&stored| stored != NO_EVALUATION),
            best: PackedMove((self.0 >> 32) as u32 % (1 << PackedMove::BITS)),
            bound: [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)]
                [(self.0 >> 50) as usize % 4],
            depth: (self.0 >> 52) as i32 % 128,
            was_principal: self.0 >> 59 & 1 != 0,
        }
    }

    /// How many searches ago it was written.
    fn age(self, generation: u8) -> i32 {
        (generation.wrapping_sub((self.0 >> 60) as u8) % GENERATIONS).into()
    }

    /// Mixes the word into the key's low bits, so that halves from two threads fail to match.
    fn check(self, key: u64) -> u16 {
        (key ^ self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as u16
    }
}

const WAYS: usize = 3;

#[repr(C, align(32))]
struct Bucket {
    words: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
}

impl Bucket {
    #[inline]
    fn find(&self, key: u64) -> Option<(usize, Word)> {
        (0..WAYS).find_map(|way| {
            let word = Word(self.words[way].load(Relaxed));
            (word.check(key) == self.checks[way].load(Relaxed) && word.0 != 0).then_some((way, word))
        })
    }
}

/// `key / 2^64 * count`.
#[inline]
fn scaled(key: u64, count: usize) -> usize {
    if cfg!(target_pointer_width = "32") {
        // The same, without the call that a product of 128 bits would take here.
        let [high, low] = [key >> 32, key & u64::from(u32::MAX)].map(|half| half * count as u64);
        ((high + (low >> 32)) >> 32) as usize
    } else {
        ((u128::from(key) * count as u128) >> 64) as usize
    }
}

pub struct Table {
    memory: Block,
    generation: u8,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, TableError> {
        let memory = Block::new(megabytes.max(1).saturating_mul(1 << 20)).ok_or(TableError { megabytes })?;
        Ok(Self { memory, generation: 0 })
    }

    pub fn megabytes(&self) -> usize {
        self.memory.size() >> 20
    }

    pub fn clear(&mut self) {
        self.memory.clear();
        self.generation = 0;
    }

    pub fn begin_search(&mut self) {
        self.generation = (self.generation + 1) % GENERATIONS;
    }

    #[inline]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the block lives as long as `self`, is aligned and holds this many buckets.
        // Any bytes are a valid bucket, and shared references change them only atomically.
        unsafe {
            std::slice::from_raw_parts(self.memory.start().cast(), self.memory.size() / size_of::<Bucket>())
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[scaled(key, buckets.len())]
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).find(key)?.1.unpack();
        Some(Entry { value: value::nearer(entry.value, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        /// A result gives way to one at most this much shallower.
        const DEPTH_SLACK: i32 = 3;
        /// One search of age counts like so many plies of depth.
        const PLIES_AN_AGE: i32 = 4;

        let bucket = self.bucket(key);
        let way = if let Some((way, word)) = bucket.find(key) {
            let old = word.unpack();
            let is_worse = entry.bound != Some(Bound::Exact) && entry.depth + DEPTH_SLACK < old.depth;
            if is_worse && word.age(self.generation) == 0 {
                return;
            }
            if entry.best == PackedMove::NONE {
                entry.best = old.best;
            }
            way
        } else {
            let worth = |&way: &usize| match Word(bucket.words[way].load(Relaxed)) {
                Word(0) => i32::MIN,
                word => word.unpack().depth - PLIES_AN_AGE * word.age(self.generation),
            };
            (0..WAYS).min_by_key(worth).unwrap_or(0)
        };
        let word =
            Word::pack(Entry { value: value::nearer(entry.value, ply as i32), ..entry }, self.generation);
        bucket.words[way].store(word.0, Relaxed);
        bucket.checks[way].store(word.check(key), Relaxed);
    }

    /// Thousandths of the table that the current search has written, from a sample.
    pub fn permille_used(&self) -> u32 {
        let words =
            self.buckets().iter().flat_map(|bucket| &bucket.words).map(|word| Word(word.load(Relaxed)));
        words.take(1000).filter(|word| word.0 != 0 && word.age(self.generation) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = Table::new(1).unwrap();
        let best = PackedMove((1 << PackedMove::BITS) - 1);
        let entry = Entry {
            best,
            evaluation: Some(-25_000),
            value: value::mated_in(7),
            bound: Some(Bound::Upper),
            depth: 127,
            was_principal: true,
        };
        table.store(0xDEAD_BEEF_1234_5678, 5, entry);
        assert_eq!(table.probe(0xDEAD_BEEF_1234_5678, 1), Some(Entry { value: value::mated_in(3), ..entry }));
        assert_eq!(table.probe(0xDEAD_BEEF_1234_5679, 1), None);
    }
}
