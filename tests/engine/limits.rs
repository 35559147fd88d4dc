//! The parameters of `go`, and what a search reports.

use std::collections::BTreeSet;

use dragonfish::game::Score;
use dragonfish::protocol::Bound;

use crate::positions::{MATED, SHUFFLE, assert_legal, mate_in_two, random_game};
use crate::process::Engine;

const START: &str = "position startpos";
const HUGE: &str = "99999999999999999999999";

/// The most milliseconds that the engine allows itself for a `go`.
fn time_limit(engine: &mut Engine, go: &str) -> u64 {
    engine.send(format!("debug on\n{go}\nstop"));
    engine.read_to("bestmove")[0].rsplit_once(" limit ").unwrap().1.parse().unwrap()
}

#[test]
fn a_limit_of_nothing_gives_a_legal_move_at_once() {
    let mut engine = Engine::start();
    for limit in [
        "wtime -5 btime -5",
        "wtime 0 movestogo 0",
        "movetime 0",
        "movetime -1",
        "nodes 0",
        "depth 0",
        "mate 0",
    ] {
        let answer = engine.search(format!("ucinewgame\ngo {limit}"));
        assert_legal(START, &answer);
        assert!(answer.last().score.is_some() && answer.last().nodes.unwrap() < 5000, "{limit}: {answer:?}");
    }
}

#[test]
fn huge_numbers_are_no_limit() {
    let mut engine = Engine::start();
    for name in ["wtime", "wtime 9000000 winc", "wtime 900000000 movestogo", "movetime", "nodes", "mate"] {
        let answer = engine.search(format!("go {name} {HUGE} depth 2"));
        assert_legal(START, &answer);
        assert!(name.ends_with("movestogo") || answer.last().depth == Some(2), "{name}: {answer:?}");
    }
    assert_legal(START, &engine.search(format!("go depth {HUGE} nodes 2000")));
}

#[test]
fn an_increment_is_not_spent_before_it_is_earned() {
    let mut engine = Engine::start();
    assert!(time_limit(&mut engine, "go wtime 50 winc 5000 movestogo 1") <= 40);
    engine.tell("setoption name Move Overhead value 30");
    assert!(time_limit(&mut engine, "go wtime 50 winc 5000 movestogo 1") <= 20);
}

#[test]
fn each_side_reads_its_own_clock_or_else_the_only_one() {
    let mut engine = Engine::start();
    assert!(time_limit(&mut engine, "go wtime 100 btime 900000") < 100);
    engine.tell("position startpos moves 2g22g3");
    assert!(time_limit(&mut engine, "go wtime 100 btime 900000") > 1000);
    assert!(time_limit(&mut engine, "go wtime 100") < 100);
    assert!(engine.search("debug off\ngo wtime 100").best.is_some());
}

#[test]
fn the_first_limit_reached_ends_the_search() {
    let mut engine = Engine::start();
    assert_eq!(engine.search("go depth 3 nodes 900000000 movetime 9000000").last().depth, Some(3));
    assert!(engine.search("go depth 60 nodes 3000 movetime 9000000").last().nodes.unwrap() <= 3100);
    assert_legal(START, &engine.search("go depth 60 movetime 20 wtime 900000000"));
}

#[test]
fn go_mate_ends_with_the_mate() {
    let answer = Engine::start().search(mate_in_two(0) + "\ngo mate 2");
    assert_eq!(answer.last().score, Some(Score::Mate(2)));
    assert_eq!(answer.last().moves.iter().count(), 3);
}

#[test]
fn a_mate_beyond_the_ply_limit_gets_no_mate_score() {
    let mut engine = Engine::start();
    // The table holds the mate by the time that it lies too far.
    assert_eq!(engine.search(mate_in_two(97) + "\ngo depth 6").last().score, Some(Score::Mate(2)));
    let answer = engine.search(mate_in_two(98) + "\ngo depth 6");
    assert!(answer.infos.iter().all(|info| matches!(info.score, Some(Score::Centipawns(_)))), "{answer:?}");
    assert_eq!(answer.last().score, Some(Score::Centipawns(0)));
}

#[test]
fn searchmoves_restricts_the_choice() {
    let commands = "setoption name MultiPV value 5\ngo searchmoves 2a22a3 2l22l3 2a22a3 depth 3";
    let answer = Engine::start().search(commands);
    let firsts: BTreeSet<_> = answer.infos.iter().map(|info| info.moves.iter().next().unwrap()).collect();
    assert_eq!(firsts, ["2a22a3", "2l22l3"].into());
    assert_eq!(answer.last().line_number, Some(2));
    assert!(firsts.contains(answer.best.as_deref().unwrap()));
}

#[test]
fn multipv_reports_distinct_lines_best_first() {
    let answer = Engine::start().search("setoption name MultiPV value 4\ngo depth 3");
    assert_legal(START, &answer);
    let lines = &answer.infos[answer.infos.len() - 4..];
    assert!(lines.iter().zip(1..).all(|(info, rank)| info.line_number == Some(rank)));
    assert!(lines.iter().all(|info| info.depth == Some(3) && info.bound == Bound::Exact));
    assert_eq!(lines.iter().map(|info| info.moves.iter().next()).collect::<BTreeSet<_>>().len(), 4);
    assert_eq!(lines[0].moves.iter().next(), answer.best.as_deref());
}

#[test]
fn a_search_after_ucinewgame_repeats_exactly() {
    let mut engine = Engine::start();
    for limit in ["nodes 20000", "depth 4"] {
        let commands = format!("ucinewgame\n{}\ngo {limit}", random_game(1, 30));
        let first = Engine::start().search(&commands).untimed();
        engine.search(format!("{}\ngo nodes 10000", random_game(1, 28)));
        assert_eq!(engine.search(&commands).untimed(), first);
    }
}

#[test]
fn a_finished_game_gets_its_score_and_no_move() {
    let stalemate = "12/12/12/12/12/12/12/K11|o9k1/12/12/12/12/12/12/12|12/12/12/12/12/12/12/12 w - - 0 1";
    let mut engine = Engine::start();
    for (position, score) in [
        (MATED.to_owned(), "mate 0"),
        (format!("position fen {stalemate}"), "cp 0"),
        (format!("{START} moves{SHUFFLE}{SHUFFLE}"), "cp 0"),
        (mate_in_two(100), "cp 0"),
    ] {
        engine.send(position + "\ngo depth 5");
        assert_eq!(engine.read_to("bestmove"), [&format!("info depth 0 score {score}"), "bestmove (none)"]);
    }
}
