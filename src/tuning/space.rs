//! All the parameters together: from a point of CMA-ES to a player.

use std::sync::Arc;

use super::parameter::Parameter;
use super::weights::Normalizer;
use crate::arena::player::Player;
use crate::protocol::Setting;

/// The players among which a run searches.
#[derive(Clone, Debug)]
pub struct Space {
    /// The engine, with the settings that stay fixed.
    engine: Player,
    pub parameters: Vec<Parameter>,
    normalizer: Option<Normalizer>,
}

impl Space {
    pub fn new(mut engine: Player, parameters: Vec<Parameter>, normalize: bool) -> Self {
        engine.settings.retain(|setting| match setting {
            Setting::Option { name, .. } => {
                !parameters.iter().any(|tuned| tuned.name.eq_ignore_ascii_case(name))
            }
            Setting::Line(_) => true,
        });
        let normalizer = Normalizer::of(&parameters).filter(|_| normalize);
        Self { engine, parameters, normalizer }
    }

    /// The engine with the settings that stay fixed.
    pub fn engine(&self) -> &Player {
        &self.engine
    }

    pub fn is_normalized(&self) -> bool {
        self.normalizer.is_some()
    }

    /// The values that the engine is sent for a point.
    pub fn values(&self, point: &[f64]) -> Vec<f64> {
        let parameters = || self.parameters.iter();
        let mut values: Vec<f64> = parameters().zip(point).map(|(each, &at)| each.value(at)).collect();
        if let Some(normalizer) = &self.normalizer {
            normalizer.apply(&mut values);
        }
        parameters().zip(values).map(|(each, value)| each.admit(value)).collect()
    }

    /// The engine with these values.
    pub fn player(&self, name: &str, values: &[f64]) -> Arc<Player> {
        let mut player = Player { name: name.to_owned(), ..self.engine.clone() };
        let tuned = self.parameters.iter().zip(values);
        player.settings.extend(tuned.map(|(parameter, value)| Setting::option(&parameter.name, value)));
        Arc::new(player)
    }

    /// The engine as it was before the run, not normalised.
    pub fn start(&self) -> Arc<Player> {
        let values: Vec<f64> = self.parameters.iter().map(|parameter| parameter.start).collect();
        self.player("start", &values)
    }
}
