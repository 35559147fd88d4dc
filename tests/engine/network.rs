//! `Use NNUE` and `EvalFile`.

use std::fs;

use dragonfish::dragonchess::network::{Network, Part, Shape, Weights};
use dragonfish::dragonchess::{Classical, Kind, Position};
use dragonfish::game::{Evaluator, Game};

use crate::bad_input::assert_refused;
use crate::positions::random_game;
use crate::process::Engine;
use crate::weights::{evaluation, set};

const OFF: &str = "setoption name Use NNUE value false";
const ON: &str = "setoption name Use NNUE value true";

/// A network that counts one Dragon as 1200 and sees nothing else.
fn dragon_counter() -> Vec<u8> {
    let mut weights = Weights::zero(Shape::OneLayer);
    weights.rows[Part::PieceValues.rows().start][Kind::Dragon as usize] = 3.0;
    Network::quantise(&weights).to_bytes()
}

fn without_scarlets_dragon() -> String {
    format!("position fen {}", Position::start().fen().replacen("3r3", "7", 1))
}

#[test]
fn without_the_network_the_score_is_the_classical_one() {
    let mut engine = Engine::start();
    let classical = Classical::default();
    for seed in 0..8 {
        let with_network = evaluation(&mut engine, &format!("{ON}\n{}", random_game(seed, 60)));
        let fen = engine.ask("d").pop().unwrap();
        let position = Position::from_fen(fen.trim_start_matches("Fen: ")).unwrap();
        let expected = classical.evaluate(&position, &classical.accumulate(&position));
        assert_eq!(evaluation(&mut engine, OFF), expected);
        assert_ne!(with_network, expected);
    }
}

#[test]
fn a_weight_takes_the_network_off_in_any_order_unless_all_options_are_at_their_defaults() {
    let dragon = &Classical::WEIGHTS[2];
    let (usual, changed) = (set(dragon, dragon.default), set(dragon, 100));
    let score = |commands: &[&str]| {
        evaluation(&mut Engine::start(), &format!("{}\n{}", without_scarlets_dragon(), commands.join("\n")))
    };
    let (network, by_usual, by_changed) = (score(&[]), score(&[OFF]), score(&[OFF, &changed]));
    assert!(network != by_usual && by_usual > by_changed && by_changed > 800, "{by_usual} {by_changed}");
    for (commands, expected) in [
        (vec![&usual[..]], by_usual),
        (vec![&changed], by_changed),
        (vec![ON, &usual], network),
        (vec![ON, &changed], by_changed),
        (vec![OFF, &usual], by_usual),
    ] {
        assert_eq!(score(&commands), expected, "{commands:?}");
        assert_eq!(score(&commands.iter().rev().copied().collect::<Vec<_>>()), expected, "{commands:?}");
    }
    assert_eq!(score(&[ON, &changed, &usual]), network);
}

#[test]
fn one_line_tells_that_a_weight_took_the_network_off() {
    let all: Vec<_> = Classical::WEIGHTS.iter().map(|weight| set(weight, 100)).collect();
    let lines = Engine::start().ask(all.join("\n"));
    assert!(matches!(&lines[..], [line] if line.starts_with("info string a weight")), "{lines:?}");
    Engine::start().tell(format!("{OFF}\n{}", all.join("\n")));
}

#[test]
fn no_cached_score_outlives_the_switch() {
    let mut engine = Engine::start();
    engine.tell(random_game(1, 40));
    let mut search = |commands: &str| engine.search(format!("{commands}\ngo depth 4")).untimed();
    let (first, second) = (search(ON), search(OFF));
    assert_eq!(second, search("ucinewgame"));
    assert_ne!(first, second);
}

#[test]
fn a_file_replaces_the_network_until_the_option_is_emptied() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my  network.nnue");
    fs::write(&path, dragon_counter()).unwrap();
    let mut engine = Engine::start();
    let embedded = evaluation(&mut engine, &without_scarlets_dragon());
    for empty in ["value <empty>", "value", ""] {
        assert_eq!(
            evaluation(&mut engine, &format!("setoption name EvalFile value {}", path.display())),
            1200
        );
        assert_eq!(evaluation(&mut engine, &format!("setoption name EvalFile {empty}")), embedded);
    }
}

#[test]
fn a_damaged_file_is_refused_and_the_old_network_stays() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("network.nnue");
    let load = format!("setoption name EvalFile value {}", path.display());
    let sound = dragon_counter();
    fs::write(&path, &sound).unwrap();
    let mut engine = Engine::start();
    engine.tell(format!("{load}\n{}", without_scarlets_dragon()));

    let changed = |place: usize, byte| [&sound[..place], &[byte], &sound[place + 1..]].concat();
    let overflowing = |bytes: &[u8], place: usize| {
        let bytes = [&bytes[..place], &[0x7F], &bytes[place + 1..bytes.len() - 4]].concat();
        [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
    };
    let with_policy = Network::embedded().to_bytes();
    for (bytes, cause) in [
        (Vec::new(), "not a Dragonfish network"),
        (sound[..6].to_vec(), "header"),
        (sound[..sound.len() - 1].to_vec(), "bytes"),
        ([&sound[..], &[0]].concat(), "bytes"),
        (changed(4, 3), "version 3"),
        (changed(12, 96), "96 units"),
        (changed(5000, 1), "checksum"),
        (overflowing(&sound, 25), "overflow"),
        (overflowing(&with_policy, with_policy.len() - 5), "overflow"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(&mut engine, &load, &["EvalFile", "network.nnue", cause]);
        assert_eq!(evaluation(&mut engine, ""), 1200);
    }
    fs::remove_file(&path).unwrap();
    assert_refused(&mut engine, &load, &["network.nnue", "os error 2"]);
}
