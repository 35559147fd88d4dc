//! What a run has found, generation by generation.

use std::fmt::Write;

use super::field::START;
use super::space::Space;
use crate::protocol::Setting;
use crate::report::Duel;
use crate::stats::{GameCounts, Points};

/// The progress of the mean is measured over its games in this many generations.
pub const WINDOW: usize = 5;

/// The distribution at one time.
#[derive(Clone, Debug)]
pub struct State {
    /// The parameters' values at the mean.
    pub values: Vec<f64>,
    /// The root mean square of the coordinates' standard deviations.
    pub step_size: f64,
}

/// One generation's games.
#[derive(Clone, Debug)]
pub struct Generation {
    /// The candidates' results, by their opponents' places.
    pub results: Vec<GameCounts>,
    /// The points of its mean against the start. They play no part in the selection.
    pub gauge: Vec<[Points; 2]>,
}

/// A run so far.
#[derive(Clone, Debug)]
pub struct History {
    pub seed: u64,
    /// The names of the journal's players.
    pub players: Vec<String>,
    /// The state at the start, and after each generation.
    pub states: Vec<State>,
    pub generations: Vec<Generation>,
    /// The final mean against the start.
    pub check: Option<Duel>,
}

/// Adds up pairs of games.
pub fn duel<'a>(pairs: impl IntoIterator<Item = &'a [Points; 2]>) -> Duel {
    let mut duel = Duel::default();
    for &[first, second] in pairs {
        duel.games.add(first);
        duel.games.add(second);
        duel.pairs.add(first, second);
    }
    duel
}

impl History {
    pub fn latest(&self) -> &State {
        self.states.last().expect("there is a state from the start")
    }

    /// The mean against the start, over the [`WINDOW`] that ends with the generation `number`.
    pub fn progress(&self, number: usize) -> Duel {
        let window = &self.generations[number.saturating_sub(WINDOW)..number];
        duel(window.iter().flat_map(|generation| &generation.gauge))
    }

    /// The latest generation in one line.
    pub fn generation_line(&self, planned: u64) -> String {
        let number = self.generations.len();
        let met = self.players.iter().zip(&self.generations[number - 1].results);
        let scores: Vec<String> = met
            .filter(|(_, games)| games.total() > 0)
            .map(|(name, games)| format!("{:.0} % vs {name}", 100.0 * games.score()))
            .collect();
        format!(
            "Generation {number} of {planned}: {}; step size {:.2}; recent means vs start {:.0} Elo",
            scores.join(", "),
            self.latest().step_size,
            self.progress(number).estimate().elo
        )
    }

    /// What the check shows. A gain is claimed only if its whole interval lies above zero.
    pub fn verdict(&self) -> String {
        let Some(check) = &self.check else { return "Not checked yet".to_owned() };
        let estimate = check.estimate();
        // The interval of a lopsided score reaches far less down than up, which its margin does not show.
        let finding = match estimate.los {
            // The interval means little over a handful of games.
            _ if check.pairs.total() < 10 => "Too few games to judge",
            los if los > 0.975 => "Stronger than the start",
            los if los < 0.025 => "Weaker than the start",
            _ => "No gain shown",
        };
        format!("{finding}: {:.0} Elo over {} games on fresh openings", estimate.elo, check.games.total())
    }

    /// The check's score as a match prints it.
    pub fn check_line(&self) -> Option<String> {
        Some(self.check.as_ref()?.score_line("tuned", &self.players[START]))
    }

    /// The agent file of the latest mean.
    pub fn agent(&self, space: &Space, incidental: Option<&Setting>) -> String {
        let (generations, seed) = (self.generations.len(), self.seed);
        let mut text = format!("# The mean after {generations} generations of CMA-ES with seed {seed}.\n");
        let mut line =
            |line: std::fmt::Arguments<'_>| writeln!(text, "{line}").expect("a String takes any text");
        line(format_args!("# {}.", self.verdict()));
        for setting in &space.player("tuned", &self.latest().values).settings {
            match setting {
                _ if Some(setting) == incidental => {}
                Setting::Option { .. } => line(format_args!("{setting}")),
                Setting::Line(_) => line(format_args!("# The engine was also sent: {setting}")),
            }
        }
        text
    }
}
