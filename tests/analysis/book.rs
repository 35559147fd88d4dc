use std::collections::HashSet;

use dragonfish::dragonchess::START_FEN;
use dragonfish::record::epd::{self, Epd};

use crate::support::{Match, Output};

fn lines(run: &Match, name: &str) -> Vec<Epd> {
    epd::lines(&run.read(name)).map(|(_, line)| line).collect()
}

fn score(line: &Epd) -> i32 {
    line.operands("ce")[0].parse().unwrap()
}

#[test]
fn a_book_is_distinct_within_its_range_repeatable_and_playable() {
    let run = Match::new("book -count 20 -each nodes=200 -srand 3 -openings plies=3 -score min=5 max=150");
    assert_eq!(run.succeed("-out a.epd -concurrency 1").after("Kept 20 of ").len(), 1);
    run.succeed("-out b.epd -concurrency 3");
    run.succeed("-out c.pgn");
    assert_eq!(run.read("a.epd"), run.read("b.epd"));
    let book = lines(&run, "a.epd");
    assert_eq!(book.iter().map(|line| &line.fen).collect::<HashSet<_>>().len(), 20);
    // After three plies, it is Black whom the score is for.
    assert!(book.iter().all(|line| (-150..=-5).contains(&score(line))), "{book:?}");

    let play = run.beside("-engine name=a -engine name=b -each nodes=1 -rounds 1 -maxmoves 3");
    play.play("-openings file=a.epd -journal j");
    assert_eq!(play.games("j")[0].fen.as_ref(), Some(&book[0].fen));

    // Choosing from the same openings as games finds the same scores.
    let limit = -book.iter().map(score).min().unwrap() - 1;
    run.beside("book -each nodes=200 -openings file=c.pgn -out d.epd")
        .succeed(&format!("-score min=5 max={limit}"));
    let narrower: Vec<_> = book.into_iter().filter(|line| score(line) >= -limit).collect();
    assert_eq!(lines(&run, "d.epd"), narrower);
}

#[test]
fn openings_begin_at_any_start_of_any_variant() {
    let without_dragons = START_FEN.replace("2g3r3g1", "2g7g1").replace("2G3R3G1", "2G7G1");
    for (fen, absent) in
        [(without_dragons.as_str(), 'r'), ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w - -", 'q')]
    {
        let run = Match::new("book -out b -count 5 -each nodes=50 -score min=-500 max=500 -fen").word(fen);
        run.succeed("");
        let book = lines(&run, "b");
        assert!(
            book.len() == 5 && book.iter().all(|line| !line.fen.to_lowercase().contains(absent)),
            "{book:?}"
        );
    }
}

#[test]
fn a_book_that_cannot_be_filled_says_so() {
    let run = Match::new("book -out b -variant chess -each nodes=1 option.Hash=1 -srand 1 -openings plies=1");
    let output = run.succeed("-score min=-900 max=900");
    assert!(
        output.stdout.contains("Warning: 1000 were wanted") && lines(&run, "b").len() == 20,
        "{output:?}"
    );

    let kings = Match::new("book -out b -fen").word("k7/8/1K6/8/8/8/8/7R b - -").flags("-openings plies=1");
    let mate = Match::new("book -out b -openings file=in").file("in", "k7/8/1K6/8/8/8/8/7R w - -");
    for (output, cause) in [
        (Output::of(run.spawn("-score min=5000 max=6000")), "White's median score in the 20 tried is cp "),
        (Output::of(mate.spawn("")), "in the 1 tried is mate 1"),
        (Output::of(kings.spawn("")), "no quiet opening of 1 plies"),
    ] {
        assert!(output.status == Some(1) && output.stderr.contains(cause), "{output:?}");
    }
    assert_eq!(lines(&run, "b").len(), 20);
    run.refuse("-score min=60", "min=60 is above max=20");
    run.refuse("-fen 8/8", "-fen: ");
}
