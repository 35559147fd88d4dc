//! What the page asks of an engine, and the events that answer it, wherever the engine runs.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Presentation;
use super::lead::Lead;
use super::position::{Line, Step};
use crate::game::{Bound, Side, Timeline};
use crate::protocol::Info;

/// The most plies of a line that are shown.
const LINE_PLIES: usize = 24;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// Changes with each new game.
    pub game: String,
    pub engine: String,
    pub agent: Option<String>,
    #[serde(default)]
    pub options: BTreeMap<String, OptionValue>,
    pub line: Line,
    /// Whether to begin with the terms of the static evaluation.
    #[serde(default)]
    pub explain: bool,
    /// How long to search. With neither this nor a clock there is no search.
    pub milliseconds: Option<u32>,
    pub clock: Option<Clocks>,
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clocks {
    pub remaining: [u32; 2],
    pub increment: u32,
}

/// `Display` writes it for `setoption`.
#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "an option takes a number, true or false")]
pub enum OptionValue {
    Number(f64),
    Switch(bool),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Switch(on) => on.fmt(formatter),
        }
    }
}

/// All numbers are for the side that moves first.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    Terms { terms: Vec<(String, f64)>, total: f64 },
    Line { rank: u32, depth: u32, speed: Option<u64>, score: Lead, exact: bool, steps: Vec<Step> },
    Best { step: Step },
}

impl Event {
    /// From the terms for the side to move.
    pub fn terms(terms: impl IntoIterator<Item = (String, f64)>, total: f64, mover: Side) -> Self {
        let sign = f64::from(mover.sign());
        Self::Terms {
            terms: terms.into_iter().map(|(name, value)| (name, sign * value)).collect(),
            total: sign * total,
        }
    }

    /// A report with a score, and its moves for as long as they are legal. A bound counts too, since it
    /// may be all that is said of a new best move.
    pub fn line<G: Presentation>(game: &Timeline<G>, info: &Info) -> Option<Self> {
        let score = Lead::new(info.score?, game.position().side_to_move());
        let (mut game, mut is_over) = (game.clone(), false);
        let steps = info.moves.iter().take(LINE_PLIES).map_while(|text| {
            let legal = game.position().parse_move(text).ok().filter(|_| !is_over)?;
            let step = Step::take(&mut game, legal);
            is_over = step.verdict.is_some();
            Some(step)
        });
        let (rank, depth, exact) =
            (info.line_number.unwrap_or(1), info.depth.unwrap_or(0), info.bound == Bound::Exact);
        Some(Self::Line { rank, depth, speed: info.nodes_per_second, score, exact, steps: steps.collect() })
    }

    /// The move that the engine has chosen.
    pub fn best<G: Presentation>(game: &Timeline<G>, code: &str) -> Result<Self, G::MoveError> {
        Ok(Self::Best { step: Step::take(&mut game.clone(), game.position().parse_move(code)?) })
    }
}
