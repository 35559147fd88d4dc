//! Weaker play that people can enjoy: a short search, and some caprice among its best moves.

use rand::Rng;

use super::Limits;
use super::deepening::Line;
use super::value::{self, Value};

/// The skill level of full strength.
pub const MAX_SKILL: u8 = 10;

/// How one skill level is held back.
#[derive(Clone, Copy)]
pub struct Handicap {
    depth: Option<u32>,
    nodes: Option<u64>,
    /// How many of the best moves it chooses among.
    pub choices: usize,
    /// The most that its choice may cost, in centipawns.
    caprice: Value,
}

impl Handicap {
    pub fn of(skill: u8) -> Self {
        let (depth, nodes, choices, caprice) = match skill {
            // With no search the root's moves all tie.
            0 => (Some(0), None, usize::MAX, Value::MAX / 2),
            1 => (Some(1), None, 5, 150),
            2 => (Some(2), None, 5, 110),
            3 => (Some(3), None, 4, 80),
            4 => (Some(4), None, 4, 55),
            5 => (Some(5), None, 3, 35),
            6 => (None, Some(12_000), 3, 22),
            7 => (None, Some(24_000), 2, 15),
            8 => (None, Some(50_000), 2, 10),
            9 => (None, Some(110_000), 2, 5),
            _ => (None, None, 1, 0),
        };
        Self { depth, nodes, choices, caprice }
    }

    pub fn tighten(&self, limits: Limits) -> Limits {
        Limits {
            depth: limits.depth.into_iter().chain(self.depth).min(),
            nodes: limits.nodes.into_iter().chain(self.nodes).min(),
            ..limits
        }
    }

    /// The index of the line to play. It never passes over a mate that it has seen.
    pub fn choose<M>(&self, lines: &[Line<M>], random: &mut impl Rng) -> usize {
        if self.choices == 1 || value::is_mate(lines[0].value) {
            return 0;
        }
        // A line that the last iteration did not reach cannot be compared with those that it did.
        let comparable = lines.iter().take(self.choices).take_while(|line| line.depth == lines[0].depth);
        let appeal = comparable.map(|line| line.value + random.random_range(0..=self.caprice));
        appeal.enumerate().max_by_key(|&(_, appeal)| appeal).map_or(0, |(index, _)| index)
    }
}
