//! The learned evaluation: a small network in whole numbers, and the inputs that it sees.
//!
//! Each side has a hidden layer, under the same weights. It sums a row for every piece on its
//! square, which is kept up move by move, and a row for each fact of that side's situation: what
//! its officers reach, attack and threaten. The score is the squared, clipped sums under the output
//! weights, plus a learned value for each piece.

mod file;
mod inputs;
mod situation;

pub use file::NetworkError;
pub use inputs::{BIAS, INPUTS, Input, Likeness, likenesses};

use self::situation::Situation;
use super::eval::Census;
use super::{Change, Kind, MAX_PIECES, Piece, Position, Square, Undo};
use crate::cpu::accelerated;
use crate::game::{Game, Side};

/// The units in each side's hidden layer.
pub const HIDDEN: usize = 32;
/// The sets of output weights, one for each stage of the game.
pub const STAGES: usize = 6;
/// The centipawns in one unit of the output, whose logistic is the expected result.
pub const CENTIPAWNS: f32 = 400.0;

/// What stands for 1 in the hidden layer, and in an output weight.
const HIDDEN_ONE: i16 = 255;
const OUTPUT_ONE: i16 = 128;
/// No board has pieces enough for weights of this size to overflow an accumulator.
const ROW_LIMIT: i16 = i16::MAX / (2 * MAX_PIECES as i16 + 1);
/// A weight of this size times a hidden unit still fits 16 bits.
const OUTPUT_LIMIT: i16 = i16::MAX / HIDDEN_ONE;

/// The largest size of an input's weight that survives [`Network::quantise`].
pub const MAX_ROW_WEIGHT: f32 = ROW_LIMIT as f32 / HIDDEN_ONE as f32;
/// The same for an output weight.
pub const MAX_OUTPUT_WEIGHT: f32 = OUTPUT_LIMIT as f32 / OUTPUT_ONE as f32;

/// One cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// The weights, in whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    /// By input.
    rows: Vec<Row>,
    /// By stage: for the side to move, and then for the other.
    outputs: Vec<Row>,
    /// By kind, in centipawns.
    piece_values: Row,
}

/// The part of the network's work that follows the position from move to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulator {
    /// By side.
    sums: [[i16; HIDDEN]; 2],
    /// Gold's less Scarlet's.
    material: i32,
    pub(super) census: Census,
}

/// All that the network sees of a position, for a trainer.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The inputs that are on: for the side to move, and then for the other.
    pub inputs: [Vec<Input>; 2],
    /// By kind, how many more pieces the side to move has than the other.
    pub surplus: [i8; Kind::COUNT],
    /// Below [`STAGES`].
    pub stage: usize,
}

impl View {
    /// Looks at another position, reusing the memory.
    pub fn show(&mut self, position: &Position) {
        let viewers = [position.side_to_move(), !position.side_to_move()];
        let mut situations = [Situation::EMPTY; 2];
        accelerated(
            #[inline(always)]
            || situation::survey(position, &mut situations),
        );
        for (inputs, viewer) in self.inputs.iter_mut().zip(viewers) {
            inputs.clear();
            inputs.extend_from_slice(situations[viewer].inputs());
        }
        self.surplus.fill(0);
        position.for_each_piece(|piece, square| {
            for (inputs, viewer) in self.inputs.iter_mut().zip(viewers) {
                inputs.push(inputs::placement(viewer, piece, square));
            }
            self.surplus[piece.kind as usize] += if piece.side == viewers[0] { 1 } else { -1 };
        });
        self.stage = stage(position.occupied().count());
    }
}

#[inline(always)]
fn stage(pieces: i32) -> usize {
    pieces as usize * STAGES / (2 * MAX_PIECES + 1)
}

impl Network {
    /// Rounds a trainer's weights: a row for each input, then two rows of output weights for each
    /// stage, and last a row that begins with the values of the kinds.
    pub fn quantise(weights: &[[f32; HIDDEN]]) -> Self {
        let rounded = |rows: &[[f32; HIDDEN]], one: f32, limit: i16| -> Vec<Row> {
            let round = |weight: f32| ((weight * one).round() as i16).clamp(-limit, limit);
            rows.iter().map(|row| Row(row.map(round))).collect()
        };
        let (rows, rest) = weights.split_at(INPUTS);
        let (outputs, piece_values) = rest.split_at(2 * STAGES);
        Self {
            rows: rounded(rows, HIDDEN_ONE.into(), ROW_LIMIT),
            outputs: rounded(outputs, OUTPUT_ONE.into(), OUTPUT_LIMIT),
            piece_values: rounded(piece_values, CENTIPAWNS, i16::MAX)[0],
        }
    }

    /// Builds the accumulator of a position from nothing.
    pub fn accumulate(&self, position: &Position) -> Accumulator {
        let mut accumulator = Accumulator { sums: [[0; HIDDEN]; 2], material: 0, census: Census::default() };
        position.for_each_piece(|piece, square| self.record(&mut accumulator, Change::Added, piece, square));
        accumulator
    }

    /// From the accumulator before the move that returned `undo`, makes the one after it.
    pub fn update(&self, before: &Accumulator, undo: &Undo, after: &mut Accumulator) {
        accelerated(
            #[inline(always)]
            || {
                // A local copy can stay in registers.
                let mut accumulator = before.clone();
                undo.for_each_change(
                    #[inline(always)]
                    |change, piece, square| self.record(&mut accumulator, change, piece, square),
                );
                *after = accumulator;
            },
        );
    }

    #[inline(always)]
    fn record(&self, accumulator: &mut Accumulator, change: Change, piece: Piece, square: Square) {
        let step = if change == Change::Added { 1 } else { -1 };
        for viewer in Side::BOTH {
            let Row(row) = &self.rows[usize::from(inputs::placement(viewer, piece, square))];
            for (sum, weight) in accumulator.sums[viewer].iter_mut().zip(row) {
                *sum = sum.wrapping_add(weight.wrapping_mul(step));
            }
        }
        let value = i32::from(self.piece_values.0[piece.kind as usize]);
        accumulator.material += i32::from(step) * piece.side.sign() * value;
        accumulator.census.record(change, piece);
    }

    /// The worth of a position to the side to move, in centipawns.
    pub fn evaluate(&self, position: &Position, accumulator: &Accumulator) -> i32 {
        accelerated(
            #[inline(always)]
            || {
                let mover = position.side_to_move();
                let mut situations = [Situation::EMPTY; 2];
                situation::survey(position, &mut situations);
                let outputs = &self.outputs[2 * stage(accumulator.census.pieces.iter().sum())..][..2];
                let mut sum = 0;
                for (side, output) in [mover, !mover].into_iter().zip(outputs) {
                    sum += i64::from(self.respond(accumulator.sums[side], situations[side].inputs(), output));
                }
                let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
                (sum * CENTIPAWNS as i64 / one) as i32 + mover.sign() * accumulator.material
            },
        )
    }

    /// One side's share of the output.
    #[inline(always)]
    fn respond(&self, mut sums: [i16; HIDDEN], situation: &[Input], Row(output): &Row) -> i32 {
        for &input in situation {
            let Row(row) = &self.rows[usize::from(input)];
            for (sum, &weight) in sums.iter_mut().zip(row) {
                *sum = sum.saturating_add(weight);
            }
        }
        let units = sums.iter().map(|&sum| sum.clamp(0, HIDDEN_ONE));
        units.zip(output).map(|(unit, &weight)| i32::from(unit.wrapping_mul(weight)) * i32::from(unit)).sum()
    }
}
