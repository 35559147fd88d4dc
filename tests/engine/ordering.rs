//! Commands that arrive while a search runs or waits.

use std::io::Write;
use std::thread;
use std::time::Duration;

use dragonfish::protocol::Reply;

use crate::positions::{MATE_IN_ONE, MATED, assert_legal, random_game};
use crate::process::Engine;

/// Asserts that `isready` is answered and that no `bestmove` came before.
fn assert_no_move_yet(engine: &mut Engine) {
    // An engine that would answer wrongly gets the time to do so; a slow one still passes.
    thread::sleep(Duration::from_millis(50));
    let lines = engine.ask("");
    assert!(lines.iter().all(|line| line.starts_with("info depth")), "{lines:#?}");
}

#[test]
fn isready_is_answered_during_a_search_that_goes_on() {
    let mut engine = Engine::start();
    let mut lines = engine.ask("go infinite");
    lines.extend(engine.read_to("info depth"));
    assert!(lines.iter().all(|line| line.starts_with("info depth")), "{lines:#?}");
    assert_no_move_yet(&mut engine);
    assert_legal("position startpos", &engine.search("stop"));
}

#[test]
fn commands_sent_during_a_search_wait_for_it() {
    for queued in ["ucinewgame", "setoption name Hash value 2", MATE_IN_ONE, "go infinite", "go depth 2"] {
        let mut engine = Engine::start();
        engine.send("go infinite");
        engine.read_to("info depth");
        engine.send(queued);
        assert_no_move_yet(&mut engine);
        assert_legal("position startpos", &engine.search("stop"));
        if queued.starts_with("go") {
            assert_legal("position startpos", &engine.answer());
        }
        assert_eq!(engine.finish(), [""; 0], "after {queued}");
    }
}

#[test]
fn a_search_with_nothing_left_to_do_waits_for_its_release() {
    let mut engine = Engine::start();
    for (position, best) in [(MATE_IN_ONE, Some("3d43g7")), (MATED, None)] {
        for (go, release) in [("infinite", "stop"), ("ponder", "stop"), ("ponder depth 2", "ponderhit")] {
            engine.send(format!("{position}\ngo {go}"));
            engine.read_to("score mate");
            assert_no_move_yet(&mut engine);
            assert_eq!(engine.search(release).best.as_deref(), best, "go {go}");
        }
    }
}

#[test]
fn the_clock_does_not_run_before_ponderhit() {
    let mut engine = Engine::start();
    engine.send("go ponder wtime 20 btime 20");
    engine.read_to("info depth 4");
    assert_no_move_yet(&mut engine);
    assert_legal("position startpos", &engine.search("ponderhit"));
}

#[test]
fn a_thousand_rounds_in_one_write_are_answered_in_order() {
    let games: Vec<_> = (0..1000).map(|seed| random_game(seed, 5 + seed as usize % 8)).collect();
    let mut engine = Engine::start();
    engine.send(games.iter().map(|game| format!("{game}\ngo infinite\nstop\n")).collect::<String>());
    games.iter().for_each(|game| assert_legal(game, &engine.answer()));
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn stop_and_ponderhit_while_idle_do_not_reach_the_next_search() {
    let mut engine = Engine::start();
    for go in ["go infinite", "go ponder depth 3"] {
        engine.send(format!("stop\nponderhit\n{go}"));
        engine.read_to("info depth 3");
        assert_no_move_yet(&mut engine);
        assert_legal("position startpos", &engine.search("stop"));
    }
}

#[test]
fn a_flood_of_isready_tears_no_line() {
    const FLOOD: usize = 20_000;
    let mut engine = Engine::start();
    engine.send("setoption name MultiPV value 90\ngo infinite");
    let mut input = engine.input.take().unwrap();
    let writer = thread::spawn(move || input.write_all("isready\n".repeat(FLOOD).as_bytes()));
    let lines = engine.finish();
    writer.join().unwrap().unwrap();
    for line in &lines {
        assert_eq!(Reply::parse(line).map(|reply| reply.to_string()).as_ref(), Some(line));
    }
    assert_eq!(lines.iter().filter(|line| *line == "readyok").count(), FLOOD);
}

#[test]
fn isready_after_stop_waits_for_the_move_and_for_later_commands() {
    let mut engine = Engine::start();
    engine.send("go infinite");
    engine.read_to("info depth");
    let lines = engine.ask("stop\ngo perft 1");
    assert!(lines.iter().any(|line| line.starts_with("bestmove")));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 90");
}

#[test]
fn stop_interrupts_a_perft_which_then_gives_no_total() {
    let mut engine = Engine::start();
    engine.send("go perft 30");
    thread::sleep(Duration::from_millis(50));
    assert_eq!(engine.ask("stop"), ["info string perft stopped"]);
}
