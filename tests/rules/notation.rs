use dragonfish::dragonchess::{Position, START_FEN};
use dragonfish::game::Game;

use crate::samples::{placed, positions};

#[test]
fn both_notations_read_back() {
    for position in positions(600) {
        for legal in position.legal_moves() {
            for text in [legal.to_string(), legal.to_string().to_uppercase(), position.readable(legal)] {
                assert_eq!(position.parse_move(&text), Ok(legal), "{position:?}");
            }
        }
    }
}

#[test]
fn moves_are_written_as_documented() {
    let position = placed("K2a1 W2e7 R3e4 U2b1 w2c3 w2d4 k2h6");
    for (typed, protocol, readable) in [
        ("2e72e8", "2e72e8h", "W2e7-2e8=H"),
        ("3e4x2d4", "3e42d4", "R3e4x2d4"),
        ("2B1-2C3", "2b12c3", "U2b1x2c3"),
        ("3e43g6", "3e43g6", "R3e4-3g6+"),
    ] {
        let legal = position.parse_move(typed).unwrap();
        assert_eq!((legal.to_string().as_str(), position.readable(legal).as_str()), (protocol, readable));
    }
}

#[test]
fn a_refused_move_names_its_cause() {
    let position = placed("K2a1 U2a2 o2a8 T2e4 b1e4 W2h2 k2l8");
    for (text, cause) in [
        ("e2e4", "is not a move"),
        ("1é2a3", "is not a move"),
        ("2h22h3q", "is not a move"),
        ("2a82a7", "Gold has no piece on 2a8"),
        ("M2h2-2h3", "the piece on 2h2 is the Warrior"),
        ("2e42f5", "the Thief on 2e4 is frozen"),
        ("2h22h4", "the Warrior on 2h2 cannot go to 2h4"),
        ("2a22c3", "leaves the King in check"),
        ("2h22h3h", "not a promotion"),
    ] {
        let message = position.parse_move(text).unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_fen_may_be_short_and_name_gygaxs_colours() {
    let board = START_FEN.split(' ').next().unwrap();
    for tail in ["w", "g", "w - -", "\tw  - - 0"] {
        assert_eq!(Position::from_fen(&format!("{board} {tail}")).unwrap().fen(), START_FEN);
    }
    assert_eq!(Position::from_fen(&format!("{board} s")).unwrap().fen(), START_FEN.replace(" w ", " b "));
}

#[test]
fn a_refused_fen_names_its_cause() {
    for (old, new, cause) in [
        ("|2b3", "/2b3", "3 levels joined by '|', not 2"),
        ("2g3r3g1/", "", "level 3 needs 8 ranks"),
        ("2g3r3g1", "2g3r3g2", "rank 8 of level 3, '2g3r3g2'"),
        ("2g3r3g1", "99999g", "rank 8 of level 3"),
        ("2g3r3g1", "2g3q3g1", "'q' is not the letter"),
        (" w - - 0 1", "", "side to move, w or b, is missing"),
        (" w ", " x ", "not 'x'"),
        (" - - ", " KQ - ", "not 'KQ'"),
        (" 0 1", " -1 1", "ply clock"),
        (" 0 1", " 0 1 x", "'x' follows"),
        ("CMKP", "CMMP", "Gold has 0 Kings"),
        ("2g3r3g1", "g1g3r3g1", "Scarlet has 43 pieces"),
        ("2g3r3g1", "2o3r3g1", "the Oliphant on 3c8 can never reach"),
        ("OUHTC", "WUHTC", "the Warrior on 2a1"),
        (
            "2g3r3g1/s1s1s1s1s1s1/12/12/12/12/S1S1S1S1S1S1/2G3R3G1",
            "6R5/12/12/12/12/12/12/12",
            "Scarlet is in check",
        ),
    ] {
        let message = Position::from_fen(&START_FEN.replace(old, new)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
