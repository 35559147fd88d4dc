//! The learned evaluation: a small network in whole numbers, and the inputs that it sees.
//!
//! Each side has a first layer, under the same weights. It sums a row for every piece on its
//! square, which an accumulator keeps up move by move, and a row for each fact of that side's
//! situation: what its officers reach, attack and threaten. The sums are clipped and squared
//! (SCReLU). The score is a weighted sum of these, of a second layer that sees both sides' units,
//! and of a learned value for each piece.

mod cover;
mod file;
mod inference;
mod inputs;
pub mod policy;
mod situation;
mod terrain;
mod view;
mod weights;

pub use file::NetworkError;
pub use inference::Accumulator;
pub use inputs::{BIAS, INPUTS, Input, Likeness, likenesses};
pub use view::View;
pub use weights::{CENTIPAWNS, NEURONS, Part, Shape, UNITS, Weights};

use self::inputs::PLACEMENTS;
use self::policy::Policy;
use super::MAX_PIECES;
use crate::cpu::lanes::Line;
use crate::game::Scale;

/// The sets of output weights, one for each stage of the game.
pub const STAGES: usize = 6;
/// What a score says of the result. Training holds every network to about the same.
pub(super) const SCALE: Scale = Scale { lead: 493.0, spread: 489.0, pawn: 663 };

/// A weight for each unit.
type Row = [Line; LINES];
const LINES: usize = UNITS / Line::LENGTH;

/// The weights, in whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    shape: Shape,
    /// Those of all its parts.
    rows: Vec<Row>,
    policy: Option<Policy>,
    leaves_hunts: bool,
}

#[inline(always)]
fn stage(pieces: i32) -> usize {
    pieces as usize * STAGES / (2 * MAX_PIECES + 1)
}

impl Network {
    fn zero(shape: Shape) -> Self {
        Self { shape, rows: vec![[Line::ZERO; LINES]; shape.rows()], policy: None, leaves_hunts: false }
    }

    /// Rounds a trainer's weights.
    pub fn quantise(weights: &Weights) -> Self {
        let mut network = Self::zero(weights.shape);
        for part in weights.shape.parts() {
            let round =
                |weight: f32| ((weight * part.one()).round() as i16).clamp(-part.limit(), part.limit());
            part.rows().for_each(|row| network.words_mut()[row] = weights.rows[row].map(round));
        }
        network.policy = (!weights.policy.is_empty()).then(|| Policy::quantise(&weights.policy));
        network
    }

    /// The weights as a trainer holds them, for it to go on from.
    pub fn weights(&self) -> Weights {
        let ones = self.shape.parts().iter().flat_map(|part| part.rows().map(|_| part.one()));
        Weights {
            shape: self.shape,
            rows: self
                .words()
                .iter()
                .zip(ones)
                .map(|(row, one)| row.map(|word| f32::from(word) / one))
                .collect(),
            policy: self.policy.as_ref().map(Policy::weights).unwrap_or_default(),
        }
    }

    /// Whether it leaves a hunt for the King to the 25 weights, as the networks of version 1 do.
    pub(super) fn leaves_hunts(&self) -> bool {
        self.leaves_hunts
    }

    /// What it knows of the order of moves, which a file of version 1 lacks.
    #[inline]
    pub(super) fn policy(&self) -> Option<&Policy> {
        self.policy.as_ref()
    }

    fn words(&self) -> &[[i16; UNITS]] {
        bytemuck::cast_slice(&self.rows)
    }

    fn words_mut(&mut self) -> &mut [[i16; UNITS]] {
        bytemuck::cast_slice_mut(&mut self.rows)
    }
}
