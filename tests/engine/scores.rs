//! The scale of `score cp`, and `UCI_ShowWDL`.

use dragonfish::dragonchess::{Hybrid, Position};
use dragonfish::game::{Chances, Evaluator, Game, Score};

use crate::positions::{MATE_IN_ONE, random_game};
use crate::process::Engine;

#[test]
fn a_hundred_centipawns_are_an_expected_result_of_three_quarters() {
    let mut weights = Hybrid::default();
    weights.set_switch(0, false);
    for scale in [Hybrid::default().scale(), weights.scale()] {
        let own = Score::Centipawns(scale.pawn);
        let Chances { win, draw, .. } = scale.chances(own);
        assert_eq!(scale.report(own), Score::Centipawns(100));
        assert!((745..=755).contains(&(win + draw / 2)), "{scale:?}");
    }
}

#[test]
fn chances_are_shown_on_request_and_follow_the_score() {
    let mut engine = Engine::start();
    assert_eq!(engine.search("go depth 2").last().chances, None);
    engine.tell("setoption name UCI_ShowWDL value true");
    let mut expectations: Vec<_> = (0..12)
        .filter_map(|seed| {
            let answer = engine.search(random_game(seed, 20) + "\ngo depth 2");
            let Chances { win, draw, loss } = answer.last().chances.unwrap();
            assert_eq!(win + draw + loss, 1000);
            let Some(Score::Centipawns(score)) = answer.last().score else { return None };
            Some((score, win as i32 - loss as i32))
        })
        .collect();
    expectations.sort();
    assert!(expectations.is_sorted_by_key(|&(_, margin)| margin), "{expectations:?}");
    assert!(expectations[0].1 < expectations.last().unwrap().1);
    let mate = engine.search(format!("{MATE_IN_ONE}\ngo depth 2"));
    assert_eq!(mate.last().chances, Some(Chances { win: 1000, draw: 0, loss: 0 }));
}

/// Scarlet's King becomes hunted when the last but one of its officers goes.
#[test]
fn the_score_does_not_jump_where_a_hunt_begins() {
    const EMPTY: &str = "12/12/12/12/12/12/12/12";
    let evaluator = Hybrid::default();
    let score = |officers: &str, army: &str| {
        let ground = format!("{officers}k4/3wwwwww3/12/12/12/12/3WWWWWW3/2{army}K5");
        let position = Position::from_fen(&format!("{EMPTY}|{ground}|{EMPTY} w")).unwrap();
        100 * evaluator.evaluate(&position, &evaluator.accumulate(&position)) / evaluator.scale().pawn
    };
    for army in ["OHT1", "OUHC", "HTCM"] {
        let [three, two, one] = ["4uuu", "5uu", "6u"].map(|officers| score(officers, army));
        assert!(((one - two) - (two - three)).abs() < 60, "{army}: {three}, {two}, {one}");
    }
}
