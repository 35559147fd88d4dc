//! What changes after the handshake `ugi`.

use dragonfish::game::Score;

use crate::positions::{MATED, SHUFFLE, mate_in_two};
use crate::process::Engine;

const QUERIES: &str = "query p1turn\nquery gameover\nquery result";

fn start() -> Engine {
    let mut engine = Engine::start();
    engine.ask("ugi");
    engine
}

#[test]
fn the_handshakes_differ_in_their_last_line_alone() {
    let mut engine = Engine::start();
    let (mut ugi, mut uci) = (engine.ask("ugi"), engine.ask("uci"));
    assert_eq!([ugi.pop().unwrap(), uci.pop().unwrap()], ["ugiok", "uciok"]);
    assert_eq!(ugi, uci);
}

#[test]
fn the_latest_handshake_decides_the_unit_of_mates_and_whether_a_ponder_move_is_named() {
    let mut engine = Engine::start();
    for (handshake, winning, losing) in [("ugi", 3, -2), ("uci", 2, -1)] {
        engine.ask(handshake);
        let answer = engine.search(mate_in_two(0) + "\ngo mate 2");
        assert_eq!(answer.last().score, Some(Score::Mate(winning)));
        assert_eq!(answer.ponder.is_some(), handshake == "uci");
        let defence = engine.search(format!("{} moves {}\ngo depth 6", mate_in_two(0), answer.best.unwrap()));
        assert_eq!(defence.last().score, Some(Score::Mate(losing)));
    }
}

#[test]
fn queries_describe_the_latest_position() {
    let mut engine = start();
    for (position, responses) in [
        ("position startpos".to_owned(), ["true", "false", "none"]),
        ("position startpos moves 2g22g3".to_owned(), ["false", "false", "none"]),
        (MATED.to_owned(), ["false", "true", "p1win"]),
        ("position startpos moves 2a22a3 3g83d5 3g13a7 3d53g2".to_owned(), ["true", "true", "p2win"]),
        (format!("position startpos moves{}", SHUFFLE.repeat(2)), ["true", "true", "draw"]),
        (mate_in_two(100), ["true", "true", "draw"]),
    ] {
        let expected = responses.map(|response| format!("response {response}"));
        assert_eq!(engine.ask(format!("{position}\n{QUERIES}")), expected, "{position}");
    }
}

#[test]
fn a_refused_position_is_a_game_that_is_over_without_a_result() {
    let mut engine = start();
    let error = &*engine.ask(format!("{MATED}\nposition startpos moves 2g22g5"))[0];
    assert!(error.contains("2g22g5"));
    assert_eq!(
        engine.ask(QUERIES),
        [error, "response false", error, "response true", error, "response none"]
    );
}

#[test]
fn an_unknown_query_still_gets_a_response() {
    let lines = start().ask("query p2turn");
    assert!(lines[0].starts_with("info string error") && lines[0].contains("'p2turn'"));
    assert_eq!(lines[1..], ["response none"]);
}

#[test]
fn the_players_clocks_are_golds_and_scarlets() {
    let mut engine = start();
    let mut budget = |position: &str, clocks: &str| {
        engine.send(format!("debug on\n{position}\ngo depth 1 {clocks}"));
        engine.read_to("bestmove").swap_remove(0)
    };
    for position in ["position startpos", "position startpos moves 2g22g3"] {
        let expected = budget(position, "wtime 9000 btime 70000 winc 100 binc 800");
        assert!(expected.starts_with("info string time target"));
        assert_eq!(budget(position, "searchmoves p1time 9000 p2time 70000 p1inc 100 p2inc 800"), expected);
    }
}

#[test]
fn uginewgame_forgets_earlier_searches() {
    let mut engine = start();
    let first = engine.search("go depth 5").untimed();
    assert_eq!(engine.search("uginewgame\ngo depth 5").untimed(), first);
}
