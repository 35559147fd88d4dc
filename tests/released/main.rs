//! What users stored with version 0.1.0 still opens, reports and resumes.
//!
//! That version's programs wrote everything in `files`, which must never be made anew. The constants
//! below hold their command lines. No test depends on the moves that today's engine chooses.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "each suite uses a part")]
mod support;

use std::fs;
use std::path::Path;

use dragonfish::dragonchess::Position;
use dragonfish::host::agent;
use dragonfish::protocol::MoveList;
use dragonfish::record::pgn::read;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use serde_json::Value;
use support::{ENGINE, Match, Output, install};

const MATCH: &str = "-engine agent=gygax -engine agent=transfer -each nodes=200 -resign movecount=2 score=600 \
                     -maxmoves 25 -srand 7 -rounds 3 -sprt elo0=0 elo1=50 -journal match.jsonl -pgnout match.pgn";
/// The two shards had different builds of B.
const SHARDS: &str = "-variant chaos -engine name=A -engine name=B cmd=./engine -each nodes=100 -maxmoves 12 -rounds 2 -srand 7";
const TUNING: &str = "tune -srand 7 -each nodes=50 -generations 2 -population 4 -games 2 -check 2 -maxmoves 25 \
                      -resign movecount=1 score=300 twosided=true -out .";
/// The network was trained on these games for one epoch, and then compressed.
const SELF_PLAY: &str =
    "selfplay -out selfplay.games -games 40 -nodes 200 -srand 7 -concurrency 1 -network none";

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)).unwrap()
}

fn with(files: &[&str], flags: &str) -> Match {
    files.iter().fold(Match::new(flags), |run, name| run.file(name, stored(name)))
}

/// Asserts that `new` has every field of `old`, and the same value for each that is no estimate.
fn assert_kept(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().for_each(|(key, value)| {
            let place = format!("{place}.{key}");
            assert_kept(value, new.get(key).unwrap_or_else(|| panic!("{place} is gone")), &place);
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, place));
        }
        _ if old.is_f64() => assert!(new.is_number(), "{place}"),
        _ => assert_eq!(old, new, "{place}"),
    }
}

#[test]
fn a_journal_gives_its_report_again_in_place_of_the_old_one() {
    let run = with(&["match.jsonl", "match.json"], "report match.jsonl -json match.json -html match.html");
    assert_eq!(run.succeed("").after("Score of "), ["gygax vs transfer: 0 - 3 - 3  [0.250] 6"]);
    let [old, new] = [stored("match.json"), run.read("match.json").into()];
    assert_kept(&serde_json::from_slice(&old).unwrap(), &serde_json::from_slice(&new).unwrap(), "report");
}

#[test]
fn shards_of_two_builds_are_still_one_match() {
    let output = with(&["shard1.jsonl", "shard2.jsonl"], "report shard1.jsonl shard2.jsonl").succeed("");
    assert_eq!(output.after("Score of "), ["A vs B: 1 - 1 - 2  [0.500] 4"]);
}

#[test]
fn the_pgn_holds_the_games_of_the_journal() {
    let run = with(&["match.jsonl", "match.pgn"], "");
    let (pgn, records) = (run.read("match.pgn"), run.games("match.jsonl"));
    assert_eq!(read::games(&pgn).count(), 6);
    for (game, record) in read::games(&pgn).map(Result::unwrap).zip(records) {
        let moves: MoveList =
            game.replay::<Position>().unwrap().moves.iter().map(|played| played.legal).collect();
        assert_eq!(
            (moves.to_string().as_str(), game.result),
            (record.moves.text(), Some(record.verdict.result))
        );
    }
}

