//! The options other than the weights.

use std::collections::BTreeSet;

use crate::bad_input::assert_refused;
use crate::positions::{assert_legal, random_game};
use crate::process::Engine;

/// Asserts that the table holds an earlier search still, or that it does not.
fn assert_table_survives(engine: &mut Engine, survives: bool, change: impl Fn(&mut Engine)) {
    let [unchanged, changed] = [false, true].map(|changes| {
        engine.search("ucinewgame\ngo depth 7");
        if changes {
            change(engine);
        }
        engine.search("go depth 7").untimed()
    });
    assert_eq!(changed == unchanged, survives);
}

#[test]
fn a_bad_value_is_refused_with_the_values_that_would_do() {
    let mut engine = Engine::start();
    let cases: [(&str, &[&str]); 8] = [
        ("Hush value 1", &["unknown option", "Hush"]),
        ("Skill Level 3", &["'value' after 'Skill Level'", "'3'"]),
        ("Hash", &["Hash", "needs a value"]),
        ("Threads value 1.5", &["Threads", "whole", "1.5"]),
        ("MultiPV value 0", &["MultiPV", "from 1 to 1024", "'0'"]),
        ("Skill Level value 11", &["Skill Level", "11"]),
        ("Ponder value yes", &["true or false", "yes"]),
        ("UCI_Variant value shogi", &["dragonchess", "'shogi'"]),
    ];
    for (setting, parts) in cases {
        assert_refused(&mut engine, format!("setoption name {setting}"), parts);
    }
    engine.tell("setoption name Ponder value TRUE\nsetoption name uci_variant value dragonchess");
}

#[test]
fn clear_hash_empties_the_table_whatever_value_comes_with_it() {
    for button in ["setoption name Clear Hash", "setoption name clear hash value true"] {
        assert_table_survives(&mut Engine::start(), false, |engine| engine.tell(button));
    }
}

#[test]
fn a_hash_out_of_range_leaves_the_old_table() {
    assert_table_survives(&mut Engine::start(), true, |engine| {
        for size in ["0", "-1", "1048577", "99999999999999999999"] {
            assert_refused(engine, format!("setoption name Hash value {size}"), &["Hash", size]);
        }
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_too_large_to_allocate_leaves_the_old_table() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"ulimit -v 1000000 && exec "$0""#, crate::process::ENGINE]);
    assert_table_survives(&mut Engine::spawn(&mut limited), true, |engine| {
        assert_refused(engine, "setoption name Hash value 2048", &["Hash", "2048"]);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn the_table_is_in_memory_before_readyok_and_little_else_is() {
    let mut engine = Engine::start();
    engine.tell("setoption name Hash value 1024");
    assert!(engine.megabytes("VmRSS").unwrap() >= 1024.0);
    assert_legal("position startpos", &engine.search("go movetime 50"));
    assert!(engine.megabytes("VmHWM").unwrap() <= 1024.0 + 32.0);
}

#[test]
fn a_refused_network_keeps_the_table() {
    assert_table_survives(&mut Engine::start(), true, |engine| {
        assert_eq!(engine.ask("setoption name EvalFile value no-such-file").len(), 1);
    });
}

#[test]
fn threads_do_not_change_a_lower_skill_level() {
    let search = |threads| {
        let options = format!("setoption name Skill Level value 6\nsetoption name Threads value {threads}");
        Engine::start().search(options + "\ngo depth 50").untimed()
    };
    assert_eq!(search(4), search(1));
}

#[test]
fn several_threads_give_one_legal_answer() {
    let game = random_game(2, 24);
    let mut engine = Engine::start();
    for go in ["go depth 4", "go nodes 5000", "go movetime 10", "go infinite\nstop"] {
        assert_legal(&game, &engine.search(format!("setoption name Threads value 4\n{game}\n{go}")));
    }
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn skill_level_zero_plays_every_move_in_the_order_that_the_seed_gives() {
    let mut engine = Engine::start();
    let mut moves = |setup: &str, count| -> Vec<_> {
        engine.tell(setup);
        (0..count).map(|_| engine.search("go depth 1").best.unwrap()).collect()
    };
    let first = moves("setoption name Skill Level value 0\nsetoption name Seed value 7", 1500);
    assert_eq!(first.iter().collect::<BTreeSet<_>>().len(), 90);
    assert_eq!(moves("ucinewgame", 20), first[..20]);
    assert_ne!(moves("setoption name Seed value 8", 20), first[..20]);
}

#[test]
fn a_low_skill_level_is_a_depth() {
    let mut engine = Engine::start();
    for level in 3..=5 {
        let answer = engine.search(format!("setoption name Skill Level value {level}\ngo depth 9"));
        assert_legal("position startpos", &answer);
        assert_eq!(answer.last().depth, Some(level - 2));
    }
}
