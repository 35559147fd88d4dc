use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Tactics};

use crate::samples::placed;

#[test]
fn exchanges_have_their_exact_value() {
    for (pieces, text, value, why) in [
        ("O2e1 w2e5", "2e12e5", 100, "a free capture"),
        ("O2e1 w2e5 w2d6", "2e12e5", -450, "a defended Warrior"),
        ("O2e1 O2e2 w2e5 o2e8", "2e22e5", 100, "a second Oliphant behind the first"),
        ("R3e4 o2e5 w2d6", "3e42e5", 550, "a capture from afar has no answer"),
        ("U2d3 O2e1 w2e5 r3e6", "2d32e5", -200, "nor has a recapture from afar"),
        ("O2e1 w2e5 w2d6 B1d6", "2e12e5", 100, "a frozen piece defends nothing"),
        ("O2e1 w2e5 b1e5", "2e12e5", -175, "the capturer lands above a Basilisk"),
        ("O2e1 w2e5 d1e5", "2e12e5", -450, "a defender on another level"),
        ("U2d3 w2d6", "2d32e5", -300, "a quiet move into an attack"),
        ("O2k1 U2j5 w2k7", "2k12k7", 100, "the King cannot take a defended piece"),
    ] {
        let position: Position = placed(&format!("K2a1 k2l8 {pieces}"));
        let legal = position.parse_move(text).unwrap();
        assert!(
            position.exchange_reaches(legal, value) && !position.exchange_reaches(legal, value + 1),
            "{why}"
        );
    }
}
