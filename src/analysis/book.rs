//! Makes a book of distinct openings that an engine scores within a range.

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use super::analyst::{Analyst, for_white};
use super::{AnalysisError, Panel};
use crate::arena::openings::{BookFormat, Opening, Openings, SEEDED_PLIES, Source};
use crate::game::{Game, Score, Tactics, Variant};
use crate::host::meter::Meter;
use crate::record::epd::{Epd, Operation};
use crate::record::{GameTree, NodeId, Step};

/// The search for random openings ends when so many in a row were repeats or out of range.
const MAX_MISSES: usize = 500;

/// What a book is to hold.
#[derive(Clone, Debug)]
pub struct Order<G> {
    /// The candidates: random openings, or those of another book.
    pub source: Source,
    /// Where random openings begin.
    pub start: G,
    /// The seed of the random openings, or of the other book's order.
    pub seed: u64,
    /// The most openings.
    pub count: usize,
    /// White's scores that are accepted, in centipawns.
    pub scores: RangeInclusive<i32>,
}

/// The openings that were kept.
#[derive(Debug)]
pub struct Book<G: Game> {
    variant: Variant,
    /// Each with its score for the side to move.
    kept: Vec<(Opening<G>, i32)>,
    /// White's score in each distinct candidate.
    scores: Vec<Score>,
}

impl<G: Tactics> Book<G> {
    /// Tries candidates until the book is full, or no more are to be found.
    pub fn make(order: &Order<G>, panel: Panel) -> Result<Self, AnalysisError> {
        let variant = panel.variant();
        let given = Openings::<G>::new(order.source.clone(), variant, order.seed)?;
        let plies = order.source.plies.unwrap_or(SEEDED_PLIES);
        let work = |analyst: &mut Analyst, index: u64| {
            let opening = match given.book_size() {
                Some(_) => given.get(index),
                None => Opening::seeded_from(
                    variant,
                    &order.start,
                    order.seed,
                    index.wrapping_add(order.source.skipped),
                    plies,
                )
                .ok_or(AnalysisError::NoOpening(plies))?,
            };
            let position = opening.timeline().position().clone();
            let score = analyst.search(&opening.start(), opening.moves())?.required_score(&position)?;
            Ok((opening, position, score))
        };

        let mut book = Self { variant, kept: Vec::new(), scores: Vec::new() };
        let meter = Meter::new(given.book_size().unwrap_or(order.count) as u64, "openings");
        let (mut seen, mut misses) = (HashSet::new(), 0);
        let candidates = 0..given.book_size().map_or(u64::MAX, |size| size as u64);
        panel.run(candidates, work, |(opening, position, score)| {
            let is_kept =
                seen.insert(position.key()) && book.consider(opening, &position, score, &order.scores);
            // Another book has an end of its own, which the meter then counts towards.
            let is_random = given.book_size().is_none();
            misses = if is_random && !is_kept { misses + 1 } else { 0 };
            meter.advance(u64::from(is_kept || !is_random));
            let is_done = book.kept.len() >= order.count || misses == MAX_MISSES;
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        if book.kept.is_empty() {
            return Err(AnalysisError::OutOfRange { tried: book.tried(), median: book.median_score() });
        }
        Ok(book)
    }
}

impl<G: Game> Book<G> {
    /// Notes a new candidate, and tells whether it is kept.
    fn consider(
        &mut self,
        opening: Opening<G>,
        position: &G,
        score: Score,
        range: &RangeInclusive<i32>,
    ) -> bool {
        let side = position.side_to_move();
        let score = for_white(score, side);
        self.scores.push(score);
        let Score::Centipawns(white) = score else { return false };
        range.contains(&white).then(|| self.kept.push((opening, white * side.sign()))).is_some()
    }

    /// The number of openings.
    pub fn size(&self) -> usize {
        self.kept.len()
    }

    /// The number of distinct candidates.
    pub fn tried(&self) -> usize {
        self.scores.len()
    }

    /// White's median score over all distinct candidates, which tells how fair their start is.
    pub fn median_score(&self) -> Score {
        let mut scores = self.scores.clone();
        scores.sort_unstable_by_key(|&score| match score {
            Score::Centipawns(centipawns) => (0, centipawns),
            Score::Mate(moves) => (moves.signum(), -moves),
        });
        scores.get(scores.len() / 2).copied().unwrap_or(Score::Centipawns(0))
    }

    /// The contents of the book's file.
    pub fn to_text(&self, format: BookFormat) -> String {
        let entry = |(opening, score): &(Opening<G>, i32)| {
            let mut tree = GameTree::new(self.variant, opening.start());
            let end =
                opening.moves().iter().fold(NodeId::ROOT, |node, &legal| tree.add(node, Step::Move(legal)));
            let position = opening.timeline().position().clone();
            if format == BookFormat::Pgn {
                tree[end].notes.set_evaluation(for_white(Score::Centipawns(*score), position.side_to_move()));
                return tree.to_string();
            }
            let moves: Vec<_> = tree.walk().map(|(_, step, before)| step.readable(&before)).collect();
            let mut line = Epd::of(&position);
            line.operations.push(Operation::new("ce", [score]));
            line.operations.extend((!moves.is_empty()).then(|| Operation::new("c0", [moves.join(" ")])));
            format!("{line}\n")
        };
        self.kept.iter().map(entry).collect()
    }
}
