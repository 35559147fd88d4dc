//! A network's shape, and its weights as a trainer holds them.

use std::ops::Range;

use super::{INPUTS, STAGES};
use crate::dragonchess::MAX_PIECES;

/// The centipawns in one unit of the output, whose logistic is the expected result.
pub const CENTIPAWNS: f32 = 400.0;
/// What stands for 1 in the first layer, in a weight of the second, and in an output weight.
pub(super) const UNIT_ONE: i16 = 255;
pub(super) const LAYER_ONE: i16 = 64;
pub(super) const OUTPUT_ONE: i16 = 128;

/// The units in each side's first layer. A narrower network is widened with units that do nothing.
pub const UNITS: usize = 64;
/// The neurons in a second layer.
pub const NEURONS: usize = 16;

/// The layers that a network has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// The units alone.
    OneLayer,
    /// The units, and neurons that see them all.
    TwoLayers,
}

impl Shape {
    /// The parts that a network of this shape has, in the order of their rows.
    pub fn parts(self) -> &'static [Part] {
        use Part::*;
        let all = &[Placements, Facts, Outputs, PieceValues, LayerBiases, LayerOutputs, Layer];
        if self == Self::OneLayer { &all[..4] } else { all }
    }

    /// The number of rows, each of which has a weight for each unit.
    pub fn rows(self) -> usize {
        self.parts().last().map_or(0, |part| part.rows().end)
    }
}

/// A run of rows with one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A row for each input that places a piece on a square.
    Placements,
    /// A row for each of the other inputs.
    Facts,
    /// By stage, the weights from the mover's units to the output, and then from the other side's.
    Outputs,
    /// One row, which begins with the value of each kind of piece.
    PieceValues,
    /// By stage, a row that begins with the bias of each neuron.
    LayerBiases,
    /// By stage, a row that begins with the weights from the neurons to the output.
    LayerOutputs,
    /// By neuron, the weights from the mover's units, and then from the other side's.
    Layer,
}

impl Part {
    /// Where its rows lie.
    #[inline(always)]
    pub const fn rows(self) -> Range<usize> {
        const SIZES: [usize; 7] =
            [super::PLACEMENTS, INPUTS - super::PLACEMENTS, 2 * STAGES, 1, STAGES, STAGES, 2 * NEURONS];
        let (mut first, mut earlier) = (0, 0);
        while earlier < self as usize {
            first += SIZES[earlier];
            earlier += 1;
        }
        first..first + SIZES[self as usize]
    }

    /// The whole number that stands for a weight of 1.
    pub fn one(self) -> f32 {
        match self {
            Self::Placements | Self::Facts | Self::LayerBiases => UNIT_ONE.into(),
            Self::Outputs | Self::LayerOutputs => OUTPUT_ONE.into(),
            Self::PieceValues => CENTIPAWNS,
            Self::Layer => LAYER_ONE.into(),
        }
    }

    /// The largest whole weight with which the engine's sums cannot overflow.
    pub(super) fn limit(self) -> i16 {
        match self {
            Self::Placements => i16::MAX / (2 * MAX_PIECES as i16 + 1),
            // The sum of these saturates.
            Self::Facts | Self::PieceValues => i16::MAX,
            // A weight times a unit must fit 16 bits.
            Self::Outputs | Self::Layer => i16::MAX / UNIT_ONE,
            Self::LayerBiases | Self::LayerOutputs => 2047,
        }
    }

    /// The largest size of a weight that survives rounding.
    pub fn max_weight(self) -> f32 {
        f32::from(self.limit()) / self.one()
    }
}

/// All that a network has learnt, in floating point.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// Its layers.
    pub shape: Shape,
    /// The rows of all its [parts](Shape::parts).
    pub rows: Vec<[f32; UNITS]>,
    /// A weight for each input of the [policy](super::policy), or none at all.
    pub policy: Vec<f32>,
}

impl Weights {
    /// A network that knows nothing.
    pub fn zero(shape: Shape) -> Self {
        Self { shape, rows: vec![[0.0; UNITS]; shape.rows()], policy: Vec::new() }
    }
}
