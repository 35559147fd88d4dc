//! What the tuner knows about Dragonfish's 25 weights. Stored runs rely on the normalisation.

use super::parameter::{Parameter, Scale};
use crate::arena::adjudication::{Adjudication, ResignRule};
use crate::arena::player::Player;
use crate::chaos;
use crate::dragonchess::{Classical, Kind, Position, transferred_value};
use crate::game::{Basis, Evaluator, Game, Side, Variant};
use crate::protocol::Setting;

/// The game that they judge.
pub const VARIANT: Variant = Position::VARIANTS[0];
/// The agent from which the weights start.
pub const START: &str = "transfer";
/// The agents that join it as opponents.
pub const BASELINES: [&str; 2] = ["gygax", "jackman"];

/// Ends lost and endless games early. It is fair because normalised scores share one scale.
pub const ADJUDICATION: Adjudication = Adjudication {
    resign: Some(ResignRule { moves: 3, score: 200, two_sided: true }),
    draw: None,
    max_moves: Some(150),
    counts_as_fastchess: false,
};

/// What a side's pieces are worth at the start, in centipawns, after normalising.
const ARMY_WORTH: f64 = 11_300.0;
/// The place of `WeightMaterial`, which follows a weight for each kind but the King.
const MATERIAL: usize = Kind::COUNT - 1;

/// The switch between the network and the weights.
pub const NETWORK: &str = "Use NNUE";

/// Why a weight would have no effect on the games of a Dragonfish, if it would have none.
///
/// `engine` has the settings that stay fixed, and none for an option that is tuned.
pub fn idleness(name: &str, engine: &Player, variant: Variant) -> Option<&'static str> {
    let place = names().position(|weight| weight == name);
    let is_of_chess = chaos::Evaluation::WEIGHTS.iter().any(|weight| weight.name == name);
    let mut at_default = engine.clone();
    at_default.settings.extend(place.map(|place| Setting::option(name, Classical::WEIGHTS[place].default)));
    let is_worthless =
        engine.value_of(Classical::WEIGHTS[MATERIAL].name).is_some_and(|value| value.parse() == Ok(0.0));
    match place {
        None if !is_of_chess => None,
        _ if place.is_some() != (variant == VARIANT) => {
            Some("it belongs to another game; choose that with -variant")
        }
        _ if engine.moves_at_random() => Some("at Skill Level 0 the engine moves at random"),
        Some(_) if at_default.basis(variant) == Basis::Network => {
            Some("with Use NNUE set to true, the network plays while the weights are at their defaults")
        }
        Some(..MATERIAL) if is_worthless => Some("WeightMaterial is 0"),
        _ => None,
    }
}

/// The names of the options.
pub fn names() -> impl Iterator<Item = &'static str> {
    Classical::WEIGHTS.iter().map(|weight| weight.name)
}

/// The scale and step for a weight. Some pieces are worth thrice their counterparts in chess, and
/// none less than nothing, while a term may turn out useless or harmful.
pub fn advice(name: &str, start: f64) -> Option<(Scale, f64)> {
    Some(match names().position(|weight| weight == name)? {
        ..MATERIAL if start > 0.0 => (Scale::Log, 0.4),
        MATERIAL if start > 0.0 => (Scale::Log, 0.25),
        _ => (Scale::Linear, 48.0),
    })
}

/// Removes the two scales that leave the order of positions as it is, but not the search's margins.
#[derive(Clone, Debug)]
pub struct Normalizer {
    /// For each weight, its place among the parameters.
    places: Vec<usize>,
}

impl Normalizer {
    /// There is one if every weight is among the parameters.
    pub fn of(parameters: &[Parameter]) -> Option<Self> {
        let place = |name| parameters.iter().position(|parameter| parameter.name == name);
        Some(Self { places: names().map(place).collect::<Option<_>>()? })
    }

    /// Makes `WeightMaterial` 100 and an army worth [`ARMY_WORTH`], unless it is worth nothing.
    pub fn apply(&self, values: &mut [f64]) {
        let (pieces, terms) = self.places.split_at(MATERIAL);
        let material = values[terms[0]] / 100.0;
        let worth = |kind: Kind| {
            let weight = pieces.get(kind as usize).map_or(0.0, |&place| values[place] / 100.0);
            material * weight * f64::from(transferred_value(kind))
        };
        let start = Position::start();
        let army = start.pieces().filter(|(piece, _)| piece.side == Side::White);
        let total: f64 = army.map(|(piece, _)| worth(piece.kind)).sum();
        if total > 0.0 {
            let factor = ARMY_WORTH / total;
            pieces.iter().for_each(|&place| values[place] *= factor * material);
            terms.iter().for_each(|&place| values[place] *= factor);
            values[terms[0]] = 100.0;
        }
    }
}
