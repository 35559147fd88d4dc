//! Choosing a variant, in the engine, the runner and the tuner.

use std::process::Command;

use dragonfish::chaos::Position;
use dragonfish::game::Game;
use dragonfish::record::pgn::read;

use crate::process::{ENGINE, Engine};
use crate::support::{Match, Output};

const QUICK: &str = "-each nodes=300 option.Hash=1 -maxmoves 30 -srand 1";

#[test]
fn a_variant_starts_where_the_docs_say() {
    let mut engine = Engine::start();
    for variant in Position::VARIANTS {
        let shown = engine.ask(format!("setoption name UCI_Variant value {}\nd", variant.name));
        assert_eq!(shown.last(), Some(&format!("Fen: {}", variant.start)));
        assert!(include_str!("../../docs/chaos.md").contains(variant.start), "{}", variant.name);
    }
}

#[test]
fn options_hold_whenever_the_variant_is_chosen() {
    let options = "setoption name Hash value 2\nsetoption name ValueAssassin value 50\nsetoption name Use NNUE value false\nsetoption name WeightDragon value 5";
    let search = "ucinewgame\nposition startpos\ngo depth 5";
    let mut traveller = Engine::start();
    traveller.tell(options);
    for variant in ["chaos", "dragonchess", "lich", "chaos"] {
        let mut native = Engine::spawn(Command::new(ENGINE).args(["--variant", variant]));
        assert_eq!(
            traveller.search(format!("setoption name UCI_Variant value {variant}\n{search}")).untimed(),
            native.search(format!("{options}\n{search}")).untimed()
        );
    }
}

#[test]
fn the_runner_plays_and_records_every_variant() {
    for variant in Position::VARIANTS {
        let run = Match::new(QUICK).flags("-engine -engine -rounds 1 -pgnout games.pgn -journal games.jsonl");
        run.play(&format!("-variant {}", variant.name));
        assert!(run.games("games.jsonl").iter().all(|game| !game.verdict.ending.is_forfeit()));
        let pgn = run.read("games.pgn");
        let games: Vec<_> = read::games(&pgn).map(Result::unwrap).collect();
        assert_eq!((games.len(), games[0].tag("Variant")), (2, Some(variant.name)));
        assert_eq!(games[0].replay::<Position>().unwrap().start.fen(), variant.start);
        run.refuse("-variant dragonchess", "variant");
    }
}

#[test]
fn an_engine_in_another_variant_is_refused() {
    let run = Match::new(QUICK).flags("-engine -rounds 1");
    run.refuse("-engine option.UCI_Variant=chess", "choose the game with -variant");
    run.mock("", "").refuse("-variant lich", "UCI_Variant");
}

#[test]
fn a_book_may_hold_the_start_of_another_variant() {
    let run =
        Match::new(QUICK).file("book.pgn", "[Variant \"Standard\"]\n\n1. e4 Nf6 2. e5 d5 3. exd6 e.p. *");
    run.play("-variant lich -engine -engine -rounds 1 -openings file=book.pgn -journal games.jsonl");
    let game = &run.games("games.jsonl")[0];
    assert_eq!(
        (game.fen.as_deref(), game.verdict.ending.is_forfeit()),
        (Some(Position::VARIANTS[0].start), false)
    );
}

#[test]
fn the_tuner_tunes_exotic_values() {
    let run = Match::new("tune -variant chaos -generations 1 -population 4 -games 2 -check 2").flags(QUICK);
    run.refuse("", "name other options with -param");
    assert_eq!(Output::of(run.spawn("-param name=ValueHydra")).status, Some(0));
    assert!(run.read("tuning/tuned.uci").contains("setoption name ValueHydra value"));
    assert!(run.read("tuning/journal.jsonl").contains(Position::VARIANTS[1].start));
}
