//! Positions and searches far beyond those of ordinary games.

use dragonfish::game::Game;

use crate::positions::{SHUFFLE, assert_legal, position_of, random_game};
use crate::process::Engine;

const EMPTY: &str = "12/12/12/12/12/12/12/12";

#[test]
fn a_board_full_of_mages_overflows_nothing() {
    let (gold, scarlet) = ("MMMMMMMMMMMM", "mmmmmmmmmmmm");
    let armies = format!(
        "position fen {EMPTY}|kmmmmmmmmmmm/{scarlet}/{scarlet}/mmmmmm6/6MMMMMM/{gold}/{gold}/KMMMMMMMMMMM|{EMPTY} w"
    );
    let ring = format!(
        "position fen 12/12/12/12/5k6/12/12/12|{gold}/{}{gold}|12/12/12/5K6/12/12/12/12 w",
        "M10M/".repeat(6)
    );
    let moves = position_of(&ring).legal_moves().len();
    assert!(moves > 512);

    let mut engine = Engine::start();
    assert_legal(&armies, &engine.search(format!("{armies}\ngo nodes 100000")));
    assert_legal(&armies, &engine.search("go movetime 1"));
    let answer = engine.search(format!("setoption name MultiPV value 1024\n{ring}\ngo depth 2"));
    assert_legal(&ring, &answer);
    assert!(answer.infos.iter().any(|info| info.line_number == Some(moves as u32)));
    assert_eq!(engine.ask("go perft 1").last().unwrap(), &format!("Nodes searched: {moves}"));
}

#[test]
fn a_game_of_ten_thousand_plies_is_played_on_past_its_draws() {
    let game = format!("position startpos moves{} 2f22f3", SHUFFLE.repeat(2500));
    assert_legal(&game, &Engine::start().search(format!("{game}\ngo depth 3")));
}

#[test]
fn a_long_search_in_a_bare_ending_overflows_nothing() {
    let ending = format!("position fen {EMPTY}|k11/12/12/12/12/12/12/11K|12/5B6/12/12/12/12/12/12 w");
    let answer = Engine::start().search(format!("{ending}\ngo nodes 2000000"));
    assert_legal(&ending, &answer);
    assert!(answer.last().depth >= Some(12), "{:?}", answer.last());
}

#[test]
fn a_tiny_table_shared_by_many_searches_yields_only_legal_moves() {
    let mut engine = Engine::start();
    engine.tell("setoption name Hash value 1");
    for seed in 0..24 {
        let game = random_game(seed, 20 + 5 * seed as usize);
        let threads = 1 + seed % 2;
        let commands = format!("setoption name Threads value {threads}\n{game}\ngo nodes 40000");
        assert_legal(&game, &engine.search(commands));
    }
}
