//! `learn`: self-play, training and a match, generation after generation.

use std::fs;
use std::path::Path;

use crate::training::run;

fn learn(place: &Path, flags: &str) -> Result<String, String> {
    let small = "-games 40 -nodes 200 -pairs 1 -matchnodes 200 -epochs 1 -concurrency 2";
    run(place, &format!("learn {small} {flags}"))
}

#[test]
fn a_run_that_is_cut_off_or_continued_ends_as_an_unbroken_one() {
    let directory = tempfile::tempdir().unwrap();
    let place = directory.path();
    let read = |name: &str| fs::read(place.join(name)).unwrap();
    learn(place, "-out whole -generations 2").unwrap();

    learn(place, "-out broken -generations 1").unwrap();
    let games = read("whole/2.games");
    fs::write(place.join("broken/2.games"), &games[..games.len() / 2]).unwrap();
    let log = learn(place, "-out broken -generations 2").unwrap();
    assert!(!log.contains("Generation 1 ") && log.contains("Elo against the best network"), "{log}");
    for name in ["2.nnue", "best.nnue", "generations.jsonl", "progress.html"] {
        assert!(read(&format!("whole/{name}")) == read(&format!("broken/{name}")), "{name}");
    }
    assert!(read("whole/2.nnue") != read("whole/0.nnue"));

    (1..=2).for_each(|number| fs::remove_file(place.join(format!("broken/{number}.games"))).unwrap());
    assert!(learn(place, "-out broken -generations 3").unwrap().contains("39 games with"));
    assert_eq!(String::from_utf8(read("broken/generations.jsonl")).unwrap().lines().count(), 3);
}
