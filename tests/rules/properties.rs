use std::collections::{HashMap, HashSet};

use dragonfish::dragonchess::Position;
use dragonfish::game::{DrawReason, Game, Outcome, PackedMove, Selection, Side, Tactics, Timeline};

use crate::samples::{mirrored, mirrored_square, placed, positions};

#[test]
fn making_matches_a_fresh_position_and_unmaking_restores() {
    for mut position in positions(400) {
        let before = position.clone();
        for legal in before.legal_moves() {
            let undo = position.make(legal);
            assert_eq!(Position::from_fen(&position.fen()).as_ref(), Ok(&position), "{legal} in {before:?}");
            assert_eq!(position.key(), before.key_after(legal));
            position.unmake(undo);
            assert_eq!(position, before, "{legal}");
        }
    }
}

#[test]
fn keys_are_equal_just_when_pieces_and_turn_are() {
    let (mut by_key, mut distinct) = (HashMap::new(), HashSet::new());
    for mut position in positions(400) {
        for legal in position.legal_moves() {
            let undo = position.make(legal);
            let identity = position.fen().split(" -").next().unwrap().to_owned();
            assert_eq!(by_key.entry(position.key()).or_insert_with(|| identity.clone()), &identity);
            distinct.insert(identity);
            position.unmake(undo);
        }
    }
    assert_eq!(by_key.len(), distinct.len());
}

#[test]
fn both_colours_have_the_same_moves() {
    for position in positions(1000) {
        let squares = |m: &dragonfish::dragonchess::Move| (m.origin(), m.target());
        let flip = |(origin, target)| (mirrored_square(origin), mirrored_square(target));
        let expected: HashSet<_> = position.legal_moves().iter().map(squares).map(flip).collect();
        assert_eq!(expected, mirrored(&position).legal_moves().iter().map(squares).collect(), "{position:?}");
    }
}

#[test]
fn the_selections_hold_the_right_moves() {
    for position in positions(1000) {
        for (selection, noisy) in [(Selection::Noisy, true), (Selection::Quiet, false)] {
            let mut moves = Vec::new();
            position.generate(selection, &mut moves);
            assert!(moves.iter().all(|&legal| Position::is_noisy(legal) == noisy), "{position:?}");
        }
    }
}

#[test]
fn exactly_the_legal_moves_unpack() {
    for position in positions(60) {
        let unpacked: HashSet<_> =
            (0..1 << PackedMove::BITS).filter_map(|bits| position.unpack(PackedMove(bits))).collect();
        assert_eq!(unpacked, position.legal_moves().into_iter().collect(), "{position:?}");
        assert!(unpacked.iter().all(|&legal| position.unpack(Position::pack(legal)) == Some(legal)));
    }
}

fn outcome_after(position: Position, moves: &str) -> Option<Outcome> {
    let mut game = Timeline::new(position);
    for text in moves.split_whitespace() {
        game.play(game.position().parse_move(text).unwrap());
    }
    game.outcome()
}

#[test]
fn the_third_occurrence_draws() {
    let there_and_back = "2b12c3 2b82c6 2c32b1 2c62b8 ";
    assert_eq!(outcome_after(Position::start(), there_and_back), None);
    let outcome = outcome_after(Position::start(), &there_and_back.repeat(2));
    assert_eq!(outcome, Some(Outcome::Draw(DrawReason::Repetition)));
}

#[test]
fn the_hundredth_ply_draws_unless_it_mates_or_resets_the_clock() {
    let at_clock = |clock: u32| {
        Position::from_fen(&Position::start().fen().replace(" 0 1", &format!(" {clock} 1"))).unwrap()
    };
    assert_eq!(outcome_after(at_clock(98), "2b12c3"), None);
    assert_eq!(outcome_after(at_clock(99), "1b21b3"), Some(Outcome::Draw(DrawReason::PlyClock)));
    assert_eq!(outcome_after(at_clock(99), "2b22b3"), None);

    let fen = placed("K2a1 O2a7 O2b6 D1h7 k2l8 s3l8 d1l8").fen().replace(" 0 1", " 99 1");
    let outcome = outcome_after(Position::from_fen(&fen).unwrap(), "2b62b8");
    assert_eq!(outcome, Some(Outcome::Checkmate { winner: Side::White }));
}

#[test]
fn bare_kings_and_stalemate_draw() {
    assert_eq!(outcome_after(placed("K2a1 u2b1 k2l8"), ""), None);
    assert_eq!(
        outcome_after(placed("K2a1 u2b1 k2l8"), "2a12b1"),
        Some(Outcome::Draw(DrawReason::InsufficientMaterial))
    );
    assert_eq!(outcome_after(placed("K3a1 o2a8 k2l8"), ""), Some(Outcome::Draw(DrawReason::Stalemate)));
}
