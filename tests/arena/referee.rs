//! Clocks, pondering and adjudication.

use std::time::Duration;

use dragonfish::arena::clock::Clock;
use dragonfish::cli::runner::Dialect;
use dragonfish::cli::runner::matches::{Request, parse};

use crate::support::{DRAWN, MATE, Match};

#[test]
fn the_default_margin_lets_251_milliseconds_pass_for_250() {
    let Ok(Request::Match(config)) = parse(&["-each", "st=0.25"].map(String::from), Dialect::Dragonfish)
    else {
        panic!()
    };
    let limits = config.players[0].limits;
    assert_eq!(Clock::new(limits.control).allowance().unwrap() + limits.margin, Duration::from_millis(350));

    let slow = format!("{MATE}; go => sleep 0.251 | usual");
    let run = Match::mocks(&[&slow, MATE]).flags("-games 1 -each st=0.25");
    assert_eq!(run.play("-each timemargin=30000").verdicts(), ["1-0 {White mates}"]);
    assert_eq!(run.play("-each timemargin=0 st=0.05").verdicts(), ["0-1 {White loses on time}"]);
}

#[test]
fn each_engine_gets_its_own_limits() {
    let run = Match::new("-openings plies=0 -games 1 -debug -each tc=2/1:40+1");
    let output = run.mock("", "name=A").mock("", "name=B st=60 depth=4 nodes=9").play("");
    assert_eq!(output.sent("B", "go"), ["go depth 4 nodes 9 movetime 60000"; 4]);
    let clocks = output.sent("A", "go");
    assert_eq!(clocks[0], "go wtime 100000 btime 100000 winc 1000 binc 1000 movestogo 2");
    let field = |line: &str, index| line.split(' ').nth(index).unwrap().parse::<u32>().unwrap();
    assert_eq!(clocks.iter().map(|line| field(line, 10)).collect::<Vec<_>>(), [2, 1, 2, 1]);
    assert!((150_000..202_000).contains(&field(clocks[2], 2)), "{clocks:?}");
}

#[test]
fn pondering_ends_in_a_hit_or_a_stop() {
    let ponders = "go ponder =>; stop => say bestmove 2a22a5; go => say bestmove $move ponder $next; \
                   ponderhit if ply 2 => say bestmove $move ponder 2a72a6; \
                   ponderhit => say bestmove $move ponder $next";
    let output = Match::mocks(&[]).mock(ponders, "name=A ponder").mock("", "name=B").play("-debug");
    assert_eq!(output.verdicts(), [DRAWN; 2]);
    assert!(output.sent("A", "").contains(&"setoption name Ponder value true"));
    let mut searches = output.sent("A", "");
    searches.retain(|line| ["go", "pond", "stop"].iter().any(|word| line.starts_with(word)));
    let (go, ponder) = ("go nodes 1", "go ponder nodes 1");
    assert_eq!(searches[..8], [go, ponder, "ponderhit", ponder, "stop", go, ponder, "ponderhit"]);
    assert!(output.sent("B", "go ponder").is_empty());
}

fn adjudicated(scores: [&str; 2], flags: &str) -> Vec<(String, usize)> {
    let [a, b] = scores.map(|score| format!("score={score}"));
    let run = Match::mocks(&[&a, &b]).flags("-journal j");
    run.play(flags);
    run.games("j").iter().map(|game| (game.verdict.to_string(), game.moves.plies())).collect()
}

#[test]
fn the_winner_never_resigns() {
    let rule = "-resign movecount=2 score=400";
    let a_wins =
        [("1-0 {White wins by adjudication}".into(), 4), ("0-1 {Black wins by adjudication}".into(), 3)];
    assert_eq!(adjudicated(["mate 9", "mate -9"], rule), a_wins);
    assert_eq!(adjudicated(["cp 0", "cp -400"], rule), a_wins);
    for scores in [["mate 9", "mate 9"], ["mate 9", "cp 0"], ["cp 0", "cp -399"]] {
        assert_eq!(adjudicated(scores, rule), [(DRAWN.into(), 8), (DRAWN.into(), 8)], "{scores:?}");
    }
}

