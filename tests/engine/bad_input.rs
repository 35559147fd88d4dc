//! Untidy lines are understood, and wrong ones are refused whole.

use dragonfish::protocol::MAX_LINE_BYTES;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::positions::{MATE_IN_ONE, assert_legal};
use crate::process::Engine;

/// Asserts that a line gets exactly one error, which holds each of `parts`.
pub fn assert_refused(engine: &mut Engine, line: impl AsRef<[u8]>, parts: &[&str]) {
    let lines = engine.ask(line);
    let [error] = lines.as_slice() else { panic!("expected one error, got {lines:#?}") };
    assert!(error.starts_with("info string error: "), "{error}");
    assert!(parts.iter().all(|part| error.contains(part)), "'{error}' should name {parts:?}");
}

#[test]
fn untidy_lines_read_as_the_clean_ones() {
    let clean = "setoption name Hash value 1\nsetoption name Skill Level value 9\n\
                 position startpos moves 2g22g3 2g72g6\ngo depth 3";
    let expected = Engine::start().search(clean).untimed();
    for untidy in [
        clean.replace(' ', "\t"),
        clean.replace(' ', " \t  "),
        clean.replace('\n', " \r\n") + "\r",
        format!("# a comment\r{}", clean.replace('\n', "\r")),
        format!("\u{feff}{}", clean.replace('\n', "\n\u{feff}")),
        clean.replace('\n', "\n\n \t\r\n# go depth 1\n"),
        format!("joho {}", clean.replace('\n', "\nsome words ")),
        clean.replace("Hash", "hASH").replace("Skill Level", "SKILL level"),
        clean.replace("2g22g3", "2G2-2G3"),
    ] {
        assert_eq!(Engine::start().search(&untidy).untimed(), expected, "{untidy:?}");
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_next_one_works() {
    let mut engine = Engine::start();
    let long = "x".repeat(3 * MAX_LINE_BYTES) + " quit";
    let cases: [(&[u8], &[&str]); 13] = [
        (b"setoption name \xff\xfe value 1", &["UTF-8", r"\xff\xfe"]),
        ("position startpos moves 1é2a3".as_bytes(), &["1é2a3"]),
        (long.as_bytes(), &["longer than 1048576"]),
        (b"isreadyfoo", &["unknown command", "isreadyfoo"]),
        (b"IsReady", &["'IsReady'", "'isready' in lower case"]),
        (b"bell\x07\x1b[2J\x0bring", &[r"bell\u{7}\u{1b}[2J\u{b}ring"]),
        (b"position", &["startpos"]),
        (b"position startpos 2g22g3", &["'moves'", "2g22g3"]),
        (b"position fen 8/8/8/8/8/8/8/8 w - - 0 1", &["FEN"]),
        (b"setoption Hash 1", &["'name'", "Hash"]),
        (b"go perft -1", &["depth", "-1"]),
        (b"go perft 99999999999999999999", &["depth", "99999999999999999999"]),
        (b"debug maybe", &["maybe"]),
    ];
    for (line, parts) in cases {
        assert_refused(&mut engine, line, parts);
        assert_eq!(engine.search(format!("{MATE_IN_ONE}\ngo depth 2")).best.unwrap(), "3d43g7");
    }
}

#[test]
fn a_line_of_exactly_the_limit_is_read() {
    let mut engine = Engine::start();
    let padded = |length: usize| " ".repeat(length - "go perft 0".len()) + "go perft 0";
    assert_eq!(engine.ask(padded(MAX_LINE_BYTES)), ["Nodes searched: 1"]);
    assert_refused(&mut engine, " ".repeat(MAX_LINE_BYTES + 1), &["longer"]);
}

#[test]
fn an_illegal_third_move_refuses_the_whole_position() {
    let mut engine = Engine::start();
    let before = engine.ask(format!("{MATE_IN_ONE}\nd"));
    let place = ["move 3", "2g32g5"];
    assert_refused(&mut engine, "position startpos moves 2g22g3 2g72g6 2g32g5 2a72a6", &place);
    assert_eq!(engine.ask("d")[..before.len()], before);
    assert_refused(&mut engine, "eval", &place);
    assert_refused(&mut engine, "go perft 1", &place);
}

#[test]
fn no_move_is_given_for_the_position_before_a_refused_one() {
    let long = format!("position startpos moves{}", " 2b12c3".repeat(MAX_LINE_BYTES / 6));
    let mut engine = Engine::start();
    let mistyped = b"postion startpos moves 2a22a3";
    for refused in
        [b"position startpos moves 2a22a5", &b"position"[..], b"position \xff", long.as_bytes(), mistyped]
    {
        let answer = engine.search([MATE_IN_ONE.as_bytes(), b"\n", refused, b"\ngo depth 1"].concat());
        assert_eq!((answer.errors.len(), answer.infos.len(), answer.best), (2, 0, None));
        assert_eq!(answer.errors[0], answer.errors[1]);
        assert_legal("position startpos", &engine.search("position startpos\ngo depth 1"));
    }
}

#[test]
fn a_refused_go_still_ends_in_bestmove() {
    let mut engine = Engine::start();
    for (go, part) in [
        ("go depth", "depth"),
        ("go depth three", "three"),
        ("go dept 3", "dept"),
        ("go infinite searchmoves 2g22g3 2g22g5", "2g22g5"),
    ] {
        let answer = engine.search(go);
        assert_eq!((answer.errors.len(), &answer.best), (1, &None), "{go}");
        assert!(answer.errors[0].contains(part), "{answer:?}");
    }
}

#[test]
fn random_words_never_end_the_engine() {
    let words = "position position startpos fen moves go go setoption name value MultiPV Seed WeightMage \
                 searchmoves wtime binc movestogo movetime depth nodes mate ponder infinite ponderhit d eval \
                 debug on uci ucinewgame register 2g22g3 2g72g6 3g13d4 1é2a3 0 1 -1 256 1e400 NaN w | / \0 \
                 18446744073709551616 12/12/12/12/12/12/12/K11|k11/12/12/12/12/12/12/12";
    let words: Vec<_> = words.split(' ').collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut engine = Engine::start();
    for _ in 0..3000 {
        let length = random.random_range(1..7);
        let line: Vec<_> = (0..length).map(|_| *words.choose(&mut random).unwrap()).collect();
        engine.ask(line.join(" ") + "\nstop");
    }
    assert_eq!(engine.search(format!("{MATE_IN_ONE}\ngo depth 2")).best.unwrap(), "3d43g7");
}

#[test]
fn unknown_words_beside_a_limit_are_skipped() {
    let mut engine = Engine::start();
    engine.send(format!("{MATE_IN_ONE}\ngo quickly depth 2 please"));
    let lines = engine.read_to("bestmove");
    assert_eq!(lines[0], "info string skipped the unknown word 'quickly'");
    assert_eq!(lines.last().unwrap(), "bestmove 3d43g7");
}

#[test]
fn a_null_move_passes_the_turn_unless_in_check() {
    let mut engine = Engine::start();
    let fen =
        engine.ask("setoption name UCI_Variant value chess\nposition startpos moves e2e4 0000\nd").pop();
    assert_eq!(fen.unwrap(), "Fen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2");
    assert_refused(&mut engine, "position startpos moves e2e4 f7f6 d1h5 0000", &["move 4", "check"]);
}

#[test]
fn a_position_of_another_game_gets_a_hint() {
    let mut engine = Engine::start();
    assert_refused(&mut engine, "position startpos moves e2e4", &["e2e4", "--variant chess"]);
    assert_refused(&mut engine, "position fen 7k/8/8/8/8/8/8/K7 w", &["bad FEN", "--variant chess"]);
    assert!(!engine.ask("position startpos moves 2g22g3 e7e5")[0].contains("variant"));
    engine.tell("setoption name UCI_Variant value chess");
    assert_refused(&mut engine, "position startpos moves 2g22g3", &["--variant dragonchess"]);
}

#[cfg(target_os = "linux")]
#[test]
fn more_threads_than_there_is_memory_for_are_refused() {
    let script = ["-c", "ulimit -v 1000000; exec \"$0\"", crate::process::ENGINE];
    let mut engine = Engine::spawn(std::process::Command::new("sh").args(script));
    assert_refused(&mut engine, "setoption name Threads value 256", &["Threads", "memory"]);
    assert_legal("position startpos", &engine.search("go depth 2"));
}
