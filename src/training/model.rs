//! The network in floating point, and its gradient.

use std::array;

use super::samples::{Sample, Samples, logistic};
use crate::cpu::{accelerated, prefetch};
use crate::dragonchess::network::{HIDDEN, INPUTS, STAGES};

/// A weight, or a gradient, for each hidden unit.
pub type Row = [f32; HIDDEN];

/// The rows are in the order of `Network::quantise`. These follow those of the inputs.
pub const OUTPUTS: usize = INPUTS;
pub const PIECE_VALUES: usize = OUTPUTS + 2 * STAGES;
pub const ROWS: usize = PIECE_VALUES + 1;

#[inline(always)]
pub fn add(sums: &mut Row, row: &Row) {
    *sums = array::from_fn(|unit| sums[unit] + row[unit]);
}

/// What the weights make of one sample.
struct Pass {
    /// The clipped units, for the side to move and then for the other.
    hidden: [Row; 2],
    output: f32,
}

#[inline(always)]
fn forward(weights: &[Row], samples: &Samples, sample: &Sample) -> Pass {
    let mut hidden = [[0.0; HIDDEN]; 2];
    let mut terms: Row = array::from_fn(|kind| surplus(sample, kind) * weights[PIECE_VALUES][kind]);
    for (side, inputs) in samples.inputs_of(sample).into_iter().enumerate() {
        let mut sums = [0.0; HIDDEN];
        for &input in inputs {
            add(&mut sums, &weights[usize::from(input)]);
        }
        hidden[side] = array::from_fn(|unit| sums[unit].clamp(0.0, 1.0));
        let outputs = &weights[output_row(sample, side)];
        add(&mut terms, &array::from_fn(|unit| hidden[side][unit].powi(2) * outputs[unit]));
    }
    Pass { hidden, output: terms.iter().sum() }
}

#[inline(always)]
fn surplus(sample: &Sample, kind: usize) -> f32 {
    sample.surplus.get(kind).map_or(0.0, |&surplus| surplus.into())
}

#[inline(always)]
fn output_row(sample: &Sample, side: usize) -> usize {
    OUTPUTS + 2 * usize::from(sample.stage) + side
}

/// The output for each sample, whose logistic is the expected result.
pub fn outputs(weights: &[Row], samples: &Samples) -> Vec<f32> {
    samples.samples.iter().map(|sample| forward(weights, samples, sample).output).collect()
}

/// Adds the gradient of the squared error over `batch` to `gradient`, and gives the sum of the errors.
pub fn learn(weights: &[Row], gradient: &mut [Row], samples: &Samples, batch: &[Sample]) -> f64 {
    /// Shuffled samples lie far apart in memory, so their inputs are fetched this far ahead.
    const AHEAD: usize = 4;

    accelerated(
        #[inline(always)]
        || {
            let mut loss = 0.0;
            for (index, sample) in batch.iter().enumerate() {
                for inputs in batch.get(index + AHEAD).into_iter().flat_map(|later| samples.inputs_of(later))
                {
                    inputs.iter().step_by(32).for_each(prefetch);
                }
                let Pass { hidden, output } = forward(weights, samples, sample);
                let expected = logistic(output);
                let error = expected - sample.label;
                loss += f64::from(error * error);

                let slope = 4.0 * error * expected * (1.0 - expected);
                add(&mut gradient[PIECE_VALUES], &array::from_fn(|kind| slope * surplus(sample, kind)));
                for (side, inputs) in samples.inputs_of(sample).into_iter().enumerate() {
                    let (units, row) = (&hidden[side], output_row(sample, side));
                    add(&mut gradient[row], &array::from_fn(|unit| slope * units[unit].powi(2)));
                    let outputs = &weights[row];
                    let slopes: Row = array::from_fn(|unit| {
                        if units[unit] < 1.0 { 2.0 * slope * units[unit] * outputs[unit] } else { 0.0 }
                    });
                    for &input in inputs {
                        add(&mut gradient[usize::from(input)], &slopes);
                    }
                }
            }
            loss
        },
    )
}
