//! From games to labelled positions.

use std::ops::Range;

use super::data::{MAX_SCORE, Record};
use crate::dragonchess::network::{CENTIPAWNS, Input, View};
use crate::dragonchess::{Kind, Position};
use crate::game::{Game, Tactics};

/// A position as the network sees it.
#[derive(Clone)]
pub struct Sample {
    /// Places in the [`Samples`]' list: for the side to move, and then for the other.
    inputs: [Range<u32>; 2],
    pub surplus: [i8; Kind::COUNT],
    pub stage: u8,
    /// The result that the side to move can expect, from 0 to 1.
    pub label: f32,
}

/// Samples, with all their inputs in one list.
#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    inputs: Vec<Input>,
}

impl Samples {
    pub fn clear(&mut self) {
        self.samples.clear();
        self.inputs.clear();
    }

    #[inline(always)]
    pub fn inputs_of(&self, sample: &Sample) -> [&[Input]; 2] {
        sample.inputs.clone().map(|places| &self.inputs[places.start as usize..places.end as usize])
    }

    /// Adds the calm positions of a game: only there does the search rely on the evaluation.
    pub fn add(&mut self, game: &Record, lookahead: f32) {
        let labels = labels(game, lookahead);
        let mut view = View::default();
        replay(game, |index, position| {
            view.show(position);
            let inputs = view.inputs.each_ref().map(|inputs| {
                let first = self.inputs.len() as u32;
                self.inputs.extend_from_slice(inputs);
                first..self.inputs.len() as u32
            });
            let (surplus, stage) = (view.surplus, view.stage as u8);
            self.samples.push(Sample { inputs, surplus, stage, label: labels[index] });
        });
    }
}

/// Visits each calm position with the index of its ply. Tells whether all the moves were legal.
pub fn replay(game: &Record, mut visit: impl FnMut(usize, &Position)) -> bool {
    game.replay(|index, position, played| {
        if !position.in_check() && !Position::is_noisy(played) && game.plies[index].score().abs() < MAX_SCORE
        {
            visit(index, position);
        }
    })
}

pub fn logistic(output: f32) -> f32 {
    1.0 / (1.0 + (-output).exp())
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
