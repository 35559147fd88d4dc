//! The short mates that an ordinary search must not miss, and a search that must end.

use dragonfish::game::{Game, Score};
use dragonfish::{chaos, dragonchess};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::process::Engine;
use crate::strength::{can_mate, is_lost};

/// Whether the mover mates in two, but only by moves that threaten nothing.
fn is_zugzwang<G: Game>(position: &mut G) -> bool {
    let mut keys = position.legal_moves().into_iter().filter_map(|key| {
        let mut after = position.clone();
        after.make(key);
        is_lost(&mut after, 1).then(|| after.after_pass().is_some_and(|mut passed| !can_mate(&mut passed, 1)))
    });
    keys.next() == Some(true) && keys.all(|waits| waits)
}

/// A defending King in a corner with one officer, and attackers strewn near it.
fn random_ranks(random: &mut ChaCha8Rng, files: usize, attackers: &[u8], defenders: &[u8]) -> String {
    let mut ranks = vec![vec![b'.'; files]; 8];
    let mut pieces: Vec<_> = (0..3).map(|_| *attackers.choose(random).unwrap()).collect();
    pieces.extend([*defenders.choose(random).unwrap(), b'K']);
    pieces.into_iter().for_each(|piece| ranks[random.random_range(0..5)][random.random_range(0..5)] = piece);
    ranks[0][0] = b'k';
    let write =
        |run: &[u8]| if run[0] == b'.' { run.len().to_string() } else { char::from(run[0]).to_string() };
    let ranks =
        ranks.iter().map(|rank| rank.chunk_by(|a, b| [a, b] == [&b'.'; 2]).map(write).collect::<String>());
    ranks.collect::<Vec<_>>().join("/")
}

fn assert_zugzwangs_are_found<G: Game>(variant: &str, mut fen: impl FnMut(&mut ChaCha8Rng) -> String) {
    let (mut engine, mut random) = (Engine::start(), ChaCha8Rng::seed_from_u64(2));
    engine.tell(format!("setoption name UCI_Variant value {variant}"));
    let positions = std::iter::repeat_with(|| G::from_fen(&fen(&mut random))).flatten();
    for position in positions.filter(|position| is_zugzwang(&mut position.clone())).take(20) {
        let answer = engine.search(format!("ucinewgame\nposition fen {}\ngo nodes 100000", position.fen()));
        assert_eq!(answer.last().score, Some(Score::Mate(2)), "{}", position.fen());
    }
}

#[test]
fn mates_in_two_by_zugzwang_are_found_in_chess() {
    assert_zugzwangs_are_found::<chaos::Position>("chess", |random| {
        random_ranks(random, 8, b"RBNP", b"bn") + " w"
    });
}

#[test]
fn mates_in_two_by_zugzwang_are_found_in_dragonchess() {
    // Two Clerics keep the King on the ground.
    assert_zugzwangs_are_found::<dragonchess::Position>("dragonchess", |random| {
        let ground = random_ranks(random, 12, b"OTUHMPC", b"tu");
        format!("12/1C10/12/12/12/12/12/12|{ground}|12/1C10/12/12/12/12/12/12 w")
    });
}

#[test]
fn a_board_full_of_queens_is_searched() {
    let queens = "qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w";
    let commands =
        format!("setoption name UCI_Variant value chess\nposition fen {queens}\ngo depth 1 nodes 2000000");
    let answer = Engine::start().search(commands);
    assert!(answer.last().nodes < Some(1_000_000), "{}", answer.last());
}
