//! The words of `-engine` and `-each`.

use std::path::Path;
use std::time::Duration;

use super::engines_json;
use super::words::{UsageError, Word};
use crate::arena::clock::{TimeControl, parse_seconds};
use crate::arena::player::{Limits, Player};
use crate::host::agent;
use crate::host::output::{Kind, Output};
use crate::host::own_engine;
use crate::host::process::Launch;
use crate::protocol::Setting;

/// Builds a player from the words of `-each` and its own, of which the later prevail.
///
/// Whatever their order, `conf=` is applied first, then agents, then single options and lines.
pub fn player(words: &[Word<'_>]) -> Result<Player, UsageError> {
    let with_key = |key| words.iter().filter(move |word| word.key == key);
    let mut player = match with_key("conf").next_back() {
        Some(word) => engines_json::load(word.line()?).map_err(|error| word.error(error))?,
        None => Player::new("", Launch::default(), Limits::default()),
    };
    for word in with_key("agent") {
        player.settings.extend(agent::load(word.line()?).map_err(|error| word.error(error))?);
        player.name = Path::new(word.value).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    }
    words.iter().try_for_each(|word| apply(word, &mut player))?;
    if player.launch.program.as_os_str().is_empty() {
        let lost = |error| UsageError(format!("cannot find the engine beside this program: {error}"));
        player.launch.program = own_engine().map_err(lost)?;
    }
    if let Some(log) = &player.launch.stderr {
        Output::new(log, Kind::Log).map_err(|error| UsageError(error.to_string()))?;
    }
    let command = player.launch.program.to_string_lossy();
    if command.contains(' ') && player.launch.file().is_none() {
        return Err(UsageError(format!(
            "there is no program '{command}'; a command is not split at its spaces, so name the program \
             alone and give each argument with arg="
        )));
    }
    Ok(player)
}

fn apply(word: &Word<'_>, player: &mut Player) -> Result<(), UsageError> {
    let Player { launch, limits, settings, .. } = player;
    let seconds = || {
        let time = parse_seconds(word.value).filter(|time| time.as_millis() > 0);
        time.ok_or_else(|| word.error("expected seconds, 0.001 or more"))
    };
    match word.key {
        "conf" | "agent" => {}
        "name" => player.name = word.line()?.into(),
        "cmd" => launch.program = word.line()?.into(),
        "arg" => launch.arguments.push(word.value.into()),
        "args" => launch.arguments.extend(word.value.split_ascii_whitespace().map(String::from)),
        "dir" => launch.directory = Some(word.line()?.into()),
        "stderr" => launch.stderr = Some(word.line()?.into()),
        "proto" => word.choice(&[("uci", ())])?,
        "restart" => player.restart = word.choice(&[("auto", false), ("off", false), ("on", true)])?,
        "ponder" => player.ponder = word.switch()?,
        "initstr" => settings.extend(word.value.replace("\\n", "\n").lines().map(Setting::from_line)),
        "tc" => limits.control = word.value.parse().map_err(|error| word.error(error))?,
        "st" => limits.control = TimeControl::PerMove(seconds()?),
        "timemargin" => limits.margin = Duration::from_millis(word.number(0..=u32::MAX)?.into()),
        "timeout" => limits.timeout = Some(seconds()?),
        "nodes" => limits.nodes = Some(word.number(1..=i64::MAX as u64)?),
        "depth" | "plies" => limits.depth = Some(word.number(1..=1000)?),
        key => {
            let name = key.strip_prefix("option.").ok_or_else(|| {
                word.error(
                    "this key is not supported; a program is cmd=PATH, and an option option.NAME=VALUE",
                )
            })?;
            let value = (word.key != word.text).then(|| word.value.to_owned());
            settings.push(Setting::Option { name: name.to_owned(), value });
        }
    }
    Ok(())
}
