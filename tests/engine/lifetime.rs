//! How the process ends.

use std::process::{Command, Stdio};
use std::{env, io};

use dragonfish::dragonchess::Position;
use dragonfish::game::{Evaluator, Game, Parameter};

use crate::process::{ENGINE, Engine};

fn last_words(commands: &str) -> Vec<String> {
    let mut engine = Engine::start();
    engine.send(commands);
    engine.finish()
}

#[test]
fn at_the_end_of_input_a_bounded_search_finishes() {
    for go in ["go depth 5", "go ponder depth 5\nponderhit"] {
        let lines = last_words(go);
        assert!(lines[lines.len() - 2].starts_with("info depth 5 "), "{lines:#?}");
    }
}

#[test]
fn at_the_end_of_input_an_unbounded_search_stops() {
    for go in ["go", "go infinite", "go infinite depth 1", "go ponder movetime 1", "go infinite\ngo infinite"]
    {
        let moves = last_words(go).iter().filter(|line| line.starts_with("bestmove")).count();
        assert_eq!(moves, go.lines().count(), "{go}");
    }
}

#[test]
fn a_last_line_needs_no_line_feed() {
    let mut engine = Engine::start();
    io::Write::write_all(engine.input.as_mut().unwrap(), b"isready").unwrap();
    assert_eq!(engine.finish(), ["readyok"]);
}

#[test]
fn quit_stops_a_search_but_lets_a_perft_finish() {
    let mut engine = Engine::start();
    engine.send("go depth 99\ngo perft 3\nquit\nuci");
    let (lines, status) = engine.wait();
    assert!(status.success() && lines.iter().any(|line| line.starts_with("bestmove")));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 735480");
}

#[test]
fn the_engine_exits_when_its_output_closes() {
    let mut engine = Engine::spawn(Command::new(ENGINE).stderr(Stdio::null()));
    engine.output = None;
    engine.send("go infinite");
    assert_eq!(engine.wait().1.code(), Some(1));
}

#[derive(Clone, Default)]
struct Panicking;

impl Evaluator for Panicking {
    type Game = Position;
    type Accumulator = ();
    const WEIGHTS: &'static [Parameter] = &[];

    fn set_weight(&mut self, _: usize, _: f64) {}
    fn accumulate(&self, _: &Position) {}
    fn update(&self, (): &(), _: &<Position as Game>::Undo, (): &mut ()) {}
    fn evaluate(&self, _: &Position, (): &()) -> i32 {
        panic!("the evaluation broke")
    }
    fn explain(&self, _: &Position) -> Vec<(&'static str, f64)> {
        Vec::new()
    }
}

/// No input makes the real engine panic, so this test runs itself as one with a broken evaluator.
#[test]
fn a_panic_in_the_search_ends_the_process_with_an_error() {
    const AS_ENGINE: &str = "DRAGONFISH_TEST_AS_ENGINE";
    if env::var_os(AS_ENGINE).is_some() {
        let games = dragonfish::engine::Repertoire::default().with::<Panicking>();
        let engine = dragonfish::engine::Engine::with_games(games, Position::VARIANTS[0]);
        dragonfish::protocol::process::run(io::stdin().lock(), engine);
        return;
    }
    let mut itself = Command::new(env::current_exe().unwrap());
    itself.arg("a_panic_in_the_search").env(AS_ENGINE, "1").stderr(Stdio::null());
    let mut engine = Engine::spawn(&mut itself);
    engine.send("go infinite");
    let (lines, status) = engine.wait();
    let last = lines.last().unwrap();
    assert!(last.contains("info string error: internal fault") && last.ends_with("the evaluation broke"));
    assert_eq!(status.code(), Some(101));
}
