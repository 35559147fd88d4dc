//! PGN and the totals.

use dragonfish::dragonchess::Position;
use dragonfish::game::Score;
use dragonfish::protocol::MoveList;
use dragonfish::record::pgn::read;

use crate::support::{MATE, Match};

#[test]
fn pgn_has_the_score_depth_and_time_of_each_move() {
    let run = Match::mocks(&[&format!("{MATE}; score=mate 2"), &format!("{MATE}; score=cp -5")]);
    run.play("-games 1 -pgnout file=p -event Open -each tc=40/60");
    let pgn = run.read("p");
    assert!(pgn.starts_with("[Event \"Open\"]\n[Site \"?\"]\n[Date \"2"), "{pgn}");
    assert!(
        pgn.contains("[Result \"1-0\"]\n[Variant \"dragonchess\"]\n")
            && pgn.contains("[TimeControl \"40/60\"]")
    );
    let replay = read::games(&pgn).next().unwrap().unwrap().replay::<Position>().unwrap();
    let notes: Vec<_> =
        replay.moves.iter().map(|played| played.comments[0].split_once(' ').unwrap()).collect();
    assert_eq!(notes.iter().map(|note| note.0).collect::<Vec<_>>(), ["+M3/3", "-0.05/3", "+M3/3"]);
    assert!(notes.iter().all(|note| note.1.strip_suffix('s').unwrap().parse::<f64>().is_ok()));

    run.play("-games 1 -pgnout p min append=false");
    assert_eq!(run.read("p").matches("[Event").count(), 1);
    assert!(
        run.read("p").ends_with("\n\n1. R3g1-3d4 R3g8x3a2 2. R3d4x3g7# {White mates} 1-0\n\n"),
        "{}",
        run.read("p")
    );
}

#[test]
fn a_move_keeps_the_last_score_of_its_best_line() {
    let script = |flood: u32| {
        format!(
            "go => say info depth 1 score cp 1 | say info depth 2 multipv 1 score cp 20 \
             | say info depth 2 multipv 2 score cp 3 | repeat {flood} info depth 9 nodes 5 \
             | say info string depth 7 score cp 4 time 1.8 | say bestmove $move"
        )
    };
    let run = Match::mocks(&[&script(1), &script(9000)]);
    run.play("-games 1 -maxmoves 1 -journal j");
    let game = &run.games("j")[0];
    let thoughts = game.moves.iter().map(|entry| entry.unwrap().1.unwrap());
    let reports: Vec<_> = thoughts.map(|thought| (thought.score, thought.depth)).collect();
    assert_eq!(reports, [(Some(Score::Centipawns(20)), 2); 2]);
}

#[test]
fn whole_games_read_back_from_pgn_under_any_name() {
    let names = [r#"A "x" \ <b>"#, "=1+1"];
    let run = Match::new("-each nodes=200 -rounds 2 -journal j -pgnout p");
    let run = names.iter().fold(run, |run, name| run.word("-engine").word(format!("name={name}")));
    run.play("");
    let (pgn, records) = (run.read("p"), run.games("j"));
    assert_eq!(read::games(&pgn).count(), 4);
    assert!(pgn.lines().all(|line| line.len() < 80));
    for (game, record) in read::games(&pgn).map(Result::unwrap).zip(records) {
        let moves: MoveList =
            game.replay::<Position>().unwrap().moves.iter().map(|played| played.legal).collect();
        assert_eq!(moves.to_string(), record.moves.text());
        assert_eq!(game.result, Some(record.verdict.result));
        assert_eq!([game.tag("White"), game.tag("Black")], record.players.map(|player| Some(names[player])));
    }
}

#[test]
fn one_sided_and_empty_matches_give_numbers() {
    for scripts in [["", "moves=none"], ["moves=none", ""], ["", ""]] {
        let output = Match::mocks(&scripts).play("-sprt elo0=0 elo1=5 -rounds 1");
        assert_eq!(output.after("SPRT: llr").len(), 1);
        assert!(!["NaN", "inf", "accepted"].iter().any(|word| output.stdout.contains(word)), "{output:#?}");
    }
    assert_eq!(Match::mocks(&["", ""]).play("-rounds 0 -srand 1").stdout, "Seed: 1\nFinished match\n");
}

#[test]
fn an_sprt_stops_at_its_verdict_and_stays_stopped() {
    let run = Match::new("-engine name=A -each nodes=1").mock("moves=none", "name=B");
    let run = run.flags("-sprt elo0=0 elo1=100 -journal j -concurrency 2");
    let output = run.play("");
    assert!(output.after("SPRT: ").last().unwrap().ends_with("H1 was accepted"));
    assert_eq!(output.after("Forfeits by B: "), [output.verdicts().len().to_string()]);
    let again = run.play("");
    assert!(again.after("Started").is_empty() && again.stdout.contains("H1 was accepted"));
}

#[test]
fn an_sprt_that_only_repeats_its_games_ends_undecided() {
    let output = Match::mocks(&["", ""]).play("-sprt elo0=-1 elo1=1");
    assert_eq!((output.verdicts().len(), output.after("The test ends undecided").len()), (102, 1));
    assert!(!output.stdout.contains("accepted"));
}

#[test]
fn games_that_finish_out_of_order_are_paired_by_number() {
    // B fails in the first opening and A in the second. Game 1 waits for all the others.
    let a = "go if after 2b22b3 => say bestmove";
    let b = "go if after 2a22a3 if ply 1 => await j 4 | say bestmove; go if after 2a22a3 => say bestmove";
    let run = Match::mocks(&[a, b]).file("b.pgn", "1. W2a2-2a3 *\n1. W2b2-2b3 *");
    let output = run.play("-openings file=b.pgn -rounds 2 -concurrency 2 -journal j");
    assert!(output.after("Finished game ")[3].starts_with("1 (A vs B): 1-0 {Black makes an illegal"));
    assert!(output.stdout.contains("Ptnml(0-2): [1, 0, 0, 0, 1]"), "{output:#?}");
}
