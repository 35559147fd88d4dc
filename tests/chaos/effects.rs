//! Each effect of an exotic piece, and the order in which they are resolved.

use dragonfish::chaos::Position;
use dragonfish::game::{Game, Outcome, Side, Tactics, Timeline};

use crate::{board_of, placed};

fn after(mut position: Position, text: &str) -> Position {
    position.make(position.parse_move(text).unwrap());
    position
}

#[test]
fn captures_have_their_effects() {
    for (before, text, left, why) in [
        ("Mc3 ne5", "c3e5", "Me5 Pc3", "a victim rises"),
        ("Mc1 ne3", "c1e3", "Me3", "but not on the first rank"),
        ("Re1 xe5 Pd4 qf6 ne7", "e1e5", "Re5 ne7", "a blast takes both sides and spares the capturer"),
        ("Rc1 xc4 xd5 ne6", "c1c4", "", "a second wave takes the capturer"),
        ("Rb1 xb3 xc4 xd5 xe6 nf7", "b1b3", "nf7", "the third wave is the last"),
        ("Mc2 xe4 xf4", "c2e4", "Pc2", "a dead Necromancer still raises its victim"),
        ("Md3 xe4", "d3e4", "Me4 Pd3", "the pawn rises after the blast"),
        ("Ab2 Pc3 pd4 re5", "b2e5", "Ae5 Pc3 pd4", "an Assassin passes over blockers"),
        ("Re1 he5", "e1e5", "Re5 dd6 de6", "Heads appear from their owner's back rank and file a"),
        ("Ra2 ha7 na8 nb8 nb7 nb6", "a2a7", "Ra7 na8 nb8 nb7 nb6 da6", "or as many as there is room for"),
        ("Re1 xe5 hd6", "e1e5", "Re5", "a blast leaves no Heads"),
        ("Mb6 ha7 na8 nb8 nb7", "b6a7", "Ma7 na8 nb8 nb7 Pb6 da6", "the pawn rises before the Heads"),
    ] {
        let fen = after(placed(&format!("Kh1 kh6 {before}")), text).fen();
        assert_eq!(fen.split(' ').next().unwrap(), board_of(format!("Kh1 kh6 {left}").trim()), "{why}");
    }
}

#[test]
fn the_kings_fate_decides_what_is_legal() {
    for (pieces, text, is_legal, why) in [
        ("Kd3 kh8 Re1 xe4 ", "e1e4", false, "a blast may not take one's own King"),
        ("Kd3 kh8 Re1 xe4 Ya1", "e1e4", true, "unless it is immune"),
        ("Ka1 kh8 Re1 xe5 Bd4 bf6", "e1e5", true, "the pinner dies with the shield"),
        ("Ka1 kh8 Re1 xe5 Bd4 bg7", "e1e5", true, "the capturer shields in its turn"),
        ("Kd1 kh8 Re1 xe5 Nd4 rd8", "e1e5", false, "a blast may not uncover a check"),
        ("Ka1 kf6 Re2 xe5 ra8", "e2e5", true, "a check is no matter once the enemy King is gone"),
        ("Ka1 kh8 ae4", "a1b1", false, "an Assassin checks over three squares"),
        ("Ka1 kh8 ae4", "a1a2", true, "and no further"),
        ("Ka1 kh8 rb8 Yh1", "a1b1", true, "an immune King walks into attack"),
        ("Ka1 kh8 Rh1 ya8", "h1h8", false, "and cannot be captured"),
        ("Ka1 kh8 Yd4", "d4d5", false, "a Phylactery never moves"),
        ("Ka1 kh8 Hd2", "d2d5", false, "a Hydra goes two squares at most"),
    ] {
        assert_eq!(placed(pieces.trim()).parse_move(text).is_ok(), is_legal, "{why}");
    }
}

#[test]
fn destroying_the_king_wins_unless_it_was_immune_before_the_move() {
    let outcome = |pieces| Timeline::new(after(placed(pieces), "e1e5")).outcome();
    assert_eq!(outcome("Ka1 Re1 xe5 kf6"), Some(Outcome::Checkmate { winner: Side::White }));
    assert_eq!(outcome("Ka1 Re1 xe5 kf6 yd6"), None);
}

#[test]
fn taking_the_last_phylactery_gives_check() {
    assert!(!after(placed("Ka1 Re1 Rb1 ke8 yb7 yh7"), "b1b7").in_check());
    assert!(after(placed("Ka1 Re1 Rb1 ke8 yb7"), "b1b7").in_check());
}

#[test]
fn a_destroyed_rook_takes_its_castling_right_along() {
    let position = Position::from_fen("r3k2r/6x1/8/8/8/8/8/1K4R1 w kq -").unwrap();
    assert_eq!(after(position, "g1g7").fen(), "r3k3/6R1/8/8/8/8/8/1K6 b q - 0 1");
}

#[test]
fn a_move_is_ordered_by_its_whole_swing() {
    let gain =
        |pieces: &str, text| Position::gain(placed(&format!("Kh1 kh6 {pieces}")).parse_move(text).unwrap());
    assert_eq!(gain("Mc3 ne5", "c3e5") - gain("Bc3 ne5", "c3e5"), 100);
    assert_eq!(gain("Re1 xe5 qf6", "e1e5") - gain("Re1 xe5", "e1e5"), gain("Re1 qe5", "e1e5"));
    assert!(gain("Re1 xe5 Qd4", "e1e5") < 0);
    assert!(gain("Re1 he5", "e1e5") < gain("Re1 xe5 hd6", "e1e5") - gain("Re1 xe5", "e1e5"));
}
