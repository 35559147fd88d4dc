//! What holds in every position, on seeded samples.

use dragonfish::chaos::{Evaluation, Position};
use dragonfish::game::{Evaluator, Game, Selection, Side, Tactics, perft};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::obvious::{self, EMPTY};

/// Crowds of random pieces, with Bombers enough for long chains.
fn composed(count: usize) -> impl Iterator<Item = Position> {
    let mut random = ChaCha8Rng::seed_from_u64(21);
    let attempt = move || {
        let mut grid = EMPTY;
        let pieces: Vec<char> = "PNBRQMMXXXXAHHDpnbrqmmxxxxahhdYy".chars().collect();
        let crowd: Vec<char> =
            (0..random.random_range(2..44)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        for piece in crowd.into_iter().chain(['K', 'k']) {
            let ranks = if "Pp".contains(piece) { 1..7 } else { 0..8 };
            grid[random.random_range(ranks)][random.random_range(0..8)] = piece;
        }
        let fen = obvious::fen_of(&grid) + [" w", " b"].choose(&mut random).unwrap();
        Position::from_fen(&fen).ok().filter(|_| fen.contains('K'))
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}

/// Composed positions, and those of a few random games of each variant.
fn samples() -> Vec<Position> {
    let (mut random, mut samples) = (ChaCha8Rng::seed_from_u64(8), Vec::from_iter(composed(500)));
    for variant in Position::VARIANTS.repeat(3) {
        let mut position: Position = variant.start_position();
        while let Some(&legal) =
            position.legal_moves().choose(&mut random).filter(|_| position.move_number() < 60)
        {
            position.make(legal);
            samples.push(position.clone());
        }
    }
    samples
}

fn board(position: &Position) -> String {
    position.fen().split(' ').next().unwrap().to_owned()
}

#[test]
fn the_standard_perft_positions_have_their_counts() {
    // The six positions of the Chess Programming Wiki's "Perft Results".
    for (fen, depth, leaves) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 6, 11_030_083),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -", 4, 3_894_594),
    ] {
        assert_eq!(perft(&Position::from_fen(fen).unwrap(), depth), leaves, "{fen}");
    }
}

#[test]
fn moves_and_their_effects_are_those_of_the_obvious_rules() {
    for position in composed(3000) {
        let after = |legal| {
            let mut after = position.clone();
            after.make(legal);
            board(&after)
        };
        let mut ours: Vec<_> =
            position.legal_moves().into_iter().map(|legal| (legal.to_string(), after(legal))).collect();
        let mut expected =
            obvious::moves(&obvious::grid_of(&board(&position)), position.side_to_move() == Side::White);
        ours.sort();
        expected.sort();
        assert_eq!(ours, expected, "{position:?}");
    }
}

#[test]
fn every_form_of_a_move_or_position_leads_back_to_it() {
    for mut position in samples() {
        let before = position.clone();
        assert_eq!(Position::from_fen(&position.fen()), Ok(before.clone()));
        for legal in position.legal_moves() {
            assert_eq!(position.parse_move(&legal.to_string()), Ok(legal), "{position:?}");
            assert_eq!(position.parse_move(&position.readable(legal)), Ok(legal), "{position:?}");
            assert_eq!(position.unpack(Position::pack(legal)), Some(legal), "{position:?}");
            let undo = position.make(legal);
            position.unmake(undo);
        }
        assert_eq!(position, before);
    }
}

#[test]
fn noisy_and_quiet_moves_make_up_the_legal_ones() {
    for position in samples() {
        let (mut noisy, mut quiet) = (Vec::new(), Vec::new());
        position.generate(Selection::Noisy, &mut noisy);
        position.generate(Selection::Quiet, &mut quiet);
        let parts: (Vec<_>, Vec<_>) =
            position.legal_moves().into_iter().partition(|&legal| Position::is_noisy(legal));
        assert_eq!(position.count_moves(), noisy.len() + quiet.len());
        assert_eq!((noisy, quiet), parts, "{position:?}");
    }
}

#[test]
fn the_evaluation_treats_the_colours_alike() {
    let evaluate = |position: &Position| Evaluation::default().evaluate(position, &());
    let recolour = |letter: char| {
        if letter.is_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
    };
    for position in samples() {
        let ranks: Vec<String> =
            board(&position).rsplit('/').map(|rank| rank.chars().map(recolour).collect()).collect();
        let mirrored = format!("{} {}", ranks.join("/"), ["b", "w"][position.side_to_move()]);
        assert_eq!(evaluate(&Position::from_fen(&mirrored).unwrap()), evaluate(&position), "{position:?}");
    }
}
