//! Seeded openings and books.

use std::collections::HashSet;

use dragonfish::arena::openings::Opening;
use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Outcome, Timeline};

use crate::support::Match;

fn after(game: &Timeline<Position>) -> impl Iterator<Item = Timeline<Position>> {
    game.position().legal_moves().into_iter().map(|legal| {
        let mut next = game.clone();
        next.play(legal);
        next
    })
}

fn mates_within(game: &Timeline<Position>, moves: u32) -> bool {
    after(game).any(|next| match next.outcome() {
        Some(outcome) => matches!(outcome, Outcome::Checkmate { .. }),
        None => moves > 1 && after(&next).all(|reply| mates_within(&reply, moves - 1)),
    })
}

#[test]
fn seeded_openings_are_distinct_level_and_undecided() {
    let pieces = |position: &Position| position.fen().chars().filter(char::is_ascii_alphabetic).count();
    let mut keys = HashSet::new();
    for index in 0..300 {
        let opening = Opening::<Position>::seeded(Position::VARIANTS[0], index % 3, index / 3, 8);
        let game = opening.timeline();
        assert_eq!(opening.moves().len(), 8);
        assert!(keys.insert(game.position().key()));
        assert_eq!(pieces(game.position()), pieces(&Position::start()));
        assert!(game.outcome().is_none() && !game.position().in_check() && !mates_within(&game, 2));
    }
}

#[test]
fn repeatable_engines_get_a_fresh_opening_for_each_pair_and_duplicates_are_reported() {
    let run = Match::new("-engine -engine -each depth=1 -maxmoves 6 -rounds 3");
    let output = run.play("-journal j");
    let mut games: Vec<_> = run.games("j").iter().map(|game| game.moves.text()[..56].to_owned()).collect();
    games.dedup();
    assert_eq!((games.len(), output.after("Duplicate").len()), (3, 0));
    assert_ne!(run.play("").after("Seed: "), output.after("Seed: "));
    assert!(run.play("-openings plies=0").after("Duplicate games: ")[0].starts_with("4;"));
}

/// The FEN after each of White's first few moves.
fn fens() -> Vec<String> {
    after(&Timeline::new(Position::start())).take(6).map(|game| game.position().fen()).collect()
}

/// Mocks that lose on their first move, which leaves just the openings in the journal.
fn quitters() -> Match {
    Match::mocks(&["moves=none", "moves=none"]).flags("-games 1 -rounds 7 -srand 1 -journal j")
}

fn book_order(book: &str, keys: &str) -> Vec<usize> {
    let run = quitters().file("b.epd", book);
    run.play(&format!("-openings file=b.epd {keys}"));
    run.games("j")
        .iter()
        .map(|game| fens().iter().position(|fen| game.fen.as_ref() == Some(fen)).unwrap())
        .collect()
}

#[test]
fn an_epd_book_is_read_as_people_save_it() {
    let clean = fens().join("\n");
    assert_eq!(book_order(&clean, ""), [0, 1, 2, 3, 4, 5, 0]);
    assert_eq!(book_order(&clean, "start=3"), [2, 3, 4, 5, 0, 1, 2]);
    let shuffled = book_order(&clean, "order=random");
    assert!(!shuffled[..6].is_sorted() && shuffled.iter().collect::<HashSet<_>>().len() == 6);

    let with_operations = |fen: &String| {
        let fields: Vec<_> = fen.split(' ').collect();
        format!("{}\tid \"a 1\"; hmvc {}; fmvn {};\r\n\r\n", fields[..4].join(" "), fields[4], fields[5])
    };
    let messy = format!("\u{feff}{}", fens().iter().map(with_operations).collect::<String>());
    assert_eq!(book_order(&messy, "order=random"), shuffled);
}

#[test]
fn a_bad_line_is_named_before_play() {
    let refuse = |book: &str, cause| quitters().file("b", book).refuse("-openings file=b", cause);
    refuse(&format!("{}\r\n\r\n8/8/8 w - -\r\n", fens()[0]), "opening book b: line 3: ");
    refuse("\n", "it holds no opening");
    quitters().refuse("-openings file=absent", "opening book absent");
}

#[test]
fn a_pgn_book_is_cut_to_length() {
    let run =
        quitters().file("b.pgn", "1. W2a2-2a3 *\n\n[Event \"?\"]\n1. R3g1-3d4 R3g8x3a2 2. R3d4x3g7# 1-0\n");
    run.refuse("-openings file=b.pgn", "line 3: the game is over");
    let drawn = Match::new("-variant chess").file("b.epd", "7k/8/8/5b2/8/8/2B5/K7 w - -");
    drawn.refuse("-openings file=b.epd", "line 1: the game is over in this position");
    run.play("-openings file=b.pgn plies=2");
    let games = run.games("j");
    assert_eq!([games[0].moves.text(), games[1].moves.text()], ["2a22a3", "3g13d4 3g83a2"]);
}
