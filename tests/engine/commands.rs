//! `bench`, `eval`, the command line, and our output as another parser reads it.

use std::process::{Command, Output};

use vampirc_uci::{UciInfoAttribute, UciMessage};

use crate::positions::{MATED, SHUFFLE, mate_in_two, random_game};
use crate::process::{ENGINE, Engine};

fn run(arguments: &[&str]) -> Output {
    Command::new(ENGINE).args(arguments).output().unwrap()
}

fn bench_nodes(lines: &[String]) -> u64 {
    match lines.last().unwrap().split(' ').collect::<Vec<_>>()[..] {
        [nodes, "nodes", rate, "nps"] if rate.parse::<u64>().is_ok() => nodes.parse().unwrap(),
        _ => panic!("{lines:#?}"),
    }
}

/// Any change to the search or the evaluation shows here, so that none slips in unmeasured.
#[test]
fn bench_counts_the_pinned_nodes() {
    assert_eq!(bench_nodes(&Engine::spawn(Command::new(ENGINE).arg("bench")).finish()), 487_897);
}

#[test]
fn bench_counts_the_same_nodes_whatever_the_processor_and_the_options() {
    let nodes = bench_nodes(&Engine::spawn(Command::new(ENGINE).args(["bench", "5"])).finish());
    assert!(nodes > 500);
    for tier in ["1", "avx2"] {
        let mut narrower = Engine::spawn(Command::new(ENGINE).env("DRAGONFISH_PORTABLE", tier));
        assert_eq!(bench_nodes(&narrower.ask("bench 5")), nodes);
    }
    let options = "setoption name Threads value 2\nsetoption name WeightMage value 1";
    assert_eq!(bench_nodes(&Engine::start().ask(format!("{options}\nbench 5"))), nodes);
}

#[test]
fn the_terms_of_eval_add_up_to_the_final_evaluation() {
    let lines = Engine::start().ask(random_game(6, 101) + "\neval");
    let mut numbers: Vec<f64> =
        lines.iter().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let total = numbers.pop().unwrap();
    assert_eq!(numbers.len(), 12);
    assert!((numbers.iter().sum::<f64>() - total).abs() <= 1.5, "{lines:#?}");
}

#[test]
fn d_tells_of_a_check_and_of_the_end_of_the_game() {
    let ground = |ranks: &str| format!("position fen {0}|{ranks}|{0} b", ["12"; 8].join("/"));
    let mut engine = Engine::start();
    for (position, state) in [
        ("position startpos".to_owned(), &[][..]),
        (ground("k11/12/12/12/12/12/12/O10K"), &["Check"]),
        (MATED.to_owned(), &["Checkmate"]),
        (format!("position startpos moves{}", SHUFFLE.repeat(2)), &["Draw by repetition"]),
        (mate_in_two(100), &["Draw by the ply clock"]),
        (ground("k11/12/12/12/12/12/12/11K"), &["Draw by lack of material"]),
        (ground("k11/12/12/12/12/12/12/11K").replacen("|12/", "|B11/", 1), &["Draw by stalemate"]),
    ] {
        let lines = engine.ask(format!("{position}\nd"));
        assert_eq!(lines[10..lines.len() - 1], *state, "{position}");
    }
}

#[test]
fn a_command_on_the_command_line_is_answered() {
    let output = run(&["--variant", "dragonchess", "go", "perft", "3"]);
    assert!(output.status.success() && output.stdout.ends_with(b"\nNodes searched: 735480\n"));
    assert!(run(&["--version"]).stdout.starts_with(b"Dragonfish "));
    assert!(run(&["--help"]).stdout.starts_with(b"Usage: "));
}

#[test]
fn a_bad_command_line_fails_and_names_the_argument() {
    for arguments in [&["--variant", "shogi"][..], &["--variant"], &["--fast"], &["bunch"]] {
        let output = run(arguments);
        let message = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.lines().next().unwrap().contains(arguments.last().unwrap()), "{message}");
    }
    let output = run(&["nonsense 2", "quit"]);
    assert!(
        output.status.code() == Some(2) && output.stderr.starts_with(b"error: unknown command 'nonsense'")
    );
}

#[test]
fn logs_go_to_standard_error_alone() {
    let output = Command::new(ENGINE).arg("isready").env("RUST_LOG", "debug").output().unwrap();
    assert_eq!(output.stdout, b"readyok\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("received: isready"));
}

#[test]
fn another_parser_reads_the_handshake_and_the_reports() {
    let mut engine = Engine::start();
    for line in engine.ask("uci") {
        // It prints an empty default as nothing.
        assert_eq!(vampirc_uci::parse_one(&line).to_string(), line.replace("<empty>", ""));
    }
    engine.send("go depth 3");
    for line in engine.read_to("bestmove").iter().filter(|line| line.starts_with("info")) {
        // It cannot read three-dimensional moves.
        let UciMessage::Info(fields) = vampirc_uci::parse_one(line.split_once(" pv ").unwrap().0) else {
            panic!("{line}");
        };
        let names: Vec<_> = fields.iter().map(UciInfoAttribute::get_name).collect();
        assert_eq!(names, ["depth", "seldepth", "multipv", "score", "nodes", "nps", "hashfull", "time"]);
    }
}