#[test]
fn a_match_resumes_with_a_new_engine_once_that_is_allowed() {
    let run = with(&["match.jsonl", "match.pgn"], MATCH);
    let games = run.games("match.jsonl");
    run.refuse("", "add -upgrade");
    let output = run.play("-rounds 4 -upgrade");
    assert_eq!((output.after("Resuming after "), output.verdicts().len()), (vec!["6 of 8 games"], 2));
    assert_eq!(run.games("match.jsonl")[..6], games);
    let pgn = run.read("match.pgn");
    assert!(pgn.as_bytes().starts_with(&stored("match.pgn")) && read::games(&pgn).count() == 8, "{pgn}");
}

#[test]
fn a_match_resumes_as_it_is_with_the_engine_that_played_it() {
    // The old program is not here, so the journal is told that it was today's.
    let journal = String::from_utf8(stored("match.jsonl")).unwrap();
    let header: Value = serde_json::from_str(journal.lines().next().unwrap()).unwrap();
    let today = crc32fast::hash(&fs::read(ENGINE).unwrap());
    let journal = journal.replacen(&header["programs"][0].to_string(), &today.to_string(), 2);
    let torn = &journal[..journal.len() - 20];
    let run = Match::new(MATCH).file("match.jsonl", torn);
    install(ENGINE, &run.path("kept"));
    assert_eq!(run.play("-each cmd=./kept").after("Started game "), ["6 of 6 (transfer vs gygax)"]);
    assert!(run.read("match.jsonl").starts_with(torn.rsplit_once('\n').unwrap().0));
}

#[test]
fn a_shard_resumes() {
    let run = with(&["shard2.jsonl"], SHARDS).flags("-shard 2/2 -journal shard2.jsonl");
    install(ENGINE, &run.path("engine"));
    assert_eq!(run.play("-rounds 4 -upgrade").after("Resuming after "), ["2 of 4 games"]);
}

#[test]
fn a_tuning_run_gives_its_agent_again_and_goes_on() {
    let run = with(&["tuned.uci"], TUNING).file("journal.jsonl", stored("tuning.jsonl"));
    let settings = || agent::parse(&run.read("tuned.uci")).unwrap();
    let (games, tuned) = (run.games("journal.jsonl"), settings());
    assert!(run.beside("report journal.jsonl").succeed("").stdout.starts_with("Seed 7: 20 games"));
    run.refuse("", "add -upgrade");
    assert_eq!(run.succeed("-upgrade").after("Resuming after "), ["20 of 20 games"]);
    assert_eq!(settings(), tuned);
    run.succeed("-generations 3");
    let all = run.games("journal.jsonl");
    assert!(all.len() == 30 && all[..20] == games && settings() != tuned);
}

#[test]
fn an_agent_plays_with_its_weights() {
    let run = with(&["tuned.uci"], "-engine agent=tuned.uci -engine -each nodes=50 -maxmoves 6");
    let output = run.play("-debug");
    assert_eq!(output.after("Evaluation of tuned: "), ["the weights"]);
    assert!(output.sent("tuned", "").contains(&"setoption name WeightSylph value 63"));
}

#[test]
fn self_play_goes_on_and_trains_a_network() {
    let run = with(&["selfplay.games"], SELF_PLAY);
    assert!(run.succeed("").stdout.contains("40 games and 2460 positions"));
    run.succeed("-games 41");
    assert!(fs::read(run.path("selfplay.games")).unwrap().starts_with(&stored("selfplay.games")));
    run.beside("train -data selfplay.games -out new.nnue -epochs 1").succeed("");
}

#[test]
fn a_network_judges_as_it_did() {
    let network = decompress_to_vec_zlib(&stored("network.nnue.zlib")).unwrap();
    let run = Match::new("").file("network.nnue", network);
    for (moves, score) in [("3g13d4 3g83a2", "-87"), ("2g22g3 2b82c6 2b12c3", "8")] {
        let commands =
            format!("setoption name EvalFile value network.nnue\nposition startpos moves {moves}\neval");
        let mut engine = std::process::Command::new(ENGINE);
        engine.arg(commands).current_dir(run.path("")).stdout(std::process::Stdio::piped());
        assert_eq!(Output::of(engine.spawn().unwrap()).after("Final evaluation: "), [score]);
    }
}
