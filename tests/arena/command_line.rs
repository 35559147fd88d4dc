//! The command lines that people and outside tools write, and the lines that they read.

use dragonfish::cli::runner::matches::help;
use dragonfish::dragonchess::Position;
use dragonfish::game::Game;
use dragonfish::report::MAX_PLAYERS;
use serde_json::{Value, json};

use crate::support::{DRAWN, ENGINE, MATE, MOCK, Match, Output};

#[test]
fn a_match_prints_the_lines_of_cutechess() {
    let output = Match::mocks(&[MATE, MATE]).play("--srand 7");
    let lines: Vec<_> = output.stdout.lines().collect();
    let expected = [
        "Seed: 7",
        "Started game 1 of 2 (A vs B)",
        "Finished game 1 (A vs B): 1-0 {White mates}",
        "Score of A vs B: 1 - 0 - 0  [1.000] 1",
        "Started game 2 of 2 (B vs A)",
        "Finished game 2 (B vs A): 1-0 {White mates}",
        "Score of A vs B: 1 - 1 - 0  [0.500] 2",
    ];
    assert_eq!(lines[..7], expected);
    assert!(
        lines[7].starts_with("Elo difference: 0.0 +/- ") && lines[7].ends_with("50.0 %, DrawRatio: 0.0 %")
    );
}

#[test]
fn without_engines_the_one_beside_the_runner_plays_itself() {
    let output = Match::new("-maxmoves 6 -each timemargin=30000").play("-debug");
    assert_eq!(output.verdicts().len(), 4);
    assert!(output.stdout.contains("): go movetime 10\n"));
}

#[test]
fn the_command_line_of_chess_tuning_tools() {
    let entry = |name, value| {
        let lines = ["uci".to_owned(), format!("setoption name WeightDragon value {value}")];
        json!({ "command": ENGINE, "name": name, "protocol": "uci", "initStrings": lines })
    };
    let list = json!([entry("engine1", "78.12500000000001"), entry("engine2", "1e2")]);
    let run = Match::new(
        "-concurrency 1 -engine conf=engine1 restart=auto tc=inf nodes=100 \
         -engine conf=engine2 restart=auto tc=inf nodes=100 -openings file=b.epd format=epd order=random \
         -rounds 2 -games 2 -repeat -recover -debug -pgnout out.pgn -maxmoves 4",
    );
    let run = run.named("cutechess-cli").file("engines.json", list.to_string());
    let output = run.file("b.epd", Position::start().fen()).play("");
    assert_eq!(output.after("Score of engine1 vs engine2: ").len(), 4);
    assert!(output.sent("engine1", "").contains(&"setoption name WeightDragon value 78.12500000000001"));
}

