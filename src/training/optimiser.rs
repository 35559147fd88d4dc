//! AdamW over factored weights: a row of the network is the sum of a row of its own and of one for
//! each group that it belongs to.

use std::array;
use std::collections::HashMap;

use rand::Rng;

use super::model::{OUTPUTS, PIECE_VALUES, ROWS, Row, add};
use crate::cpu::accelerated;
use crate::dragonchess::network::{BIAS, CENTIPAWNS, HIDDEN, MAX_OUTPUT_WEIGHT, MAX_ROW_WEIGHT, likenesses};
use crate::dragonchess::{Kind, transferred_value};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MOMENTUM: f32 = 0.999;
/// Gradients well below this are not scaled up, so that a rare input cannot learn its games by heart.
const FLOOR: f32 = 0.5;
/// A row's own weights fade fast, and so keep only what its groups cannot explain.
const OWN_DECAY: f32 = 3.0;
const GROUP_DECAY: f32 = 0.02;

/// One of the rows that are learnt.
#[derive(Clone, Default)]
struct Factor {
    weights: Row,
    mean: Row,
    variance: Row,
}

pub struct Optimiser {
    /// First each row's own, and then the groups'.
    factors: Vec<Factor>,
    /// For each row, its groups among `factors`.
    groups: Vec<Vec<usize>>,
    steps: i32,
    /// The rows of the network.
    pub weights: Vec<Row>,
    /// The gradient of each row, and room for the groups'.
    pub gradient: Vec<Row>,
}

impl Optimiser {
    pub fn new(random: &mut impl Rng) -> Self {
        let mut likenesses = likenesses();
        // The stages share their output weights. No input has the number of these groups.
        likenesses.extend((OUTPUTS..PIECE_VALUES).map(|row| vec![((row - OUTPUTS) % 2, OUTPUTS as u16)]));
        likenesses.push(Vec::new());
        let mut places = HashMap::new();
        let mut place = |likeness| {
            let next = ROWS + places.len();
            *places.entry(likeness).or_insert(next)
        };
        let groups: Vec<Vec<_>> =
            likenesses.into_iter().map(|own| own.into_iter().map(&mut place).collect()).collect();

        let mut factors = vec![Factor::default(); ROWS + places.len()];
        for factor in &mut factors[ROWS..] {
            factor.weights = array::from_fn(|_| random.random_range(-0.01..0.01));
        }
        // Every unit starts in the middle of its range, and counts for one side as against the other.
        let signs: Row = array::from_fn(|unit| if unit % 2 == 0 { 0.2 } else { -0.2 });
        factors[groups[OUTPUTS][0]].weights = signs;
        factors[groups[OUTPUTS + 1][0]].weights = signs.map(|weight| -weight);
        factors[groups[BIAS][0]].weights = [0.4; HIDDEN];
        for kind in Kind::ALL {
            factors[PIECE_VALUES].weights[kind as usize] = transferred_value(kind) as f32 / CENTIPAWNS;
        }

        let (weights, gradient) = (vec![Row::default(); ROWS], vec![Row::default(); factors.len()]);
        let mut optimiser = Self { factors, groups, steps: 0, weights, gradient };
        optimiser.compose();
        optimiser
    }

    /// Follows the gradient, and clears it.
    pub fn step(&mut self, rate: f32) {
        self.steps += 1;
        let correction = (1.0 - VARIANCE_MOMENTUM.powi(self.steps)).recip();
        accelerated(
            #[inline(always)]
            || {
                let (own, shared) = self.gradient.split_at_mut(ROWS);
                for (gradient, groups) in own.iter().zip(&self.groups) {
                    groups.iter().for_each(|&group| add(&mut shared[group - ROWS], gradient));
                }
                for (index, (factor, gradient)) in self.factors.iter_mut().zip(&mut self.gradient).enumerate()
                {
                    let (rate, decay) = match index {
                        PIECE_VALUES => (10.0 * rate, 0.0),
                        ..ROWS => (rate, OWN_DECAY),
                        _ => (rate, GROUP_DECAY),
                    };
                    let Factor { weights, mean, variance } = factor;
                    for unit in 0..HIDDEN {
                        // The trace keeps the moments of an unused row from fading into slow, subnormal numbers.
                        let slope = gradient[unit] + 1e-12;
                        mean[unit] += (1.0 - MOMENTUM) * (slope - mean[unit]);
                        variance[unit] += (1.0 - VARIANCE_MOMENTUM) * (slope * slope - variance[unit]);
                        let step = mean[unit] / ((variance[unit] * correction).sqrt() + FLOOR);
                        weights[unit] -= rate * (step + decay * weights[unit]);
                    }
                    *gradient = Row::default();
                }
                self.compose();
            },
        );
    }

    #[inline(always)]
    fn compose(&mut self) {
        for (index, (row, groups)) in self.weights.iter_mut().zip(&self.groups).enumerate() {
            let mut sum = self.factors[index].weights;
            groups.iter().for_each(|&group| add(&mut sum, &self.factors[group].weights));
            let limit = match index {
                ..OUTPUTS => MAX_ROW_WEIGHT,
                PIECE_VALUES => f32::MAX,
                _ => MAX_OUTPUT_WEIGHT,
            };
            *row = array::from_fn(|unit| sum[unit].clamp(-limit, limit));
        }
    }
}
