//! What the engine makes of the exotic pieces and the bosses.

use dragonfish::game::{Game, Score};

use crate::placed;
use crate::process::{Answer, Engine};

fn engine(variant: &str) -> Engine {
    let mut engine = Engine::start();
    engine.tell(format!("setoption name UCI_Variant value {variant}"));
    engine
}

/// Searches these moves alone, or with none given, all.
fn search(pieces: &str, moves: &str) -> Answer {
    let limit = if moves.is_empty() { "" } else { "searchmoves" };
    engine("chaos").search(format!("position fen {}\ngo depth 6 {limit} {moves}", placed(pieces).fen()))
}

fn evaluate(engine: &mut Engine, pieces: &str) -> i32 {
    let lines = engine.ask(format!("position fen {}\neval", placed(pieces).fen()));
    lines.last().unwrap().strip_prefix("Final evaluation: ").unwrap().parse().unwrap()
}

#[test]
fn it_keeps_its_bomber_from_its_own_king() {
    let pieces = "Kg1 Xe2 Pa2 Pg2 Ph2 Ra1 kg8 pa7 pg7 ph7 qd8";
    assert_eq!(search(pieces, "e2f2 e2f1 e2e3").best.unwrap(), "e2e3");
    let beside_the_king = search("Kg1 Xf1 Pa2 Pg2 Ph2 Ra1 kg8 pa7 pg7 ph7 rf8", "");
    assert!(matches!(beside_the_king.last().score, Some(Score::Centipawns(_))), "{beside_the_king:?}");
}

#[test]
fn it_wins_by_a_blast() {
    let answer = search("Ka1 Re1 xe5 kf6 qh5", "");
    assert_eq!((answer.last().score, answer.best.as_deref()), (Some(Score::Mate(1)), Some("e1e5")));
}

#[test]
fn it_prefers_the_necromancers_capture() {
    for (pieces, capture) in [("Mc3 Bg3", "c3e5"), ("Bc3 Mg3", "g3e5")] {
        assert_eq!(search(&format!("Ke1 Pe2 ke8 pe7 ne5 {pieces}"), "").best.unwrap(), capture);
    }
}

#[test]
fn it_respects_the_assassins_reach() {
    // The pawn on d4 is free, but for the Assassin behind its wall.
    let pieces = |guard| format!("Kg1 Qd1 Pg2 Ph2 kg8 pg7 ph7 pd4 pc6 pd6 pe6 {guard}");
    assert_eq!(search(&pieces("ad8"), "d1d4 g2g3").best.unwrap(), "d1d4");
    assert_eq!(search(&pieces("ad7"), "d1d4 g2g3").best.unwrap(), "g2g3");
}

#[test]
fn each_value_is_what_its_piece_adds() {
    let mut engine = engine("chaos");
    for (name, letter) in [
        ("Necromancer", 'M'),
        ("Bomber", 'X'),
        ("Assassin", 'A'),
        ("Hydra", 'H'),
        ("Head", 'D'),
        ("Phylactery", 'Y'),
    ] {
        let [low, high] = [200, 700].map(|value| {
            engine.tell(format!("setoption name Value{name} value {value}"));
            evaluate(&mut engine, &format!("Ka1 Pb2 kh8 pg7 {letter}d3"))
        });
        assert_eq!(high - low, 500, "{name}");
    }
}

#[test]
fn a_personality_scores_black_in_its_own_variant() {
    let pieces = "Ka1 Rb1 kh8 yb8 pa4 pc3 pe5 pf7 pg7 ph6";
    for (variant, for_black) in [("lich", -500), ("swarm", 2 * 15), ("fortress", 4 * 10), ("chaos", 0)] {
        let mut engine = engine(variant);
        let with = evaluate(&mut engine, pieces);
        engine.tell("setoption name Personality value false");
        // Each total is rounded by itself.
        assert!((evaluate(&mut engine, pieces) - with - for_black).abs() <= 1, "{variant}");
    }
}

#[test]
fn it_still_moves_where_the_gui_calls_the_draw() {
    let mut engine = engine("chess");
    for position in [
        "startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
        "fen 4k3/8/8/8/8/8/8/R3K3 w - - 120 90",
        "fen 4k3/8/8/8/8/8/8/4K3 w",
    ] {
        assert!(engine.search(format!("position {position}\ngo depth 3")).best.is_some(), "{position}");
        assert_eq!(engine.ask("query result"), ["response draw"]);
    }
    assert_eq!(engine.search("position fen k7/8/1Q6/8/8/8/8/K7 b\ngo depth 3").best, None);
}