#[test]
fn the_command_line_of_weather_factory() {
    let run = Match::new("-config discard=true outname=c.json -output format=cutechess")
        .named("fastchess")
        .mock("", "name=é proto=uci option.Hash=8")
        .mock("", "name=é proto=uci option.Hash=8")
        .flags(
            "-resign movecount=3 score=400 -draw movenumber=40 movecount=8 score=10 -recover -concurrency 1",
        )
        .flags("-each tc=500+0.05 -openings file=b.epd format=epd order=random plies=16 -repeat 2 -games 2");
    let output = run.file("b.epd", Position::start().fen()).play("-rounds 2 -pgnout F fi");
    assert_eq!(output.verdicts(), [DRAWN; 4]);
    assert!(output.stdout.is_ascii() && !output.stdout.contains("\n\n") && !output.stdout.contains(": +"));
    assert_eq!(output.after(r"Score of \u{e9} vs \u{e9}-2: ").len(), 4);
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    let run = Match::mocks(&["", ""]);
    let cases = [
        ("-tb /tables", "-tb: this flag is not supported"),
        ("-each whitepov", "-each whitepov: this key"),
        ("-each proto=xboard", "proto=xboard: supported: uci"),
        ("-each tc=fast", "tc=fast: expected [MOVES/]"),
        ("-each st=0", "st=0: expected seconds"),
        ("-each agent=gigax", "the built-in agents are transfer"),
        ("-each conf=x", "engines.json"),
        ("-rounds", "-rounds: a value is missing"),
        ("--rounds=2", "a space divides"),
        ("-engine ./rival", "a program is cmd=PATH"),
        ("-rounds -1", "-rounds -1: expected a number"),
        ("-rounds 1 2", "unexpected '2'"),
        ("-rounds 100000000", "more than 100,000,000 games"),
        ("-concurrency 1025", "to 1024"),
        ("-variant atomic", "unknown variant 'atomic'"),
        ("-tournament knockout", "knockout"),
        ("-seeds 1", "-seeds needs"),
        ("-resign movecount=3", "score= is missing"),
        ("-sprt elo0=5 elo1=0", "elo0 must be less"),
        ("-sprt elo0=0 elo1=5 model=bayesian", "bayesian"),
        ("-sprt elo0=0 elo1=5 -engine", "exactly two"),
        ("-output format=json", "format=json"),
        ("-config file=c.json", "-journal FILE"),
        ("-pgnout p colour=true", "colour=true"),
        ("-pgnout same -journal ./same", "a file of their own"),
        ("-openings policy=round -games 2 -repeat 4", "a multiple of -repeat"),
        ("-sprt elo0=0 elo1=5 -report penta=false", "judged by pairs"),
        ("-reverse -tournament swiss", "-reverse"),
        ("-upgrade", "needs -journal"),
        ("-shard 1/2", "-shard needs -srand"),
        ("-shard 1/2 -srand 1 -tournament swiss", "Swiss"),
        ("-shard 1/2 -srand 1 -sprt elo0=0 elo1=5", "SPRT"),
        ("-shard 0/2 -srand 1", "I from 1 to N"),
    ];
    cases.iter().for_each(|(flags, cause)| run.refuse(flags, cause));
    Match::new("-engine -engine tc=inf").refuse("", "engine 1 needs a limit");
    Match::new("-engine st=1").refuse("", "from 2 to");
    assert_eq!(Output::of(Match::new("report -csv").spawn("")).status, Some(2));
    Match::new("stray").refuse("", "'stray'");
}

#[test]
fn a_list_of_engines_is_read_as_people_save_it_or_the_fault_is_named() {
    let list = |command: &str, option: Value| {
        let options = json!([{ "name": "Clear Hash", "type": "button" }, option]);
        serde_json::to_string_pretty(&json!([{ "name": "Zoé", "command": command, "options": options }]))
            .unwrap()
    };
    let run = || Match::mocks(&[""]).flags("-debug -engine conf=Zoé");
    let clean = list(MOCK, json!({ "name": "Hash", "value": 3 }));
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = clean.chars().map(|letter| letter as u8).collect();
    for bytes in [clean.into_bytes(), marked.into_bytes(), utf16, latin1] {
        let output = run().file("engines.json", bytes).play("");
        assert_eq!(output.sent(r"Zo\u{e9}", "setoption name Hash")[0], "setoption name Hash value 3");
    }
    let valueless = list(MOCK, json!({ "name": "Hash", "value": null }));
    run().file("engines.json", valueless).refuse("", "option 'Hash' has no value");
    let unsplit = list("node engine.js", json!({ "name": "Hash", "value": 3 }));
    run().file("engines.json", unsplit).refuse("", "give each argument with arg=");
    let nameless = list("", json!({ "name": "Hash", "value": 3 }));
    run().file("engines.json", &nameless).refuse("", "its command is empty");
    run().file("engines.json", nameless).refuse("conf=Zoe", r#"no engine of this name, only ["Zoé"]"#);
}

#[test]
fn a_match_may_have_as_many_engines_as_a_report_can_rate() {
    let run = Match::new(&"-engine ".repeat(MAX_PLAYERS + 1));
    run.refuse("-each nodes=1", &format!("from 2 to {MAX_PLAYERS} times"));
}

#[test]
fn the_help_and_the_manual_name_the_same_flags() {
    let help = help();
    assert!(help.contains(&dragonfish::catalogue::names()));
    assert_eq!(Output::of(Match::new("-rounds 1 --help").spawn("")).stdout, help);
    assert_eq!(Output::of(Match::new("compliance -help").spawn("")).stdout, help);
    let manual = include_str!("../../docs/matches.md");
    let words = help.split(|letter: char| letter.is_whitespace() || "[],".contains(letter));
    for word in words.filter(|word| word.starts_with('-') || word.contains('=')) {
        let name = word.split_inclusive('=').next().unwrap();
        assert!(manual.contains(name), "the manual lacks {name}");
    }
}
