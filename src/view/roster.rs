//! The engines and agents that a host offers, as the page is told of them.

use serde_json::{Map, Value, json};

use super::layouts;
use crate::engine::{self, Engine, OptionDeclaration};
use crate::protocol::{Setting, agent};

/// What a host has for its page.
#[derive(Debug)]
pub struct Offer {
    pub(crate) variant: Option<&'static str>,
    pub(crate) engines: Vec<Value>,
    pub(crate) agents: Vec<Value>,
}

impl Offer {
    /// Our engine on one thread, and the built-in agents: what a [`Seat`](super::Seat) can play with.
    pub fn built_in() -> Self {
        let options: Vec<_> =
            Engine::default().options().filter(|option| option.get_name() != "Threads").collect();
        let agents = agent::BUILT_IN
            .iter()
            .filter_map(|(name, text)| Some(describe_agent(name, &agent::parse(text).ok()?)));
        Self {
            variant: None,
            engines: vec![describe_engine(engine::NAME, &options)],
            agents: agents.collect(),
        }
    }
}

pub fn describe_engine(name: &str, options: &[OptionDeclaration]) -> Value {
    let options: Value = options.iter().filter_map(control).collect();
    json!({ "name": name, "own": name.starts_with(engine::NAME), "options": options })
}

/// Describes an option that the page may set. It may set no text, since that could name a file.
pub fn control(option: &OptionDeclaration) -> Option<Value> {
    match option {
        OptionDeclaration::Spin { name, default: Some(default), min: Some(min), max: Some(max) } => {
            Some(json!({ "name": name, "default": default, "min": min, "max": max }))
        }
        OptionDeclaration::Check { name, default: Some(default) } => {
            Some(json!({ "name": name, "default": default, "min": 0, "max": 1 }))
        }
        _ => None,
    }
}

/// An agent bears on the games whose weights it sets, or on all if it sets none.
pub fn describe_agent(name: &str, settings: &[Setting]) -> Value {
    let values = values(settings);
    let weighs = |prefix| values.keys().any(|name| name.starts_with(prefix));
    let is_general = !layouts().iter().any(|layout| weighs(layout.weights.prefix));
    let games = layouts().into_iter().filter(|layout| is_general || weighs(layout.weights.prefix));
    json!({ "name": name, "families": games.map(|layout| layout.family).collect::<Value>(), "values": values })
}

/// The value that an agent leaves each option with.
pub fn values(settings: &[Setting]) -> Map<String, Value> {
    let value = |setting: &Setting| match setting {
        Setting::Option { name, value: Some(value) } => Some((name.clone(), value.as_str().into())),
        _ => None,
    };
    settings.iter().filter_map(value).collect()
}
