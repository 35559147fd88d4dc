//! Whatever an engine does costs at most its game.

use crate::harness::{DRAWN, Match, eventually, is_running};

/// The verdicts of two games in which A does `misdeed` in place of its first move, and only then.
fn after_misdeed(misdeed: &str, keys: &str) -> Vec<String> {
    let script = format!("on_go() {{ if once; then {misdeed}; else answer; fi; }}");
    let output = Match::mocks(&[]).mock(&script, keys).mock("", "").play("");
    output.verdicts().into_iter().map(String::from).collect()
}

#[test]
fn an_engine_that_dies_forfeits_one_game() {
    assert_eq!(after_misdeed("exit 7", ""), ["0-1 {White disconnects: exit status: 7}", DRAWN]);
}

#[test]
fn a_silent_engine_forfeits_one_game_even_without_a_clock() {
    let stalls = "0-1 {White's connection stalls: no bestmove within the timeout}";
    assert_eq!(after_misdeed("sleep 600", "timeout=3"), [stalls, DRAWN]);
}

#[test]
fn an_engine_that_fails_between_games_forfeits_only_if_a_fresh_one_fails_too() {
    let leaves = "on_new_game() { [ -z $played ] || exit; played=1; }";
    assert_eq!(Match::mocks(&[leaves, ""]).play("").verdicts(), [DRAWN; 2]);

    let second_is_mute = "echo >>starts; [ $(wc -l <starts) != 2 ] || on_uci() { :; }";
    let run = Match::mocks(&[]).mock(second_is_mute, "timeout=3").mock("", "");
    assert_eq!(
        run.play("").verdicts(),
        ["0-1 {White's connection stalls: no uciok within the timeout}", DRAWN]
    );
}

#[test]
fn an_illegal_move_is_one_forfeit_that_names_it() {
    for (sent, shown) in [("2g22g5", "2g22g5"), ("'(none)'", "(none)"), ("'é}x'", "??x")] {
        let verdict = format!("0-1 {{White makes an illegal move: {shown}}}");
        assert_eq!(after_misdeed(&format!("echo bestmove {sent}"), ""), [&verdict, DRAWN]);
    }
}

#[test]
fn a_move_after_the_flag_fell_never_reaches_the_next_game() {
    // It would answer just when it is next spoken to.
    let late = "read -r line; echo readyok; echo bestmove 2a22a3";
    assert_eq!(after_misdeed(late, "st=3"), ["0-1 {White loses on time}", DRAWN]);
}

#[test]
fn what_an_engine_says_after_its_last_move_does_not_reach_the_next_game() {
    let chatty =
        "on_go() { answer; [ $ply -lt 6 ] || { echo bestmove 2a22a3; echo info string error: x; }; }";
    assert_eq!(Match::mocks(&[chatty, chatty]).play("").verdicts(), [DRAWN; 2]);
}

#[test]
fn floods_and_odd_lines_are_passed_over() {
    let noise = "head -c 5000000 /dev/zero >&2; head -c 5000000 /dev/zero; echo ' bestmove 2a22a5'; \
                 printf '\\377\\n'; echo info string time 1.8 score mate -1 bestmove 2a22a5; answer";
    assert_eq!(after_misdeed(noise, ""), [DRAWN; 2]);
}

#[test]
fn an_endless_line_or_endless_reports_end_at_the_deadline() {
    for flood in ["cat /dev/zero", "yes info depth 1 score cp 1"] {
        let run = Match::mocks(&[&format!("on_go() {{ {flood}; }}"), ""]);
        assert_eq!(run.play("-games 1 -each st=0.1").verdicts(), ["0-1 {White loses on time}"]);
    }
}

#[test]
fn a_wrapper_and_its_child_are_ended_although_they_ignore_quit() {
    let stubborn = "trap '' TERM INT; sleep 600 & echo $$ $! >>ids; on_quit() { wait; }";
    let run = Match::mocks(&[stubborn, ""]);
    assert_eq!(run.play("").verdicts(), [DRAWN; 2]);
    let ids = run.read("ids");
    assert_eq!(ids.split_whitespace().count(), 4);
    assert!(is_running(&std::process::id().to_string()));
    eventually("they all ended", || !ids.split_whitespace().any(is_running));
}
