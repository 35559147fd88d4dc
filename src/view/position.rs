//! From the moves that the page sends to the position that it draws.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::presentation::{Figure, Route};
use super::{Presentation, Refusal};
use crate::catalogue::{self, Rules};
use crate::game::{Game, Timeline, Variant};
use crate::record::{self, GameResult, Verdict};

/// The longest game.
pub const MAX_PLIES: usize = 20_000;
/// The code of a null move, which an annotated game may have.
pub const PASS: &str = "--";

/// A move or a pass.
pub type Turn<G> = record::Step<<G as Game>::Move>;

/// A game as the page names it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// By default the usual one.
    pub variant: Option<String>,
    /// Where it began, if not at the variant's start.
    pub fen: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

/// A [`Line`] that the rules have accepted.
pub struct Played<G: Game> {
    pub variant: Variant,
    /// Where it began or, since engines know no null move, the position after the last of those.
    pub start: G,
    /// The moves since `start`.
    pub moves: Vec<G::Move>,
    /// The last turn, with the position before it.
    pub last: Option<(G, Turn<G>)>,
    pub end: Timeline<G>,
}

impl Line {
    pub fn rules(&self) -> Result<Rules, Refusal> {
        Ok(catalogue::find(self.variant.as_deref())?.0)
    }

    /// `G` must be the game of [`Line::rules`].
    pub fn play<G: Game>(&self) -> Result<Played<G>, Refusal> {
        if self.moves.len() > MAX_PLIES {
            return Err(Refusal::TooLong(MAX_PLIES));
        }
        let (_, variant) = catalogue::find(self.variant.as_deref())?;
        let start = G::from_fen(self.fen.as_deref().unwrap_or(variant.start));
        let start = start.map_err(|error| Refusal::Fen(error.to_string()))?;
        let mut played =
            Played { variant, end: Timeline::new(start.clone()), start, moves: Vec::new(), last: None };
        for (code, ply) in self.moves.iter().zip(1..) {
            let before = played.end.position().clone();
            let turn = parse_turn(&before, code).map_err(|cause| Refusal::Move(ply, cause))?;
            take_turn(&mut played.end, turn);
            match turn.legal() {
                Some(legal) => played.moves.push(legal),
                None => (played.start, played.moves) = (played.end.position().clone(), Vec::new()),
            }
            played.last = Some((before, turn));
        }
        Ok(played)
    }
}

pub fn parse_turn<G: Game>(position: &G, code: &str) -> Result<Turn<G>, String> {
    match code {
        PASS if position.in_check() => Err("a side in check cannot pass".to_owned()),
        PASS => Ok(record::Step::Pass),
        _ => position.parse_move(code).map(record::Step::Move).map_err(|error| error.to_string()),
    }
}

pub fn take_turn<G: Game>(game: &mut Timeline<G>, turn: Turn<G>) {
    match turn.legal() {
        Some(legal) => game.play(legal),
        None => _ = game.pass(),
    }
}

/// A legal move in each of its forms.
#[derive(Debug, Serialize)]
pub struct Step {
    /// For engines.
    pub code: String,
    /// For people.
    text: String,
    #[serde(flatten)]
    route: Route,
    /// How it ends the game, if it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Ruling>,
}

impl Step {
    /// Describes a move and plays it.
    pub fn take<G: Presentation>(game: &mut Timeline<G>, legal: G::Move) -> Self {
        let (text, route) = (game.position().readable(legal), game.position().route(legal));
        game.play(legal);
        Self { code: legal.to_string(), text, route, verdict: Ruling::of(game) }
    }

    /// The move that a person has typed, perhaps with spaces or in the wrong case.
    pub fn typed<G: Presentation>(mut game: Timeline<G>, text: &str) -> Result<Self, Refusal> {
        let text: String = text.split_whitespace().collect();
        let lower = text.to_ascii_lowercase();
        let initial =
            lower.chars().take(1).flat_map(char::to_uppercase).chain(lower.chars().skip(1)).collect();
        let parse = |text: &str| record::find_move(game.position(), text);
        let legal = parse(&text).or_else(|error| {
            let mut others = [lower, initial, text.to_ascii_uppercase()].into_iter();
            others.find_map(|text| parse(&text).ok()).ok_or_else(|| Refusal::Illegal(error.to_string()))
        })?;
        Ok(Self::take(&mut game, legal))
    }
}

