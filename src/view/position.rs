//! From the moves that the page sends to the position that it draws.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Presentation;
use super::error::Refusal;
use super::presentation::{Figure, Route};
use crate::game::{Game, Score, Timeline, Variant};
use crate::record::{GameResult, Verdict};

/// The longest game.
pub const MAX_PLIES: usize = 20_000;

/// A game as the page names it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// Where it began, if not at the variant's start.
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

/// A [`Line`] that the rules have accepted.
pub struct Played<G: Game> {
    pub start: G,
    /// The FEN of `start`, unless it goes without saying.
    pub fen: Option<String>,
    pub moves: Vec<G::Move>,
    pub end: Timeline<G>,
}

impl Line {
    pub fn play<G: Game>(&self, variant: Variant) -> Result<Played<G>, Refusal> {
        if self.moves.len() > MAX_PLIES {
            return Err(Refusal::TooLong(MAX_PLIES));
        }
        let start = G::from_fen(self.fen.as_deref().unwrap_or(variant.start));
        let start = start.map_err(|error| Refusal::Fen(error.to_string()))?;
        let fen = variant.stated_fen(&start);
        let mut played = Played { end: Timeline::new(start.clone()), start, fen, moves: Vec::new() };
        for (text, ply) in self.moves.iter().zip(1..) {
            let legal = played.end.position().parse_move(text);
            let legal = legal.map_err(|error| Refusal::Move(ply, error.to_string()))?;
            played.end.play(legal);
            played.moves.push(legal);
        }
        Ok(played)
    }
}

/// A legal move in each of its forms.
#[derive(Debug, Serialize)]
pub struct Step {
    /// For engines.
    code: String,
    /// For people.
    text: String,
    #[serde(flatten)]
    route: Route,
}

impl Step {
    pub fn new<G: Presentation>(position: &G, legal: G::Move) -> Self {
        Self { code: legal.to_string(), text: position.readable(legal), route: position.route(legal) }
    }

    /// Describes a move and plays it.
    pub fn take<G: Presentation>(position: &mut G, legal: G::Move) -> Self {
        let step = Self::new(position, legal);
        position.make(legal);
        step
    }
}

/// An engine's score, for the side that it was searching for.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Opinion {
    Centipawns(i32),
    Mate(i32),
}

impl From<Score> for Opinion {
    fn from(score: Score) -> Self {
        match score {
            Score::Centipawns(centipawns) => Self::Centipawns(centipawns),
            Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

/// Where a game begins.
#[derive(Debug, Serialize)]
pub struct Origin {
    fen: String,
    turn: usize,
    number: u32,
}

impl Origin {
    pub fn of(position: &impl Game) -> Self {
        Self { fen: position.fen(), turn: position.side_to_move() as usize, number: position.move_number() }
    }
}

/// All that the page shows of a position.
#[derive(Debug, Serialize)]
pub struct View {
    #[serde(flatten)]
    origin: Origin,
    figures: Vec<Figure>,
    /// None once the game is over.
    legal: Vec<Step>,
    last: Option<Route>,
    /// The squares whose pieces the last move changed, which in a blast are many.
    changed: Vec<String>,
    verdict: Option<Ruling>,
}

#[derive(Debug, Serialize)]
struct Ruling {
    result: GameResult,
    winner: Option<usize>,
    text: String,
}

impl View {
    pub fn of<G: Presentation>(Played { mut start, moves, end, .. }: Played<G>) -> Self {
        let position = end.position();
        let figures = position.figures();
        let verdict = end.outcome().map(Verdict::from).map(|verdict| {
            let winner = verdict.result.winner();
            let text = match winner {
                Some(winner) if figures.iter().any(|figure| figure.checked) => {
                    format!("{} wins by checkmate", G::LAYOUT.sides[winner])
                }
                Some(winner) => format!("{} wins by destroying the King", G::LAYOUT.sides[winner]),
                None => verdict.description(),
            };
            Ruling { result: verdict.result, winner: winner.map(|side| side as usize), text }
        });
        let legal = if verdict.is_some() { Vec::new() } else { position.legal_moves() };
        let last = moves.split_last().map(|(&last, earlier)| {
            earlier.iter().for_each(|&legal| _ = start.make(legal));
            start.route(last)
        });
        let placements = |figures: &[Figure]| -> BTreeSet<_> {
            figures.iter().map(|figure| (figure.square.clone(), figure.side, figure.kind)).collect()
        };
        let changed = &placements(&start.figures()) ^ &placements(&figures);
        Self {
            origin: Origin::of(position),
            figures,
            changed: changed.into_iter().map(|(square, ..)| square).collect(),
            legal: legal.into_iter().map(|legal| Step::new(position, legal)).collect(),
            last,
            verdict,
        }
    }
}
