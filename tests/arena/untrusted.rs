//! Whatever an engine does costs at most its game.

use crate::support::{DRAWN, Match, Output, eventually, exit_status, is_held};

/// The verdicts of two games in which A does `misdeed` in place of its first move, and only then.
fn after_misdeed(misdeed: &str, keys: &str) -> Vec<String> {
    let script = format!("go if once => {misdeed}");
    let output = Match::mocks(&[]).mock(&script, keys).mock("", "").play("");
    output.verdicts().into_iter().map(String::from).collect()
}

#[test]
fn an_engine_that_dies_forfeits_one_game() {
    assert_eq!(
        after_misdeed("exit 7", ""),
        [&format!("0-1 {{White disconnects: {}}}", exit_status(7)), DRAWN]
    );
}

#[test]
fn a_silent_engine_forfeits_one_game_even_without_a_clock() {
    let stalls = "0-1 {White's connection stalls}";
    assert_eq!(after_misdeed("sleep 600", "timeout=3"), [stalls, DRAWN]);
}

#[test]
fn an_engine_that_fails_between_games_is_replaced_without_a_forfeit() {
    let leaves = "ucinewgame if count 2 => exit 0";
    assert_eq!(Match::mocks(&[leaves, ""]).play("").verdicts(), [DRAWN; 2]);
}

#[test]
fn an_illegal_move_is_one_forfeit_that_names_it() {
    for (sent, shown) in [("2g22g5", "2g22g5"), ("(none)", "(none)"), ("é}x", "??x")] {
        let verdict = format!("0-1 {{White makes an illegal move: {shown}}}");
        assert_eq!(after_misdeed(&format!("say bestmove {sent}"), ""), [&verdict, DRAWN]);
    }
}

#[test]
fn a_move_after_the_flag_fell_never_reaches_the_next_game() {
    // It would answer just when it is next spoken to.
    let late = "read | say readyok | say bestmove 2a22a3";
    assert_eq!(after_misdeed(late, "st=3"), ["0-1 {White loses on time}", DRAWN]);
}

#[test]
fn what_an_engine_says_after_its_last_move_does_not_reach_the_next_game() {
    let chatty = |ply| format!("go if ply {ply} => usual | say bestmove 2a22a3 | say info string error: x");
    assert_eq!(Match::mocks(&[&chatty(6), &chatty(7)]).play("").verdicts(), [DRAWN; 2]);
}

#[test]
fn floods_and_odd_lines_are_passed_over() {
    let noise = "noise 5000000 | say  bestmove 2a22a5 | noise 1 | say \
                 | say info string time 1.8 score mate -1 bestmove 2a22a5 | usual";
    assert_eq!(after_misdeed(noise, ""), [DRAWN; 2]);
}

#[test]
fn an_endless_line_or_endless_reports_end_at_the_deadline() {
    for flood in ["noise 100000", "repeat 1000 info depth 1 score cp 1"] {
        let run = Match::mocks(&[&format!("go => forever {flood}"), ""]);
        assert_eq!(run.play("-games 1 -each st=0.1").verdicts(), ["0-1 {White loses on time}"]);
    }
}

#[test]
fn a_wrapper_and_its_child_are_ended_although_they_ignore_quit() {
    let stubborn = "start => hold alive | spawn hold alive, append $pid, sleep 600 | await $pid 1; \
                    go if once => append began | await checked 1 | usual; quit => sleep 600";
    let run = Match::mocks(&[stubborn, ""]);
    let child = run.spawn("");
    eventually("the first game began", || run.path("began").exists());
    assert!(is_held(&run.path("alive")));
    let run = run.file("checked", "yes");
    assert_eq!(Output::of(child).verdicts(), [DRAWN; 2]);
    eventually("they all ended", || !is_held(&run.path("alive")));
}

#[test]
fn the_last_lines_of_standard_error_are_shown_with_a_failure() {
    let complains = "noise 100000 | complain | complain out of cheese | complain giving up";
    let ending = "out of cheese\n    giving up\n";
    Match::mocks(&[&format!("start => {complains} | exit 3"), ""]).refuse("", ending);
    Match::mocks(&[&format!("uci => {complains}"), ""]).refuse("-each timeout=3", ending);
    let crashes = format!("go if once => {complains} | exit 3");
    let output = Match::mocks(&[&crashes, ""]).play("");
    assert!(
        output.stderr.contains("engine 'A' in game 1") && output.stderr.contains("giving up"),
        "{output:#?}"
    );
    let run = Match::mocks(&["go if once => complain out of cheese | exit 3", ""]);
    run.play("-each stderr=log");
    assert_eq!(run.read("log"), "out of cheese\n");
}
