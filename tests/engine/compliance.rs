//! `compliance`, against our engine and against copies of it whose lines are tampered with.

use std::process::Command;

use crate::process::ENGINE;

const RUNNER: &str = env!("CARGO_BIN_EXE_dragonfish-match");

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

    /// Our engine with a `sed` script on each of its pipes, and a given exit status.
    fn of_mock(on_input: &[&str], on_output: &[&str], status: &str) -> Self {
        let pipeline = r#"sed -u -e "$1" -e '/^quit/q' | "$0" | sed -u -e "$2"; exit "$3""#;
        Self::of(&["sh", "-c", pipeline, ENGINE, &on_input.join(";"), &on_output.join(";"), status])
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
        "/^id author/d",
        "/name Hash/s/ max.*//",
        "s/ pv .*//",
        "s/score mate 1 /score mate 2 /",
        "s/depth 0 score cp 0/depth 0 score cp 1/",
        "/^info string error/d",
    ];
    let verdicts = Verdicts::of_mock(&[], &faults, "3");
    let failures = "handshake options info mate-score game-over bad-position bad-option quit end-of-input";
    verdicts.assert(1, failures, "");
    assert!(verdicts.text.contains("should be 'mate 1'") && verdicts.text.contains("score mate 2"));
}

#[test]
fn misread_commands_fail_their_checks() {
    let faults = [
        "s/^position fen.*/position startpos/",
        "s/^go depth 2$/go depth 3/",
        "s/movetime 100/movetime 2100/",
        "s/ searchmoves.*//",
        "s/^go infinite/go depth 1/",
        "s/^go ponder.*/go depth 1/",
        "s/\tstartpos.*/startpos/",
    ];
    Verdicts::of_mock(&faults, &[], "0").assert(
        1,
        "fen limits time searchmoves infinite ponder untidy",
        "perft",
    );
}

#[test]
fn an_engine_that_loses_the_moves_of_long_games_fails() {
    let verdicts = Verdicts::of_mock(&[r"s/ moves .\{300,\}//"], &[], "0");
    assert!(["moves", "queue"].iter().all(|name| verdicts.text.contains(&format!("FAIL  {name}"))));
    assert!(verdicts.text.contains("ok    fen") && verdicts.text.contains("is illegal"), "{}", verdicts.text);
}

#[test]
fn optional_checks_only_warn() {
    Verdicts::of_mock(&[], &["/UCI_Variant/d", "s/^Nodes searched: /&1/"], "0").assert(
        0,
        "",
        "variant perft",
    );
}

#[test]
fn a_program_that_is_no_engine_fails_once() {
    for program in ["true", "cat", "yes"] {
        let verdicts = Verdicts::of(&[program]);
        verdicts.assert(1, "handshake", "");
        assert!(verdicts.text.contains("Passed 0 of 20"));
    }
}

#[test]
fn a_missing_engine_is_an_error() {
    assert!(Verdicts::of(&["./no-such-engine"]).text.contains("cannot start './no-such-engine'"));
    assert_eq!(Verdicts::of(&[]).status, Some(2));
}
