//! The 25 weights of the evaluation.

use dragonfish::dragonchess::Classical;
use dragonfish::game::{Evaluator, Parameter, Score};

use crate::bad_input::assert_refused;
use crate::positions::{assert_legal, random_game};
use crate::process::Engine;

pub fn evaluation(engine: &mut Engine, commands: &str) -> i32 {
    let lines = engine.ask(format!("{commands}\neval"));
    lines.last().unwrap().strip_prefix("Final evaluation: ").unwrap().parse().unwrap()
}

pub fn set(weight: &Parameter, value: i32) -> String {
    format!("setoption name {} value {value}", weight.name)
}

pub fn classical_engine() -> Engine {
    let mut engine = Engine::start();
    engine.tell("setoption name Use NNUE value false");
    engine
}

/// Asserts of each weight that `differs` holds in one of some games with uneven material.
fn assert_each_weight(differs: impl Fn(&mut Engine, &Parameter) -> bool) {
    assert_eq!(Classical::WEIGHTS.len(), 25);
    let games: Vec<_> = (0..16).map(|seed| random_game(seed, 100 + 25 * seed as usize)).collect();
    let mut engine = classical_engine();
    for weight in Classical::WEIGHTS {
        let takes_effect = games.iter().any(|game| {
            engine.tell(game);
            let differs = differs(&mut engine, weight);
            engine.tell(set(weight, weight.default));
            differs
        });
        assert!(takes_effect, "{} changes nothing", weight.name);
    }
}

#[test]
fn each_weight_changes_eval() {
    assert_each_weight(|engine, weight| {
        evaluation(engine, "") != evaluation(engine, &set(weight, weight.max))
    });
}

#[test]
fn each_weight_set_between_two_searches_rules_the_second() {
    assert_each_weight(|engine, weight| {
        let mut score = |commands: &str| engine.search(format!("{commands}\ngo depth 2")).last().score;
        let (first, second) = (score("ucinewgame"), score(&set(weight, weight.max)));
        assert_eq!(second, score("ucinewgame"), "a cached score outlived {}", weight.name);
        first != second
    });
}

#[test]
fn decimals_are_kept_and_a_bad_value_leaves_the_old_one() {
    let mut engine = classical_engine();
    let empty = "12/12/12/12/12/12/12/12";
    engine.tell(format!("position fen {empty}|k11/ww10/12/12/12/12/12/1MMMMMMMMMMK|{empty} w"));
    let mut with = |value| evaluation(&mut engine, &format!("setoption name WeightMage value {value}"));
    assert_eq!(with("1e2"), with("100"));
    let rising = [with("78"), with("78.125"), with("79")];
    assert!(rising.is_sorted_by(|lower, higher| lower < higher), "{rising:?}");
    for bad in ["NaN", "inf", "-infinity", "1e400", "1000.01", "-0.5", "1,5", "1 2"] {
        assert_refused(&mut engine, format!("setoption name WeightMage value {bad}"), &["WeightMage", bad]);
        assert_eq!(evaluation(&mut engine, ""), rising[2]);
    }
}

#[test]
fn the_order_of_setting_does_not_matter() {
    let settings: Vec<_> =
        Classical::WEIGHTS.iter().zip(50..).map(|(weight, at)| set(weight, 2 * at)).collect();
    let reversed: Vec<_> = settings.iter().rev().cloned().collect();
    let [forwards, backwards] = [settings, reversed].map(|settings| {
        classical_engine()
            .search(format!("{}\n{}\ngo depth 3", random_game(3, 80), settings.join("\n")))
            .untimed()
    });
    assert_eq!(forwards, backwards);
}

#[test]
fn weights_at_the_ends_of_their_ranges_give_no_false_mate() {
    let mut engine = classical_engine();
    // Pieces and terms go to their ends separately; only terms can be negative.
    for (pieces_high, terms_high) in [(true, true), (true, false), (false, true), (false, false)] {
        for weight in Classical::WEIGHTS {
            let high = if weight.min < 0 { terms_high } else { pieces_high };
            engine.tell(set(weight, if high { weight.max } else { weight.min }));
        }
        for game in [random_game(4, 20), random_game(5, 60)] {
            assert!(evaluation(&mut engine, &game).abs() <= Classical::LIMIT);
            let answer = engine.search("go depth 3 nodes 100000");
            assert_legal(&game, &answer);
            for info in &answer.infos {
                let sane =
                    matches!(info.score, Some(Score::Centipawns(score)) if score.abs() <= Classical::LIMIT);
                assert!(sane, "{info}");
            }
        }
    }
}
