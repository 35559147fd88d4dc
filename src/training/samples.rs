//! From games to labelled positions.

use rayon::prelude::*;

use super::data::{MAX_SCORE, Record};
use crate::dragonchess::network::{CENTIPAWNS, Input, View};
use crate::dragonchess::{Kind, Move, Position};
use crate::game::{Game, Tactics};

/// A position as the network sees it.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// For the side to move, and then for the other.
    pub inputs: [&'a [Input]; 2],
    pub facts: Facts,
}

/// All of a sample but its inputs.
#[derive(Clone, Copy)]
pub struct Facts {
    pub surplus: [i8; Kind::COUNT],
    pub stage: u8,
    /// The result that the side to move can expect, from 0 to 1.
    pub label: f32,
}

/// The samples of one game, with all their inputs in one list.
#[derive(Default)]
pub struct Labelled {
    inputs: Vec<Input>,
    /// Each with the number of its inputs.
    samples: Vec<(Facts, [u16; 2])>,
}

impl Labelled {
    pub fn all(games: &[Record], lookahead: f32) -> Vec<Self> {
        games.par_iter().map(|game| Self::of(game, lookahead)).collect()
    }

    fn of(game: &Record, lookahead: f32) -> Self {
        let labels = labels(game, lookahead);
        let (mut labelled, mut view) = (Self::default(), View::default());
        for_each_calm(game, |index, position, _, _| {
            view.show(position);
            view.inputs.iter().for_each(|inputs| labelled.inputs.extend_from_slice(inputs));
            let facts = Facts { surplus: view.surplus, stage: view.stage as u8, label: labels[index] };
            labelled.samples.push((facts, view.inputs.each_ref().map(|inputs| inputs.len() as u16)));
        });
        labelled.inputs.shrink_to_fit();
        labelled
    }

    pub fn samples(&self) -> impl Iterator<Item = Sample<'_>> {
        let mut rest = &self.inputs[..];
        self.samples.iter().map(move |&(facts, counts)| {
            let inputs = counts.map(|count| rest.split_off(..count.into()).expect("the counts add up"));
            Sample { inputs, facts }
        })
    }
}

/// Visits the calm positions of a game, each with the index of its ply, its move and the move before.
/// Only in such positions does the search rely on the evaluation.
pub fn for_each_calm(game: &Record, mut visit: impl FnMut(usize, &Position, Move, Option<Move>)) {
    let mut last_move = None;
    game.replay(|index, position, played| {
        if !position.in_check() && !Position::is_noisy(played) && game.plies[index].score().abs() < MAX_SCORE
        {
            visit(index, position, played, last_move);
        }
        last_move = Some(played);
    });
}

#[inline(always)]
pub fn logistic(output: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-output))
}

/// For each ply, a mean of the search's scores from there on and of the result, in which each ply
/// counts `lookahead` times the one before. Later scores know more than the first, with far less
/// noise than the result alone.
fn labels(game: &Record, lookahead: f32) -> Vec<f32> {
    let mut for_white = f32::midpoint(game.result.into(), 1.0);
    let mut labels = vec![0.0; game.plies.len()];
    for (index, ply) in game.plies.iter().enumerate().rev() {
        let for_mover = |chance: f32| if index % 2 == 0 { chance } else { 1.0 - chance };
        let searched = logistic(ply.score() as f32 / CENTIPAWNS);
        labels[index] = (1.0 - lookahead) * searched + lookahead * for_mover(for_white);
        for_white = for_mover(labels[index]);
    }
    labels
}