/// Where a game begins.
#[derive(Debug, Serialize, Deserialize)]
pub struct Origin {
    pub fen: String,
    turn: usize,
    number: u32,
}

impl Origin {
    pub fn of(position: &impl Game) -> Self {
        Self { fen: position.fen(), turn: position.side_to_move() as usize, number: position.move_number() }
    }
}

/// How the rules have ended a game.
#[derive(Debug, Serialize)]
pub struct Ruling {
    result: GameResult,
    winner: Option<usize>,
    text: String,
}

impl Ruling {
    pub fn of<G: Presentation>(game: &Timeline<G>) -> Option<Self> {
        let verdict = Verdict::from(game.outcome()?);
        let winner = verdict.result.winner();
        let text = match winner {
            Some(winner) if game.position().figures().iter().any(|figure| figure.checked) => {
                format!("{} wins by checkmate", G::LAYOUT.sides[winner])
            }
            Some(winner) => format!("{} wins by destroying the King", G::LAYOUT.sides[winner]),
            None => verdict.description(),
        };
        Some(Self { result: verdict.result, winner: winner.map(|side| side as usize), text })
    }
}

/// The move that led to a position.
#[derive(Debug, Serialize)]
struct Last {
    text: String,
    /// In words, for a screen reader.
    speech: String,
    /// Where its piece was put down.
    to: Option<String>,
    /// Its own squares and all that it changed, which in a blast are many.
    squares: BTreeSet<String>,
}

impl Last {
    fn new<G: Presentation>(before: &G, turn: Turn<G>, after: &G) -> Self {
        let (text, mover) = (turn.readable(before), G::LAYOUT.sides[before.side_to_move()]);
        let Some(route) = turn.legal().map(|legal| before.route(legal)) else {
            return Self { text, speech: format!("{mover} passes"), to: None, squares: BTreeSet::new() };
        };
        let [old, new] = [before, after].map(|position| {
            let figures = position.figures().into_iter();
            figures.map(|figure| (figure.square, figure.side, figure.kind)).collect::<BTreeSet<_>>()
        });
        let name = |placements: &BTreeSet<(String, usize, char)>, square: &str| {
            let &(.., letter) = placements.iter().find(|placement| placement.0 == square)?;
            G::LAYOUT.kinds.iter().find(|kind| kind.letter == letter).map(|kind| kind.name)
        };
        let Route { from, to, .. } = &route;
        let piece = name(&old, from).unwrap_or_default();
        let mut speech = match name(&old, to).filter(|_| route.capture) {
            Some(victim) if route.afar => {
                format!("{mover} {piece} on {from} captures the {victim} on {to} from afar")
            }
            Some(victim) => format!("{mover} {piece} from {from} captures the {victim} on {to}"),
            None => format!("{mover} {piece} from {from} to {to}"),
        };
        if let Some(promoted) = name(&new, to).filter(|&promoted| promoted != piece) {
            speech += &format!(" and becomes a {promoted}");
        }
        let changed = (&old ^ &new).into_iter().map(|(square, ..)| square);
        Self { text, speech, to: Some(to.clone()), squares: changed.chain([route.from, route.to]).collect() }
    }
}

/// All that the page shows of a position.
#[derive(Debug, Serialize)]
pub struct View {
    variant: &'static str,
    #[serde(flatten)]
    origin: Origin,
    figures: Vec<Figure>,
    /// None once the game is over.
    pub legal: Vec<Step>,
    /// The moves that the other side would have after a pass; so none in check.
    threats: Vec<Route>,
    last: Option<Last>,
    pub verdict: Option<Ruling>,
}

impl View {
    pub fn of<G: Presentation>(Played { variant, last, end, .. }: &Played<G>) -> Self {
        let (position, verdict) = (end.position(), Ruling::of(end));
        let legal = if verdict.is_some() { Vec::new() } else { position.legal_moves() };
        let routes = |other: G| other.legal_moves().into_iter().map(|legal| other.route(legal)).collect();
        Self {
            variant: variant.name,
            origin: Origin::of(position),
            figures: position.figures(),
            legal: legal.into_iter().map(|legal| Step::take(&mut end.clone(), legal)).collect(),
            threats: position.after_pass().map_or_else(Vec::new, routes),
            last: last.as_ref().map(|(before, turn)| Last::new(before, *turn, position)),
            verdict,
        }
    }
}
