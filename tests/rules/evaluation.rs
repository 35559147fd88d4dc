use dragonfish::dragonchess::network::Network;
use dragonfish::dragonchess::{Classical, Hybrid, Position};
use dragonfish::game::{Evaluator, Game};

use crate::samples::{mirrored, placed, positions};

pub fn evaluate(evaluator: &impl Evaluator<Game = Position>, position: &Position) -> i32 {
    evaluator.evaluate(position, &evaluator.accumulate(position))
}

/// The network, and the weights.
fn both_evaluations() -> [Hybrid; 2] {
    let mut by_weights = Hybrid::default();
    by_weights.set_weight(0, 150.0);
    [Hybrid::default(), by_weights]
}

#[test]
fn both_colours_are_judged_alike() {
    let evaluator = Classical::default();
    for position in positions(2000) {
        assert_eq!(evaluator.explain(&position), evaluator.explain(&mirrored(&position)), "{position:?}");
    }
}

#[test]
fn the_terms_add_up_to_the_evaluation() {
    for evaluator in both_evaluations() {
        for position in positions(500) {
            let sum: f64 = evaluator.explain(&position).iter().map(|(_, value)| value).sum();
            assert!((sum - f64::from(evaluate(&evaluator, &position))).abs() < 1.01, "{position:?}");
        }
    }
}

#[test]
fn updating_equals_accumulating_afresh() {
    let (network, classical, both) = (Network::embedded(), Classical::default(), both_evaluations());
    for mut position in positions(400) {
        let accumulate = |position: &Position| (network.accumulate(position), classical.accumulate(position));
        let (before, hybrids) =
            (accumulate(&position), both.each_ref().map(|hybrid| hybrid.accumulate(&position)));
        for legal in position.legal_moves() {
            let (mut updated, undo) = (before.clone(), position.make(legal));
            network.update(&before.0, &undo, &mut updated.0);
            classical.update(&before.1, &undo, &mut updated.1);
            assert_eq!(updated, accumulate(&position), "{legal} led to {position:?}");
            for (hybrid, before) in both.iter().zip(&hybrids) {
                let mut updated = before.clone();
                hybrid.update(before, &undo, &mut updated);
                assert_eq!(hybrid.evaluate(&position, &updated), evaluate(hybrid, &position), "{legal}");
            }
            position.unmake(undo);
        }
    }
}

#[test]
fn at_100_a_piece_has_the_value_of_its_counterpart_in_chess() {
    let mut evaluator = Classical::default();
    for (index, weight) in Classical::WEIGHTS.iter().enumerate() {
        evaluator.set_weight(index, if index < 14 || weight.name == "WeightMaterial" { 100.0 } else { 0.0 });
    }
    let pieces = "S3e4 G3e4 R3e4 O2e4 U2e4 H2e4 T2e4 C2e4 M2e4 P2e4 W2e4 B1e4 E1e4 D1e4";
    let values = pieces.split(' ').map(|piece| evaluate(&evaluator, &placed(&format!("K2a1 k2l8 {piece}"))));
    assert!(values.eq([100, 320, 900, 500, 320, 500, 500, 330, 330, 500, 100, 320, 330, 100]));
}
