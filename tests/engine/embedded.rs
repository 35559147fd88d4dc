//! `Engine` as a value, without a process.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use dragonfish::engine::{Engine, PositionError};
use dragonfish::game::{Game, Outcome, Side, Timeline};
use dragonfish::search::{Limits, Signals};
use dragonfish::{chaos, dragonchess};

use crate::process;

#[test]
fn it_finds_the_lines_that_the_process_prints() {
    let mut engine = Engine::default();
    engine.set_option("multipv", "3").unwrap();
    engine.set_position(None, ["2g22g3"]).unwrap();
    let lines = engine.search(Limits { depth: Some(4), ..Limits::default() });

    let commands = "setoption name MultiPV value 3\nposition startpos moves 2g22g3\ngo depth 4";
    let infos = process::Engine::start().search(commands).infos;
    let printed = infos[infos.len() - 3..].iter().map(|info| (info.score, info.moves.to_string()));
    assert!(printed.eq(lines.iter().map(|line| (Some(line.score), line.moves.join(" ")))), "{lines:#?}");
}

#[test]
fn a_search_without_limits_is_stopped_from_its_own_thread() {
    let mut engine = Engine::default();
    engine.set_option("Threads", "2").unwrap();
    let (caller, polls) = (thread::current().id(), AtomicU32::new(0));
    let signals = Signals::polling(move || {
        assert_eq!(thread::current().id(), caller);
        polls.fetch_add(1, Relaxed) == 20
    });
    let mut heard = Vec::new();
    let lines = engine.search_with(Limits::default(), &[], &signals, Some(&mut |line| heard.push(line)));
    assert!(heard.len() > 1);
    assert_eq!(lines.unwrap().last(), heard.last());
    assert_eq!(engine.perft(9, &Signals::polling(|| true), |_, _| ()), None);
}

#[test]
fn an_error_leaves_it_as_it_was() {
    let mut engine = Engine::default();
    engine.set_position(None, ["3g13d4", "3g83a2", "3d43g7"]).unwrap();
    let fen = engine.fen();
    assert!(matches!(engine.set_position(None, ["2g22g3", "x"]), Err(PositionError::Move { place: 2, .. })));
    assert!(matches!(
        engine.set_game(&Timeline::new(chaos::Position::start())),
        Err(PositionError::Rules(_))
    ));
    assert!(engine.set_option("UCI_Variant", "go").is_err());
    assert_eq!(engine.fen(), fen);
    assert_eq!(engine.status().outcome, Some(Outcome::Checkmate { winner: Side::White }));
    assert_eq!(engine.search(Limits::default()), []);

    engine.set_game(&Timeline::new(dragonchess::Position::start())).unwrap();
    assert_eq!(engine.perft(2, &Signals::new(false), |_, _| ()), Some(8094));
}
