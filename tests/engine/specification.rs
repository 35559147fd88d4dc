//! `protocol.md` says what the engine does.

use dragonfish::protocol::{OptionDeclaration, Reply};
use dragonfish::search::parameters::TUNABLE;

use crate::process::Engine;

const SPECIFICATION: &str = include_str!("../../protocol.md");

/// Whether `line` is `pattern`, in which `…` stands for any text.
fn matches(pattern: &str, line: &str) -> bool {
    let Some((before, after)) = pattern.split_once('…') else { return pattern == line };
    line.strip_prefix(before).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|skip| rest.get(skip..)).any(|end| matches(after, end))
    })
}

fn run_dialogue(dialogue: &str) {
    let mut engine = Engine::start();
    let mut may_skip = false;
    for step in dialogue.lines() {
        match step.split_at(2) {
            ("> ", command) => engine.send(command),
            ("< ", "…") => may_skip = true,
            ("< ", pattern) => loop {
                let line = engine.line().unwrap_or_else(|| panic!("'{pattern}' never came"));
                if matches(pattern, &line) {
                    may_skip = false;
                    break;
                }
                assert!(may_skip && !line.starts_with("bestmove"), "expected '{pattern}', got '{line}'");
            },
            _ => panic!("'{step}' is neither a command nor a reply"),
        }
    }
    let rest = engine.finish();
    assert!(may_skip || rest.is_empty(), "{rest:#?} follows\n{dialogue}");
}

#[test]
fn every_example_runs_as_written() {
    let dialogues: Vec<_> = SPECIFICATION.split("```uci\n").skip(1).collect();
    assert!(dialogues.len() >= 8);
    dialogues.iter().for_each(|text| run_dialogue(text.split_once("```").unwrap().0));
}

#[test]
fn the_option_table_is_the_engines() {
    let section = SPECIFICATION.split("\n## ").find(|section| section.starts_with("Options\n")).unwrap();
    let documented: Vec<_> = section
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|row| {
            let row = row.replace('`', "").replace('−', "-");
            let [_, name, kind, default, range, ..] = row.split('|').map(str::trim).collect::<Vec<_>>()[..]
            else {
                panic!("'{row}' lacks a column");
            };
            let details = match kind {
                "button" => String::new(),
                "spin" => format!(" default {default} min {}", range.replace(" to ", " max ")),
                "combo" => format!(" default {default} var {}", range.replace(", ", " var ")),
                _ => format!(" default {default}"),
            };
            format!("option name {name} type {kind}{details}")
        })
        .collect();

    let published =
        |option: &OptionDeclaration| TUNABLE.iter().all(|tunable| tunable.name != option.get_name());
    let mut declared = Engine::start().ask("uci");
    declared.retain(|line| matches!(Reply::parse(line), Some(Reply::Option(option)) if published(&option)));
    assert_eq!(documented, declared);
}

#[test]
fn every_command_in_the_help_is_specified() {
    let help = Engine::start().ask("help");
    let commands = help.iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<_> = commands.filter(|command| !command.is_empty()).collect();
    assert!(commands.len() >= 14);
    for command in commands {
        assert!(SPECIFICATION.contains(&format!("`{command}")), "{command}");
    }
}
