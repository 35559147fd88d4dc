//! Teaches the policy to foresee the quiet moves that the search chose.

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::data::Record;
use super::samples::for_each_calm;
use crate::dragonchess::network::policy::{FACTS, INPUTS, Terrain};
use crate::game::{Game, Selection};

/// The first step of a weight. AdaGrad shortens later ones, soonest for the common facts.
const RATE: f32 = 0.15;

/// The quiet moves of a position, each as its facts, the one that was played first.
pub struct Choice(Vec<[u32; FACTS]>);

impl Choice {
    pub fn all(games: &[Record]) -> Vec<Self> {
        games.par_iter().flat_map_iter(Self::in_game).collect()
    }

    fn in_game(game: &Record) -> Vec<Self> {
        let (mut choices, mut moves) = (Vec::new(), Vec::new());
        for_each_calm(game, |_, position, played, last_move| {
            let mut terrain = Terrain::blank();
            terrain.survey(position, last_move);
            moves.clear();
            position.generate(Selection::Quiet, &mut moves);
            let chosen = moves.iter().position(|&quiet| quiet == played).expect("the move is quiet");
            moves.swap(0, chosen);
            choices.push(Self(
                moves.iter().map(|&quiet| terrain.facts(quiet).map(|fact| fact as u32)).collect(),
            ));
        });
        choices
    }
}

/// A softmax over the moves of a position, with the state of its optimiser.
pub struct Learner {
    pub weights: Vec<f32>,
    /// The sum of each weight's squared gradients.
    experience: Vec<f32>,
}

impl Learner {
    /// Goes on from these weights, or without any from zero.
    pub fn new(mut weights: Vec<f32>) -> Self {
        weights.resize(INPUTS, 0.0);
        Self { weights, experience: vec![1.0; INPUTS] }
    }

    pub fn learn(&mut self, mut choices: Vec<Choice>, random: &mut impl RngExt) {
        choices.shuffle(random);
        let mut gradient = vec![0.0; INPUTS];
        for choice in &choices {
            for (place, (facts, chance)) in choice.0.iter().zip(self.chances(choice)).enumerate() {
                facts.iter().for_each(|&fact| gradient[fact as usize] += chance - f32::from(place == 0));
            }
            for fact in choice.0.as_flattened().iter().map(|&fact| fact as usize) {
                let slope = std::mem::take(&mut gradient[fact]);
                self.experience[fact] += slope * slope;
                self.weights[fact] -= RATE * slope / self.experience[fact].sqrt();
            }
        }
    }

    /// The cross-entropy of the moves played, and the share of them that it ranks first.
    pub fn test(&self, choices: &[Choice]) -> [f64; 2] {
        let (mut loss, mut hits) = (0.0, 0.0);
        for chances in choices.iter().map(|choice| self.chances(choice)) {
            loss -= f64::from(chances[0]).ln();
            hits += f64::from(chances[1..].iter().all(|&other| other < chances[0]));
        }
        [loss, hits].map(|sum| sum / choices.len() as f64)
    }

    fn chances(&self, Choice(moves): &Choice) -> Vec<f32> {
        let score = |facts: &[u32; FACTS]| facts.iter().map(|&fact| self.weights[fact as usize]).sum();
        let mut chances: Vec<f32> = moves.iter().map(|facts| libm::expf(score(facts))).collect();
        let total: f32 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= total);
        chances
    }
}
