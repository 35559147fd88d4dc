//! The protocol's lines as the other end of the pipe prints and reads them.

use std::time::Duration;

use dragonfish::game::Score;
use dragonfish::protocol::{Bound, Command, Go, Info, Reply};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn commands_print_as_they_were_read() {
    let lines = "uci;debug on;isready;setoption name Clear Hash;setoption name A b value c  value d;register later;\
                 ucinewgame;position startpos;position fen a|b w - - 0 1 moves c d;go;stop;ponderhit;quit;\
                 go perft 3;d;eval;bench;bench 64;help;ugi;query p1turn;query gameover;query result";
    for line in lines.split(';') {
        assert_eq!(Command::parse(line).unwrap().unwrap().to_string(), line);
    }
}

#[test]
fn any_go_survives_printing() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1000 {
        let mut number =
            || random.random::<bool>().then(|| random.random::<u32>() >> random.random_range(0..32));
        let mut time = || number().map(|milliseconds| Duration::from_millis(milliseconds.into()));
        let go = Command::Go(Go {
            time: [time(), time()],
            increment: [time(), time()],
            move_time: time(),
            ponder: number().is_some(),
            infinite: number().is_some(),
            moves_to_go: number(),
            depth: number(),
            nodes: number().map(u64::from),
            mate: number(),
            search_moves: [number(), number()].into_iter().flatten().collect(),
            unknown_word: None,
        });
        assert_eq!(Command::parse(go.to_string()), Ok(Some(go)));
    }
}

#[test]
fn replies_print_as_they_were_read() {
    let lines = "id name A  b;id author C;uciok;ugiok;response draw;readyok;bestmove (none);bestmove a ponder b;\
                 option name Book File type string default <empty>;option name P type string default a min b;\
                 option name Style type combo default Very Solid var Very Solid var Risky;\
                 option name A type spin default -1 min -5 max 5;option name B type check default true;\
                 info depth 1 score mate -200 upperbound wdl 1 2 997 time 7 pv a b;info string time 1.8;info string error: no";
    for line in lines.split(';') {
        assert_eq!(Reply::parse(line).unwrap().to_string(), line);
    }
}

#[test]
fn fields_that_make_no_sense_are_passed_over() {
    let line = "info\tpv a b depth 9 wdl 1 2 tbhits 3 time 1.8 nodes score cp -99999999999 lowerbound string depth 1\r";
    let expected = Info {
        depth: Some(9),
        score: Some(Score::Centipawns(-i32::MAX)),
        bound: Bound::Lower,
        moves: "a b".into(),
        ..Info::default()
    };
    assert_eq!(Reply::parse(line), Some(Reply::Info(expected)));
    assert_eq!(Reply::parse("bestmove"), Some(Reply::BestMove { best: None, ponder: None }));
    for noise in ["", "Engine 1.0 by somebody", "readyokay", "option name A", "id"] {
        assert_eq!(Reply::parse(noise), None);
    }
}
