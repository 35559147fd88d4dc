//! The network in floating point, and its gradient.

use std::ops::{Deref, DerefMut};

use super::samples::{Sample, logistic};
use crate::cpu::{accelerated, prefetch};
use crate::dragonchess::network::{NEURONS, Part, UNITS};

const OUTPUTS: usize = Part::Outputs.rows().start;
const PIECE_VALUES: usize = Part::PieceValues.rows().start;
const LAYER_BIASES: usize = Part::LayerBiases.rows().start;
const LAYER_OUTPUTS: usize = Part::LayerOutputs.rows().start;
const LAYER: usize = Part::Layer.rows().start;

/// A weight, or a gradient, for each unit of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; UNITS]);

impl Row {
    pub const ZERO: Self = Self([0.0; UNITS]);

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.add_each(
            #[inline(always)]
            |unit| other[unit],
        );
    }

    #[inline(always)]
    fn add_each(&mut self, term: impl Fn(usize) -> f32) {
        let mut sums = self.0;
        for (unit, sum) in sums.iter_mut().enumerate() {
            *sum += term(unit);
        }
        self.0 = sums;
    }

    /// Adds by halves, which is as fast as vectors allow and the same on every processor.
    #[inline(always)]
    fn sum(mut self) -> f32 {
        for width in (0..UNITS.ilog2()).rev().map(|power| 1 << power) {
            for unit in 0..width {
                self[unit] += self[unit + width];
            }
        }
        self[0]
    }
}