#[test]
fn two_sided_resignation_needs_the_winner_to_agree() {
    let rule = "-games 1 -resign movecount=2 score=400 twosided=true";
    assert_eq!(adjudicated(["cp -500", "cp 399"], rule), [(DRAWN.into(), 8)]);
    assert_eq!(adjudicated(["cp -500", "cp 400"], rule), [("0-1 {Black wins by adjudication}".into(), 4)]);
}

#[test]
fn level_and_long_games_are_drawn() {
    let rule = "-games 1 -draw movenumber=3 movecount=2 score=10";
    assert_eq!(adjudicated(["cp 10", "cp -10"], rule), [("1/2-1/2 {Draw by adjudication}".into(), 6)]);
    assert_eq!(adjudicated(["cp 0", "mate 1"], rule), [(DRAWN.into(), 8)]);
    let long = "1/2-1/2 {Draw by adjudication: maximal game length}";
    assert_eq!(adjudicated(["cp 0", "cp 0"], "-games 1 -maxmoves 2"), [(long.into(), 4)]);
}

#[test]
fn the_greatest_length_counts_the_opening_and_is_judged_after_an_engines_move() {
    for (moves, plies) in [(3, 9), (4, 9), (5, 10)] {
        let run = Match::new("-engine -engine -each nodes=1 -games 1 -srand 1 -journal j");
        run.play(&format!("-maxmoves {moves}"));
        assert_eq!(run.games("j")[0].moves.plies(), plies);
    }
}

#[test]
fn scores_without_a_search_end_no_game() {
    let unsearched = "go => say info depth 0 score $score | say bestmove $move";
    for (score, rule) in
        [("cp -900", "-resign score=400"), ("cp 0", "-draw movenumber=1 movecount=1 score=10")]
    {
        let script = unsearched.replace("$score", score);
        assert_eq!(Match::mocks(&[&script, &script]).play(rule).verdicts(), [DRAWN; 2]);
    }
}

#[test]
fn a_level_streak_begins_with_the_capture() {
    let script = "moves=e2e4 d7d5 e4d5 g8f6 g1f3 b8c6";
    let run = Match::mocks(&[script, script]).flags("-variant chess -games 1 -journal j");
    run.play("-draw movenumber=1 movecount=1 score=10");
    assert_eq!(run.games("j")[0].moves.plies(), 4);
}

#[test]
fn a_bare_king_does_not_win_on_time() {
    let dragonchess = "12/12/12/12/12/12/12/12|k11/12/12/12/12/12/12/K4O6|12/12/12/12/12/12/12/12";
    for (variant, board) in [("chess", "k7/8/8/8/8/8/8/K2R4"), ("dragonchess", dragonchess)] {
        let run = Match::mocks(&["moves=none; go if once => sleep 600"; 2]);
        let verdict = |side| {
            let _ = std::fs::remove_dir(run.path("once"));
            std::fs::write(run.path("b.epd"), format!("{board} {side} - - 0 1")).unwrap();
            let flags = format!("-variant {variant} -openings file=b.epd -games 1 -each st=0.2");
            run.play(&flags).verdicts()[0].to_owned()
        };
        assert_eq!(verdict("w"), "1/2-1/2 {Draw by timeout}");
        assert_eq!(verdict("b"), "1-0 {Black loses on time}");
    }
}

#[test]
#[cfg(unix)]
fn a_game_that_a_pause_of_the_runner_fell_into_is_played_again() {
    use rustix::process::{Pid, Signal, kill_process};

    let run = Match::mocks(&["go if once => append began | sleep 600", ""]).flags("-each st=2");
    let child = run.spawn("");
    crate::support::eventually("the first game began", || run.path("began").exists());
    kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_millis(2200));
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    let output = crate::support::Output::of(child);
    assert_eq!(output.verdicts(), [DRAWN; 2]);
    assert!(output.stderr.contains("game 1 begins again"), "{output:#?}");
}
