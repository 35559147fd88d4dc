//! What a run plays, finds and claims.

use std::collections::BTreeSet;

use dragonfish::dragonchess::{Classical, Position};
use dragonfish::game::{Evaluator, Game};
use dragonfish::record::{GameRecord, GameResult};

use crate::run::{AGENT, ALL_DRAWN, JOURNAL, REPORT, SUDDEN_DEATH, finish, overheard, tuned, tuner};
use crate::support::Match;

/// The place of the candidates among a journal's players.
const CANDIDATES: usize = 0;

fn opening(game: &GameRecord) -> Vec<&str> {
    game.moves.text().split(' ').take(8).collect()
}

#[test]
fn an_engine_that_hems_its_own_pieces_in_learns_better() {
    let run = tuner("-engine agent=transfer -param name=WeightMobility start=-600 step=250")
        .flags("-maxmoves 100 -resign movecount=2 score=1000 twosided=true")
        .flags("-generations 3 -population 16 -check 40");
    let output = finish(&run, "");
    assert!(tuned(&run)["WeightMobility"] > -400.0);
    assert_eq!(output.after("Stronger than the start: ").len(), 1, "{output:#?}");
}

#[test]
fn pure_noise_shows_no_gain() {
    // The option is idle without a clock, and the low level varies its moves.
    let run = tuner(SUDDEN_DEATH).flags("-generations 4 -population 8 -check 40 -engine agent=transfer");
    let output = finish(&run.word("option.Skill Level=1").word("-param").word("name=Move Overhead"), "");
    assert_eq!(output.after("No gain shown: ").len(), 1, "{output:#?}");
}

#[test]
fn drawn_games_give_the_mean_and_no_gain() {
    let run = tuner(ALL_DRAWN).flags("-generations 1 -population 200 -check 20 -nonormalize");
    let output = finish(&run, "");
    assert!(run.games(JOURNAL).iter().all(|game| game.verdict.result == GameResult::Draw));
    assert!(output.after("No gain shown: ")[0].starts_with("0 +/- "), "{output:#?}");
    // Each candidate strays by some 50 in every weight, and their mean by a seventh of that.
    let weights = tuned(&run).into_iter().filter(|(name, _)| name.starts_with("Weight"));
    let strays: Vec<f64> = weights.map(|(_, value)| (value - 100.0).abs()).collect();
    assert!(strays.len() == 25 && strays.iter().all(|&stray| stray < 30.0), "{strays:?}");
}

#[test]
fn the_check_has_openings_of_its_own() {
    let run = overheard(tuner(ALL_DRAWN).flags("-check 20"), "");
    finish(&run, "");
    let (sent, games) = (run.read("sent"), run.games(JOURNAL));
    let positions = sent.lines().filter_map(|line| line.strip_prefix("position startpos moves "));
    let all: BTreeSet<Vec<&str>> = positions.map(|moves| moves.split(' ').take(8).collect()).collect();
    let in_generations: BTreeSet<_> = games.iter().map(opening).collect();
    assert_eq!(all.difference(&in_generations).count(), 10);
}

#[test]
fn a_start_at_the_edge_keeps_huge_steps_within_the_range() {
    let run = tuner(ALL_DRAWN).flags("-param name=WeightMage start=0 max=10 decimals=3 -sigma 100");
    let run = overheard(run.flags("-population 20"), "");
    finish(&run, "");
    let sent = run.read("sent");
    let values: BTreeSet<&str> =
        sent.lines().filter_map(|line| line.strip_prefix("setoption name WeightMage value ")).collect();
    assert!(values.len() >= 40, "the candidates pile up at the ends: {values:?}");
    assert!(values.iter().all(|value| (0.0..=10.0).contains(&value.parse::<f64>().unwrap())));
}

#[test]
fn all_candidates_of_a_generation_play_the_same_pairs() {
    let run = tuner(ALL_DRAWN).flags("-games 4");
    finish(&run, "");
    let games = run.games(JOURNAL);
    let [first, second] = [1, 2].map(|round| {
        let own = games.iter().filter(|game| game.round == round && game.players.contains(&CANDIDATES));
        own.map(|game| (game.players, opening(game))).collect::<Vec<_>>()
    });
    for generation in [&first, &second] {
        assert_eq!(*generation, [&generation[..4]; 4].concat());
        for pair in generation.chunks(2) {
            let ([white, black], opening) = pair[0].clone();
            assert_eq!(pair[1], ([black, white], opening));
        }
    }
    assert!(first.iter().all(|(_, old)| second.iter().all(|(_, new)| old != new)));
}