impl Deref for Row {
    type Target = [f32; UNITS];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Row {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// What the weights make of one sample.
struct Pass {
    /// The clipped units, for the side to move and then for the other, and their squares.
    units: [Row; 2],
    squares: [Row; 2],
    neurons: [f32; NEURONS],
    output: f32,
}

#[inline(always)]
fn forward(weights: &[Row], sample: &Sample<'_>) -> Pass {
    let stage = usize::from(sample.facts.stage);
    let (mut units, mut squares, mut terms) = ([Row::ZERO; 2], [Row::ZERO; 2], Row::ZERO);
    for (kind, &surplus) in sample.facts.surplus.iter().enumerate() {
        terms[kind] = f32::from(surplus) * weights[PIECE_VALUES][kind];
    }
    for side in 0..2 {
        let mut sums = Row::ZERO;
        for &input in sample.inputs[side] {
            sums.add(&weights[usize::from(input)]);
        }
        units[side].add_each(|unit| sums[unit].clamp(0.0, 1.0));
        squares[side].add_each(|unit| units[side][unit] * units[side][unit]);
        let outputs = &weights[OUTPUTS + 2 * stage + side];
        terms.add_each(|unit| squares[side][unit] * outputs[unit]);
    }
    let mut neurons = [0.0; NEURONS];
    for (neuron, [own, other]) in layer(weights).iter().enumerate() {
        let mut products = Row::ZERO;
        products.add_each(|unit| squares[0][unit] * own[unit] + squares[1][unit] * other[unit]);
        neurons[neuron] = (products.sum() + weights[LAYER_BIASES + stage][neuron]).clamp(0.0, 1.0);
        terms[neuron] += neurons[neuron] * weights[LAYER_OUTPUTS + stage][neuron];
    }
    Pass { units, squares, neurons, output: terms.sum() }
}

/// The two rows of each neuron, if there is a second layer.
#[inline(always)]
fn layer(weights: &[Row]) -> &[[Row; 2]] {
    weights.get(LAYER..).unwrap_or_default().as_chunks().0
}

/// Adds to `gradient` how each weight moves the loss, given the `slope` of the loss at the output.
#[inline(always)]
fn backward(
    weights: &[Row],
    gradient: &mut [Row],
    sample: &Sample<'_>,
    Pass { units, squares, neurons, .. }: &Pass,
    slope: f32,
) {
    let stage = usize::from(sample.facts.stage);
    for (kind, &surplus) in sample.facts.surplus.iter().enumerate() {
        gradient[PIECE_VALUES][kind] += slope * f32::from(surplus);
    }
    let mut at_squares = [Row::ZERO; 2];
    for (neuron, rows) in layer(weights).iter().enumerate() {
        gradient[LAYER_OUTPUTS + stage][neuron] += slope * neurons[neuron];
        let is_open = 0.0 < neurons[neuron] && neurons[neuron] < 1.0;
        let at_neuron = f32::from(is_open) * slope * weights[LAYER_OUTPUTS + stage][neuron];
        gradient[LAYER_BIASES + stage][neuron] += at_neuron;
        for side in 0..2 {
            gradient[LAYER + 2 * neuron + side].add_each(|unit| at_neuron * squares[side][unit]);
            at_squares[side].add_each(|unit| at_neuron * rows[side][unit]);
        }
    }
    for side in 0..2 {
        let (row, units) = (OUTPUTS + 2 * stage + side, &units[side]);
        let outputs = &weights[row];
        gradient[row].add_each(|unit| slope * squares[side][unit]);
        at_squares[side].add_each(|unit| slope * outputs[unit]);
        let mut at_sums = Row::ZERO;
        at_sums.add_each(
            |unit| if units[unit] < 1.0 { 2.0 * units[unit] * at_squares[side][unit] } else { 0.0 },
        );
        for &input in sample.inputs[side] {
            gradient[usize::from(input)].add(&at_sums);
        }
    }
}

/// The output for each sample, whose logistic is the expected result.
pub fn outputs(weights: &[Row], samples: &[Sample<'_>]) -> Vec<f32> {
    let mut outputs = Vec::new();
    accelerated(
        #[inline(always)]
        || {
            for sample in samples {
                outputs.push(forward(weights, sample).output);
            }
        },
    );
    outputs
}

/// The sum of the squared errors over `batch`. Adds its gradient to `gradient`.
pub fn learn(weights: &[Row], gradient: &mut [Row], batch: &[Sample<'_>]) -> f64 {
    /// Shuffled samples lie far apart in memory, so their inputs are fetched this far ahead.
    const AHEAD: usize = 4;

    accelerated(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for (index, sample) in batch.iter().enumerate() {
                for inputs in batch.get(index + AHEAD).into_iter().flat_map(|later| later.inputs) {
                    inputs.iter().step_by(32).for_each(prefetch);
                }
                let pass = forward(weights, sample);
                let expected = logistic(pass.output);
                let error = expected - sample.facts.label;
                loss += f64::from(error * error);
                backward(weights, gradient, sample, &pass, 2.0 * error * expected * (1.0 - expected));
            }
            loss
        },
    )
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::dragonchess::network::Shape;
    use crate::training::samples::Facts;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        const STEP: f32 = 0.002;
        let (shape, mut random) = (Shape::TwoLayers, ChaCha8Rng::seed_from_u64(1));
        let mut weights = vec![Row::ZERO; shape.rows()];
        weights.iter_mut().for_each(|row| row.fill_with(|| random.random_range(-0.25..0.3)));
        let last = Part::Facts.rows().end as u16 - 1;
        let facts = Facts { surplus: [1, 0, -2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], stage: 2, label: 0.1 };
        let batch = [Sample { inputs: [&[3, 70, 70, 900, last], &[5, 70, 4000]], facts }];
        let (mut gradient, mut unused) = (vec![Row::ZERO; shape.rows()], vec![Row::ZERO; shape.rows()]);
        learn(&weights, &mut gradient, &batch);

        let mut largest = vec![0.0_f32; shape.rows()];
        for row in [3, 4, 5, 70, 900, 4000].into_iter().chain(last.into()..shape.rows()) {
            for unit in 0..UNITS {
                let [above, below] = [STEP, -STEP].map(|step| {
                    let kept = weights[row][unit];
                    weights[row][unit] += step;
                    let loss = learn(&weights, &mut unused, &batch);
                    weights[row][unit] = kept;
                    loss as f32
                });
                let (measured, derived) = ((above - below) / (2.0 * STEP), gradient[row][unit]);
                assert!(
                    (measured - derived).abs() < 2e-4,
                    "row {row}, unit {unit}: {measured} and {derived}"
                );
                largest[row] = largest[row].max(derived.abs());
            }
        }
        for part in shape.parts() {
            assert!(
                largest[part.rows()].iter().any(|&slope| slope > 2e-3),
                "{part:?} was not put to the test"
            );
        }
    }
}
