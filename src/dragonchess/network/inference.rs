//! From a position to its score: the accumulator, and the pass through the layers.

use std::array;

use super::inputs::{self, INPUTS, Input};
use super::situation::{self, Notes, Sheet};
use super::weights::{LAYER_ONE, OUTPUT_ONE, UNIT_ONE};
use super::{CENTIPAWNS, LINES, NEURONS, Network, Part, Row, Shape, stage};
use crate::cpu::lanes::{Lanes, Line};
use crate::dragonchess::eval::Census;
use crate::dragonchess::squares::Squares;
use crate::dragonchess::{Change, Piece, Position, Square, Undo};
use crate::game::{Game, Side};

/// The part of the network's work that follows the position from move to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulator {
    /// By side.
    sums: [Row; 2],
    /// Gold's less Scarlet's.
    material: i32,
    pub(in crate::dragonchess) census: Census,
}

impl Network {
    /// Builds the accumulator of a position from nothing.
    pub fn accumulate(&self, position: &Position) -> Accumulator {
        let sums = [[Line::ZERO; LINES]; 2];
        let mut accumulator = Accumulator { sums, material: 0, census: Census::default() };
        with_widest!(_S, L => {
            let mut draft = Draft::<L>::of(self, &accumulator);
            position.for_each_piece(
                #[inline(always)]
                |piece, square| draft.record(&mut accumulator, Change::Added, piece, square),
            );
            draft.save(&mut accumulator);
        });
        accumulator
    }

    /// From the accumulator before the move that returned `undo`, makes the one after it.
    pub fn update(&self, before: &Accumulator, undo: &Undo, after: &mut Accumulator) {
        with_widest!(_S, L => {
            let mut draft = Draft::<L>::of(self, before);
            (after.material, after.census) = (before.material, before.census.clone());
            undo.for_each_change(
                #[inline(always)]
                |change, piece, square| draft.record(after, change, piece, square),
            );
            draft.save(after);
        });
    }

    /// The worth of a position to the side to move, in centipawns.
    pub fn evaluate(&self, position: &Position, accumulator: &Accumulator) -> i32 {
        self.evaluate_turns(position, accumulator)[position.side_to_move()]
    }

    /// By side, the worth that the position would have to it if it were to move. Only the last step
    /// depends on whose turn it is.
    pub fn evaluate_turns(&self, position: &Position, accumulator: &Accumulator) -> [i32; 2] {
        with_widest!(S, L => {
            let [white, black] = self.first_layers::<S, L>(position, accumulator);
            let (white, black) = (white.units(), black.units());
            let stage = stage(accumulator.census.pieces.iter().sum());
            [
                self.output([white, black], stage) + accumulator.material,
                self.output([black, white], stage) - accumulator.material,
            ]
        })
    }

    /// From the units of the side to move, and those of the other.
    #[inline(always)]
    fn output<L: Lanes>(&self, units: [[L; LINES]; 2], stage: usize) -> i32 {
        let outputs = &self.rows(Part::Outputs)[2 * stage..][..2];
        let mut sum = 0;
        for (units, weights) in units.iter().zip(outputs) {
            // A unit times its weight fits 16 bits, as its square would not.
            sum += i64::from(L::dot(&combine(*units, weights, L::wrapping_mul), units));
        }
        if self.shape == Shape::TwoLayers {
            sum += i64::from(self.second_layer(&units, stage)) * i64::from(UNIT_ONE);
        }
        (sum * CENTIPAWNS as i64 / (i64::from(UNIT_ONE).pow(2) * i64::from(OUTPUT_ONE))) as i32
    }

    /// The accumulator's sums, with those of the position's other inputs added.
    #[inline(always)]
    fn first_layers<S: Squares, L: Lanes>(
        &self,
        position: &Position,
        accumulator: &Accumulator,
    ) -> [FirstLayer<'_, L>; 2] {
        if S::IS_ONE_REGISTER {
            let mut layers = Draft::of(self, accumulator).layers;
            situation::survey::<S, _>(position, &mut layers);
            return layers;
        }
        // The survey needs all the narrow registers for itself, so the sums wait until it is done.
        let sheets = [Sheet::blank(), Sheet::blank()];
        let mut lists = [sheets[0].list(), sheets[1].list()];
        situation::survey::<S, _>(position, &mut lists);
        let mut layers = Draft::of(self, accumulator).layers;
        for side in Side::BOTH {
            lists[side].inputs().for_each(
                #[inline(always)]
                |input| layers[side].push(input),
            );
        }
        layers
    }

