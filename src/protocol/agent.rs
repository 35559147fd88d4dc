//! Agents: texts of `setoption` lines, some of which are built in.

use thiserror::Error;

use super::{Command, Setting};

/// The name and text of each built-in agent.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("transfer", include_str!("../../assets/agents/transfer.uci")),
    ("evolved", include_str!("../../assets/agents/evolved.uci")),
    ("gygax", include_str!("../../assets/agents/gygax.uci")),
    ("jackman", include_str!("../../assets/agents/jackman.uci")),
    ("random", include_str!("../../assets/agents/random.uci")),
];

/// A line is no `setoption`. Holds its number and text.
#[derive(Debug, Error)]
#[error("line {0} is not 'setoption name NAME value VALUE': '{1}'")]
pub struct LineError(usize, String);

/// Reads an agent's text as the engine would, passing over blank lines and `#` comments.
pub fn parse(text: &str) -> Result<Vec<Setting>, LineError> {
    let setting = |(index, line): (usize, &str)| match Command::parse(line) {
        Ok(None) => None,
        Ok(Some(Command::SetOption { name, value })) => Some(Ok(Setting::Option { name, value })),
        _ => Some(Err(LineError(index + 1, line.escape_debug().take(100).collect()))),
    };
    // Lines that were copied from a web page may have its unbreakable spaces.
    text.replace('\u{a0}', " ")
        .lines()
        .flat_map(|line| line.split('\r'))
        .enumerate()
        .filter_map(setting)
        .collect()
}
