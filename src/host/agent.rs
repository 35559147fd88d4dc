//! Finds an agent by its name or its path.

use std::io;

use thiserror::Error;

use super::text;
use crate::protocol::Setting;
pub use crate::protocol::agent::BUILT_IN;
use crate::protocol::agent::{self, LineError};

/// Why an agent could not be loaded.
#[derive(Debug, Error)]
pub enum AgentError {
    /// It is not built in, and no readable file either.
    #[error("cannot read the file: {0}; the built-in agents are {names}", names = built_in_names())]
    Unreadable(#[from] io::Error),
    /// A line is no `setoption`.
    #[error(transparent)]
    Line(#[from] LineError),
    /// The file would leave the engine at its defaults, under the agent's name.
    #[error("the file sets no option")]
    Empty,
}

fn built_in_names() -> String {
    BUILT_IN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

/// The settings of a built-in agent, or else of the file of that name.
pub fn load(name_or_path: &str) -> Result<Vec<Setting>, AgentError> {
    match BUILT_IN.iter().find(|(name, _)| *name == name_or_path) {
        Some((_, text)) => parse(text),
        None => Some(parse(&text::read(name_or_path.as_ref())?)?)
            .filter(|settings| !settings.is_empty())
            .ok_or(AgentError::Empty),
    }
}

/// The settings of an agent's text.
pub fn parse(text: &str) -> Result<Vec<Setting>, AgentError> {
    Ok(agent::parse(text)?)
}
