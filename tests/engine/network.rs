//! `Use NNUE` and `EvalFile`.

use std::fs;

use dragonfish::dragonchess::network::{HIDDEN, INPUTS, Network, STAGES};
use dragonfish::dragonchess::{Classical, Position};
use dragonfish::game::{Evaluator, Game};

use crate::bad_input::assert_refused;
use crate::positions::random_game;
use crate::process::Engine;
use crate::weights::{evaluation, set};

const OFF: &str = "setoption name Use NNUE value false";
const ON: &str = "setoption name Use NNUE value true";

/// A network that counts one Dragon as 1200 and sees nothing else.
fn dragon_counter() -> Vec<u8> {
    let mut weights = vec![[0.0; HIDDEN]; INPUTS + 2 * STAGES + 1];
    weights[INPUTS + 2 * STAGES][2] = 3.0;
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
fn a_weight_moves_eval_alike_with_the_network_on_and_off() {
    let mut engine = Engine::start();
    engine.tell(random_game(2, 150));
    for weight in Classical::WEIGHTS {
        let [on, off] = [ON, OFF].map(|switch| {
            let before = evaluation(&mut engine, &format!("{switch}\n{}", set(weight, weight.default)));
            evaluation(&mut engine, &set(weight, weight.default + 37)) - before
        });
        assert_eq!(on, off, "{}", weight.name);
    }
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
    let mut overflowing = changed(9, 0x7F);
    overflowing.truncate(sound.len() - 4);
    overflowing.extend(crc32fast::hash(&overflowing).to_le_bytes());
    for (bytes, cause) in [
        (Vec::new(), "not a Dragonfish network"),
        (sound[..6].to_vec(), "bytes"),
        (sound[..sound.len() - 1].to_vec(), "bytes"),
        ([&sound[..], &[0]].concat(), "bytes"),
        (changed(4, 2), "version 2"),
        (changed(5000, 1), "checksum"),
        (overflowing, "overflow"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_refused(&mut engine, &load, &["EvalFile", "network.nnue", cause]);
        assert_eq!(evaluation(&mut engine, ""), 1200);
    }
    fs::remove_file(&path).unwrap();
    assert_refused(&mut engine, &load, &["network.nnue", "No such file"]);
}
