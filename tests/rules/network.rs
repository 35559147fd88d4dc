use dragonfish::dragonchess::network::Network;
use dragonfish::dragonchess::{Cell, Hybrid, Kind, Piece, Position, Setup, Square};
use dragonfish::game::{Game, Side};

use crate::evaluation::evaluate;
use crate::samples::{levels_of, mirrored, positions};

#[test]
fn the_network_treats_both_colours_alike() {
    let network = Network::embedded();
    let score = |position: &Position| network.evaluate(position, &network.accumulate(position));
    let scores: Vec<_> =
        positions(2000).iter().map(|position| [position, &mirrored(position)].map(score)).collect();
    assert!(scores.iter().all(|[score, mirrored]| score == mirrored));
    assert!(scores.iter().any(|[score, _]| *score != 0));
}

/// Gold has as many of `kind` as fit. Scarlet has two officers, so that the network is consulted.
fn swarm(kind: Kind) -> Setup {
    let gold = |kind| Piece { side: Side::White, kind };
    let scarlet = |kind| Piece { side: Side::Black, kind };
    let named = [(gold(Kind::King), "2a1"), (scarlet(Kind::King), "2l8")].into_iter();
    let guards = ["2k8", "2k7", "2l7"].map(|square| (scarlet(Kind::Unicorn), square));
    let mut pieces: Vec<_> =
        named.chain(guards).map(|(piece, square)| (piece, square.parse().unwrap())).collect();
    let cells = (0..41).map(|index| Cell::new(index % 9, 1 + index / 9).unwrap());
    pieces.extend(cells.map(|cell| (gold(kind), Square::new(levels_of(kind)[0], cell))));
    Setup { pieces, side_to_move: Side::White, ply_clock: 0, move_number: 1 }
}

#[test]
fn lopsided_positions_get_the_right_sign() {
    for &kind in &Kind::ALL[..14] {
        for side_to_move in Side::BOTH {
            let position = Position::try_from(Setup { side_to_move, ..swarm(kind) }).unwrap();
            let for_gold = side_to_move.sign() * evaluate(&Hybrid::default(), &position);
            let least = if kind.is_pawn() { 0 } else { 1000 };
            assert!(for_gold > least, "{for_gold} for {position:?}");
        }
    }
}

#[test]
fn giving_odds_of_any_officer_costs_something() {
    let (evaluator, start) = (Hybrid::default(), Position::start());
    for (piece, square) in
        start.pieces().filter(|(piece, _)| !piece.kind.is_pawn() && piece.kind != Kind::King)
    {
        let mut setup = Setup::from(&start);
        setup.pieces.retain(|&(_, other)| other != square);
        let change = evaluate(&evaluator, &setup.try_into().unwrap()) - evaluate(&evaluator, &start);
        assert!(piece.side.sign() * change < 0, "without the {} on {square}: {change}", piece.kind);
    }
}

#[test]
fn a_lone_officer_does_not_outweigh_a_wall_of_warriors() {
    const EMPTY: &str = "12/12/12/12/12/12/12/12";
    for officers in ["KT4", "KTU3"] {
        let fen = format!("{EMPTY}|6k5/wwwwwwwwwwww/12/12/12/12/12/6{officers}|{EMPTY} w");
        assert!(evaluate(&Hybrid::default(), &Position::from_fen(&fen).unwrap()) < 0, "{officers}");
    }
}
