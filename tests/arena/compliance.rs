//! `compliance`, against our engine and against copies of it whose lines are tampered with.

use std::process::Command;

use crate::support::{ENGINE, MOCK, RUNNER};

struct Verdicts {
    status: Option<i32>,
    text: String,
}

impl Verdicts {
    fn of(engine: &[&str]) -> Self {
        let output = Command::new(RUNNER).arg("compliance").args(engine).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Self { status: output.status.code(), text }
    }

    /// Our engine behind a relay with these statements.
    fn of_mock(statements: &[&str]) -> Self {
        Self::of(&[&[MOCK, "relay", ENGINE], statements].concat())
    }

    /// Asserts the exit status, and which checks fail and which warn.
    fn assert(&self, status: i32, failures: &str, warnings: &str) {
        let names = |verdict| {
            let lines = self.text.lines().filter_map(|line| line.strip_prefix(verdict));
            lines.filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>().join(" ")
        };
        let found = (self.status, names("FAIL"), names("warn"));
        assert_eq!(found, (Some(status), failures.to_owned(), warnings.to_owned()), "{}", self.text);
    }
}

#[test]
fn our_engine_passes_every_check_that_the_protocol_lists() {
    let verdicts = Verdicts::of(&[ENGINE, "--variant", "dragonchess"]);
    verdicts.assert(0, "", "");
    assert!(verdicts.text.ends_with("Passed 20 of 20 checks\n"));
    for name in verdicts.text.lines().filter_map(|line| line.strip_prefix("ok")?.split_whitespace().next()) {
        assert!(include_str!("../../protocol.md").contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn wrong_replies_fail_their_checks() {
    let faults = [
        "<id author*=>",
        "<name Hash*=>name Hash type spin default 16 min 1",
        "< pv *=>",
        "<score mate 1 =>score mate 2 ",
        "<depth 0 score cp 0=>depth 0 score cp 1",
        "<info string error*=>",
        "status=3",
    ];
    let verdicts = Verdicts::of_mock(&faults);
    let failures = "handshake options info mate-score game-over bad-position bad-option quit end-of-input";
    verdicts.assert(1, failures, "");
    assert!(verdicts.text.contains("should be 'mate 1'") && verdicts.text.contains("score mate 2"));
}

#[test]
fn misread_commands_fail_their_checks() {
    let faults = [
        ">position fen*=>position startpos",
        ">go depth 2=>go depth 3",
        ">movetime 100=>movetime 2100",
        "> searchmoves*=>",
        ">go infinite=>go depth 1",
        ">go ponder*=>go depth 1",
        ">\tstartpos*=>startpos",
    ];
    Verdicts::of_mock(&faults).assert(1, "fen limits time searchmoves infinite ponder untidy", "perft");
}

#[test]
fn an_engine_that_loses_the_moves_of_long_games_fails() {
    let verdicts = Verdicts::of_mock(&[&format!("> moves {}*=>", "?".repeat(300))]);
    assert!(["moves", "queue"].iter().all(|name| verdicts.text.contains(&format!("FAIL  {name}"))));
    assert!(verdicts.text.contains("ok    fen") && verdicts.text.contains("is illegal"), "{}", verdicts.text);
}

#[test]
fn optional_checks_only_warn() {
    Verdicts::of_mock(&["<option name UCI_Variant*=>", "<Nodes searched: =>Nodes searched: 1"]).assert(
        0,
        "",
        "variant perft",
    );
}

#[test]
fn a_program_that_is_no_engine_fails_once() {
    for script in ["start => exit 0", "uci => say $line", "start => forever repeat 100 y"] {
        let verdicts = Verdicts::of(&[MOCK, script]);
        verdicts.assert(1, "handshake", "");
        assert!(verdicts.text.contains("Passed 0 of 20"));
    }
}

#[test]
fn a_missing_engine_is_an_error() {
    assert!(Verdicts::of(&["./no-such-engine"]).text.contains("cannot start './no-such-engine'"));
    assert_eq!(Verdicts::of(&[]).status, Some(2));
}
