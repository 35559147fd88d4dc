//! cutechess's list of engines, from which `conf=` picks one.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use thiserror::Error;

use crate::arena::player::{Limits, Player};
use crate::host::process::Launch;
use crate::host::text;
use crate::protocol::Setting;

const PATH: &str = "engines.json";

#[derive(Debug, Error)]
pub enum ListError {
    #[error("cannot read ./{PATH}: {0}")]
    Io(#[from] io::Error),
    #[error("./{PATH}: {0}")]
    Json(#[from] serde_json::Error),
    #[error("./{PATH} has no engine of this name, only {0:?}")]
    Absent(Vec<String>),
    #[error("./{PATH}: its command is empty")]
    NoCommand,
    #[error("./{PATH}: {0} is not supported")]
    Unsupported(String),
    #[error("./{PATH}: option '{0}' has no value; give it one, or remove it")]
    Valueless(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    command: PathBuf,
    protocol: Option<String>,
    working_directory: Option<PathBuf>,
    stderr_file: Option<PathBuf>,
    #[serde(default)]
    init_strings: Vec<String>,
    #[serde(default)]
    options: Vec<StoredOption>,
    #[serde(default)]
    ponder: bool,
    restart: Option<String>,
    #[serde(default)]
    whitepov: bool,
}

/// cutechess also stores the declaration, which the engine will give again.
#[derive(Deserialize)]
struct StoredOption {
    name: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    #[serde(default)]
    value: Value,
}

/// The engine of this name, without limits.
pub fn load(name: &str) -> Result<Player, ListError> {
    let list: Vec<Value> = serde_json::from_str(&text::read(Path::new(PATH))?)?;
    let names = || list.iter().filter_map(|entry| entry["name"].as_str().map(String::from)).collect();
    let entry = list.iter().find(|entry| entry["name"] == name).ok_or_else(|| ListError::Absent(names()))?;
    let entry = Entry::deserialize(entry)?;
    if entry.command.as_os_str().is_empty() {
        return Err(ListError::NoCommand);
    }
    if let Some(protocol) = entry.protocol.filter(|protocol| protocol != "uci") {
        return Err(ListError::Unsupported(format!("the protocol '{protocol}'")));
    }
    if entry.whitepov {
        return Err(ListError::Unsupported("whitepov".into()));
    }
    let given = |path: Option<PathBuf>| path.filter(|path| !path.as_os_str().is_empty());
    let (directory, stderr) = (given(entry.working_directory), given(entry.stderr_file));
    let lines = entry.init_strings.iter().flat_map(|text| text.lines()).map(Setting::from_line);
    let options = entry.options.into_iter().filter_map(|StoredOption { name, kind, value }| match value {
        Value::Null if kind.as_deref() == Some("button") => None,
        Value::Null => Some(Err(ListError::Valueless(name))),
        Value::String(text) => Some(Ok(Setting::option(name, text))),
        other => Some(Ok(Setting::option(name, other))),
    });
    let launch = Launch { directory, stderr, ..Launch::new(entry.command) };
    Ok(Player {
        settings: lines.map(Ok).chain(options).collect::<Result<_, _>>()?,
        ponder: entry.ponder,
        restart: entry.restart.as_deref() == Some("on"),
        ..Player::new(name.replace(char::is_control, " "), launch, Limits::default())
    })
}
