//! The weights that a training starts from.

use std::collections::HashMap;

use rand::RngExt;

use crate::dragonchess::network::{BIAS, CENTIPAWNS, NEURONS, Part, Shape, UNITS, Weights, likenesses};
use crate::dragonchess::{Kind, transferred_value};

/// Weights of at least this shape that judge much as `earlier` does, if there is an earlier network.
/// The units and neurons that it did not use are ready to learn.
pub fn weights(shape: Shape, earlier: Option<Weights>, random: &mut impl RngExt) -> Weights {
    // A unit counts for one side as against the other: faintly, beside those that have learnt.
    let size = if earlier.is_some() { 0.02 } else { 0.2 };
    let signed = |place: usize| if place.is_multiple_of(2) { size } else { -size };
    let mut weights = earlier.unwrap_or_else(transferred_values);
    let is_unused =
        |&unit: &usize| weights.rows[..Part::Outputs.rows().end].iter().all(|row| row[unit] == 0.0);
    let new_units: Vec<_> = (0..UNITS).filter(is_unused).collect();

    // A stored weight is a whole number of steps. If like inputs moved on from there together, they would
    // all be rounded the same way again, and their errors would add up.
    for part in [Part::Placements, Part::Facts] {
        let blur = 0.49 / part.one();
        let stored = weights.rows[part.rows()].as_flattened_mut();
        stored.iter_mut().for_each(|weight| *weight += random.random_range(-blur..blur));
    }

    // Like inputs start alike, and every unit in the middle of its range.
    let likenesses = likenesses();
    let mut groups = HashMap::new();
    groups.insert(likenesses[BIAS][0], [0.4; UNITS]);
    for (input, own) in likenesses.iter().enumerate() {
        for &likeness in own {
            let noise = || [(); UNITS].map(|()| random.random_range(-0.01..0.01));
            let shared = groups.entry(likeness).or_insert_with(noise);
            new_units.iter().for_each(|&unit| weights.rows[input][unit] += shared[unit]);
        }
    }
    for (place, row) in weights.rows[Part::Outputs.rows()].iter_mut().enumerate() {
        new_units.iter().for_each(|&unit| row[unit] = signed(place + unit));
    }

    if shape > weights.shape {
        weights.shape = shape;
        weights.rows.resize(shape.rows(), [0.0; UNITS]);
        weights.rows[Part::Layer.rows()].as_flattened_mut().fill_with(|| random.random_range(-0.2..0.2));
        for (biases, outputs) in Part::LayerBiases.rows().zip(Part::LayerOutputs.rows()) {
            weights.rows[biases][..NEURONS].fill(0.3);
            (0..NEURONS).for_each(|neuron| weights.rows[outputs][neuron] = signed(neuron));
        }
    }
    weights
}

/// A network that knows only the values that the paper gives the pieces.
fn transferred_values() -> Weights {
    let mut weights = Weights::zero(Shape::OneLayer);
    for kind in Kind::ALL {
        weights.rows[Part::PieceValues.rows().start][kind as usize] =
            transferred_value(kind) as f32 / CENTIPAWNS;
    }
    weights
}
