//! Agents: files of `setoption` lines, some of which are built in.

use std::io;

use thiserror::Error;

use super::text;
use crate::protocol::{Command, Setting};

/// The name and text of each built-in agent.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("transfer", include_str!("../../assets/agents/transfer.uci")),
    ("evolved", include_str!("../../assets/agents/evolved.uci")),
    ("gygax", include_str!("../../assets/agents/gygax.uci")),
    ("jackman", include_str!("../../assets/agents/jackman.uci")),
    ("random", include_str!("../../assets/agents/random.uci")),
];

/// Why an agent could not be loaded.
#[derive(Debug, Error)]
pub enum AgentError {
    /// It is not built in, and no readable file either.
    #[error("cannot read the file: {0}; the built-in agents are {names}", names = built_in_names())]
    Unreadable(#[from] io::Error),
    /// A line is no `setoption`. Holds its number and text.
    #[error("line {0} is not 'setoption name NAME value VALUE': '{1}'")]
    Line(usize, String),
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

/// Reads an agent's text as the engine would, passing over blank lines and `#` comments.
pub fn parse(text: &str) -> Result<Vec<Setting>, AgentError> {
    let setting = |(index, line): (usize, &str)| match Command::parse(line) {
        Ok(None) => None,
        Ok(Some(Command::SetOption { name, value })) => Some(Ok(Setting::Option { name, value })),
        _ => Some(Err(AgentError::Line(index + 1, line.escape_debug().take(100).collect()))),
    };
    text.lines().flat_map(|line| line.split('\r')).enumerate().filter_map(setting).collect()
}
