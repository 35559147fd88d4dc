//! A position as a trainer needs it.

use super::situation::{self, Sheet};
use super::{Input, inputs, stage};
use crate::dragonchess::{Kind, Position};
use crate::game::Game;

/// All that the network sees of a position.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The inputs that are on: for the side to move, and then for the other.
    pub inputs: [Vec<Input>; 2],
    /// By kind, how many more pieces the side to move has than the other.
    pub surplus: [i8; Kind::COUNT],
    /// Below [`STAGES`](super::STAGES).
    pub stage: usize,
}

impl View {
    /// Looks at another position, reusing the memory.
    pub fn show(&mut self, position: &Position) {
        let viewers = [position.side_to_move(), !position.side_to_move()];
        let sheets = [Sheet::blank(), Sheet::blank()];
        let mut situations = sheets.each_ref().map(Sheet::list);
        with_widest!(S => situation::survey::<S, _>(position, &mut situations));
        for (inputs, viewer) in self.inputs.iter_mut().zip(viewers) {
            inputs.clear();
            inputs.extend(situations[viewer].inputs());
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