#[test]
fn a_beaten_opponent_gives_way() {
    let run = tuner("-engine agent=transfer -opponent agent=random -param name=WeightSpace")
        .flags("-resign movecount=1 score=300 -generations 5 -population 16 -games 4");
    let output = finish(&run, "");
    let met: Vec<bool> = output.after("Generation ").iter().map(|line| line.contains("vs random")).collect();
    assert_eq!(met, [false, true, false, false, false], "{output:#?}");
}

#[test]
fn weights_that_differ_only_in_scale_become_the_same() {
    let normalized = |pieces: u32, material: u32, terms: u32| {
        let values = [[pieces; 14].as_slice(), &[material], &[terms; 10]].concat();
        let options = Classical::WEIGHTS.iter().zip(values);
        let run = tuner(ALL_DRAWN).flags("-generations 0 -engine");
        let run =
            options.fold(run, |run, (weight, value)| run.word(format!("option.{}={value}", weight.name)));
        finish(&run, "");
        tuned(&run)
    };
    let plain = normalized(100, 100, 100);
    assert_eq!(plain["WeightMaterial"], 100.0);
    assert_eq!(normalized(100, 300, 300), plain);
    assert_eq!(normalized(400, 25, 100), plain);
    assert_ne!(normalized(100, 100, 50), plain);
}

#[test]
fn the_agent_holds_every_option_and_can_play() {
    let run = tuner(ALL_DRAWN).flags("-engine agent=gygax option.Hash=2 -param name=WeightSpace");
    finish(&run, "");
    let options = tuned(&run);
    assert_eq!((options["Hash"], options["WeightGriffon"]), (2.0, 156.25));
    let game = Match::new("-engine agent=random -engine agent=tuned.uci -each nodes=50").flags(ALL_DRAWN);
    game.file("tuned.uci", run.read(AGENT)).play("");
}

#[test]
fn the_report_plots_each_weight_and_keeps_names_as_text() {
    let run = tuner(ALL_DRAWN).flags("-opponent name=<b>x -games 4");
    finish(&run, "");
    let page = run.read(REPORT);
    assert_eq!(page.matches("<svg").count(), 3 + Classical::WEIGHTS.len());
    assert!(page.contains("&lt;b&gt;x") && !page.contains("<b>x") && !page.contains("NaN"));
}

#[test]
fn the_agent_turns_the_network_off_and_leaves_the_table_alone() {
    let run = crate::support::Match::new("tune -each nodes=20 -generations 0 -check 2").flags(ALL_DRAWN);
    let run = run.file("mine.uci", "setoption name WeightSpace value 5").flags("-engine agent=mine.uci");
    finish(&run, "");
    let agent = run.read(crate::run::AGENT);
    assert!(agent.contains("Use NNUE value false") && !agent.contains("Hash"), "{agent}");
}

#[test]
fn only_values_that_can_be_sent_are_tried() {
    let run = tuner(ALL_DRAWN);
    run.refuse("-param name=MultiPV start=2 max=4 decimals=2", "whole number");
    finish(&run, "-param name=MultiPV start=2 min=1.2 max=3.8 -sigma 9 -population 8");
}

#[test]
fn a_run_without_generations_ends_at_the_start_that_it_prints() {
    let run = tuner(ALL_DRAWN);
    let output = finish(&run, "-generations 0");
    let value = tuned(&run)["WeightDragon"];
    assert_ne!(value, 100.0, "normalising has changed the scale");
    assert_eq!(output.after("WeightDragon: "), [format!("{value} -> {value}")]);
}

#[test]
fn half_of_a_book_is_kept_for_the_check() {
    let book = |size| -> String {
        let moves = Position::start().legal_moves().into_iter().take(size);
        moves.map(|first| format!("1. {first} *\n\n")).collect()
    };
    let run = overheard(tuner("-maxmoves 1 -generations 4 -check 8 -openings file=b.pgn"), "");
    let run = run.file("b.pgn", book(7));
    run.refuse("", "the book needs 8 openings and has 7");
    let run = run.file("b.pgn", book(9));
    finish(&run, "");
    let (sent, games) = (run.read("sent"), run.games(JOURNAL));
    let all: BTreeSet<&str> =
        sent.lines().filter_map(|line| line.strip_prefix("position startpos moves ")).collect();
    let in_generations: BTreeSet<&str> = games.iter().map(|game| opening(game)[0]).collect();
    assert_eq!((in_generations.len(), all.difference(&in_generations).count()), (4, 4));
    run.file("b.pgn", book(10)).refuse("", "book");
}