    /// The neurons' share of the output, in which `UNIT_ONE * OUTPUT_ONE` stands for 1.
    #[inline(always)]
    fn second_layer<L: Lanes>(&self, units: &[[L; LINES]; 2], stage: usize) -> i32 {
        let [biases, outputs] =
            [Part::LayerBiases, Part::LayerOutputs].map(|part| &self.rows(part)[stage][0].0);
        let layer = self.rows(Part::Layer).as_chunks::<2>().0;
        let mut sum = 0;
        for neuron in 0..NEURONS {
            let weighted = [0, 1].map(
                #[inline(always)]
                |side| combine(units[side], &layer[neuron][side], L::wrapping_mul),
            );
            let level =
                L::dot(weighted.as_flattened(), units.as_flattened()) / i32::from(UNIT_ONE * LAYER_ONE);
            sum += (level + i32::from(biases[neuron])).clamp(0, UNIT_ONE.into()) * i32::from(outputs[neuron]);
        }
        sum
    }

    #[inline(always)]
    fn rows(&self, part: Part) -> &[Row] {
        &self.rows[part.rows()]
    }
}

#[inline(always)]
fn combine<L: Lanes>(sums: [L; LINES], row: &Row, by: impl Fn(L, L) -> L) -> [L; LINES] {
    array::from_fn(
        #[inline(always)]
        |line| by(sums[line], L::load(&row[line])),
    )
}

/// One side's sums, in registers.
#[derive(Clone)]
struct FirstLayer<'a, L> {
    rows: &'a [Row; INPUTS],
    sums: [L; LINES],
}

impl<L: Lanes> FirstLayer<'_, L> {
    #[inline(always)]
    fn units(&self) -> [L; LINES] {
        let positive = combine(self.sums, &[Line::ZERO; LINES], L::max);
        combine(positive, &[Line([UNIT_ONE; Line::LENGTH]); LINES], L::min)
    }
}

impl<L: Lanes> Notes for FirstLayer<'_, L> {
    #[inline(always)]
    fn push(&mut self, input: Input) {
        self.sums = combine(self.sums, &self.rows[usize::from(input)], L::saturating_add);
    }
}

/// The sums of an accumulator while they are worked on.
struct Draft<'a, L> {
    layers: [FirstLayer<'a, L>; 2],
    piece_values: &'a Line,
}

impl<'a, L: Lanes> Draft<'a, L> {
    #[inline(always)]
    fn of(network: &'a Network, accumulator: &Accumulator) -> Self {
        let rows = network.rows.first_chunk().expect("each input has a row");
        let layer = |side: Side| FirstLayer {
            rows,
            sums: array::from_fn(|line| L::load(&accumulator.sums[side][line])),
        };
        Self {
            layers: [layer(Side::White), layer(Side::Black)],
            piece_values: &network.rows(Part::PieceValues)[0][0],
        }
    }

    /// Changes the sums here, and all else in `accumulator`.
    #[inline(always)]
    fn record(&mut self, accumulator: &mut Accumulator, change: Change, piece: Piece, square: Square) {
        for viewer in Side::BOTH {
            let FirstLayer { rows, sums } = &mut self.layers[viewer];
            let row = &rows[usize::from(inputs::placement(viewer, piece, square))];
            *sums = match change {
                Change::Added => combine(*sums, row, L::wrapping_add),
                Change::Removed => combine(*sums, row, L::wrapping_sub),
            };
        }
        let step = if change == Change::Added { 1 } else { -1 };
        accumulator.material +=
            step * piece.side.sign() * i32::from(self.piece_values.0[piece.kind as usize]);
        accumulator.census.record(change, piece);
    }

    #[inline(always)]
    fn save(self, accumulator: &mut Accumulator) {
        for side in Side::BOTH {
            for line in 0..LINES {
                accumulator.sums[side][line] = self.layers[side].sums[line].store();
            }
        }
    }
}
