//! Weaker play that people can enjoy: a short search, some caprice among its best moves, and at the
//! lowest levels many a move at random.

use rand::RngExt;

use super::Limits;
use super::deepening::Line;
use super::value::{self, Value};

/// The skill level of full strength.
pub const MAX_SKILL: u8 = 10;
/// The Elo of each level below full strength, measured against its neighbours. Random play has 0.
pub const SKILL_ELO: [i32; MAX_SKILL as usize] = [0, 280, 880, 1390, 1670, 1940, 2490, 2790, 3060, 3240];

/// The skill level with this Elo, and the share of moves that must come from the next one to make it up.
pub fn skill_for(elo: i32) -> (u8, f64) {
    let level = SKILL_ELO[1..].partition_point(|&next| next <= elo);
    let share = |&next: &i32| f64::from((elo - SKILL_ELO[level]).max(0)) / f64::from(next - SKILL_ELO[level]);
    (level as u8, SKILL_ELO.get(level + 1).map_or(0.0, share))
}

/// How the search of one move is held back.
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
    /// Draws the handicap for a move at level `skill`, or with a chance of `excess` at the next.
    pub fn draw(skill: u8, excess: f64, random: &mut impl RngExt) -> Self {
        let skill = skill.saturating_add((excess > 0.0 && random.random_bool(excess.min(1.0))).into());
        let lapses = match skill {
            1 => random.random_ratio(7, 8),
            2 => random.random_ratio(2, 5),
            _ => false,
        };
        let (depth, nodes, choices, caprice) = match if lapses { 0 } else { skill } {
            // With no search the root's moves all tie.
            0 => (Some(0), None, usize::MAX, Value::MAX / 2),
            1..=3 => (Some(1), None, 5, 150),
            4 => (Some(2), None, 5, 220),
            5 => (Some(3), None, 4, 220),
            6 => (None, Some(3_000), 3, 50),
            7 => (None, Some(5_000), 2, 30),
            8 => (None, Some(10_000), 2, 20),
            9 => (None, Some(22_000), 2, 10),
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
    pub fn choose<M>(&self, lines: &[Line<M>], random: &mut impl RngExt) -> usize {
        if self.choices == 1 || value::is_mate(lines[0].value) {
            return 0;
        }
        // A line that the last iteration did not reach cannot be compared with those that it did.
        let comparable = lines.iter().take(self.choices).take_while(|line| line.depth == lines[0].depth);
        let appeal = comparable.map(|line| line.value + random.random_range(0..=self.caprice));
        appeal.enumerate().max_by_key(|&(_, appeal)| appeal).map_or(0, |(index, _)| index)
    }
}
