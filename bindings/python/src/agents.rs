//! Agents, which are named sets of options, and the weights among those options.

use std::path::PathBuf;

use dragonfish::dragonchess::Hybrid;
use dragonfish::game::Evaluator;
use dragonfish::host;
use dragonfish::host::output::{Kind, Output};
use dragonfish::protocol::Setting;
use pyo3::prelude::*;

use crate::convert::refusal;

/// The options of a built-in agent, or of the agent in the file of that name.
#[pyfunction]
pub fn agent(name: &str) -> PyResult<Vec<(String, String)>> {
    let settings = host::agent::load(name).map_err(|error| refusal(format!("agent '{name}': {error}")))?;
    let option = |setting| match setting {
        Setting::Option { name, value } => Some((name, value.unwrap_or_default())),
        Setting::Line(_) => None,
    };
    Ok(settings.into_iter().filter_map(option).collect())
}

/// Writes options as an agent's file. It replaces only another agent, and only once it is whole.
#[pyfunction]
pub fn save_agent(path: PathBuf, options: Vec<(String, String)>) -> PyResult<()> {
    if options.is_empty() {
        return Err(refusal("an agent needs at least one option"));
    }
    let mut text = String::new();
    for (name, value) in options {
        if name.chars().chain(value.chars()).any(char::is_control) {
            return Err(refusal(format!(
                "option {name:?} has a control character, which a line cannot hold"
            )));
        }
        text += &format!("{}\n", Setting::option(&name, value));
    }
    Output::new(path, Kind::Agent).and_then(|output| output.replace(text.as_bytes())).map_err(refusal)
}

/// The name, default, minimum and maximum of each of the 25 weights.
#[pyfunction]
pub fn weights() -> Vec<(&'static str, (i32, i32, i32))> {
    Hybrid::WEIGHTS.iter().map(|weight| (weight.name, (weight.default, weight.min, weight.max))).collect()
}
