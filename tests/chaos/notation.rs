//! FEN and standard algebraic notation.

use dragonfish::chaos::Position;
use dragonfish::game::Game;

#[test]
fn moves_are_written_as_in_chess() {
    let position = Position::from_fen("3r2k1/2P2ppp/8/3pP3/Q6Q/8/8/R3K1NQ w Q d6 0 20").unwrap();
    for (code, readable) in [
        ("e1c1", "O-O-O"),
        ("e5d6", "exd6"),
        ("c7d8q", "cxd8=Q#"),
        ("h4e4", "Qh4e4"),
        ("a4e4", "Qae4"),
        ("h1e4", "Q1e4"),
    ] {
        assert_eq!(position.readable(position.parse_move(code).unwrap()), readable);
    }
    for (text, cause) in [("Qe4", "ambiguous"), ("c8", "ambiguous"), ("O-O", "illegal"), ("e9", "not a move")]
    {
        assert!(position.parse_move(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("4k3/8/8/8/8/8/4K3 w", "8 ranks"),
        ("4k3/9/8/8/8/8/8/4K3 w", "rank 7"),
        ("4k3/8/8/8/8/8/8/3ZK3 w", "'Z'"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "2 Kings"),
        ("4k3/8/8/8/8/8/8/3PK3 w", "pawn on d1"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "castling field"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "passed e6"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check"),
        ("4k3/8/8/8/8/8/8/4K3 w - - x", "ply clock"),
    ] {
        assert!(Position::from_fen(fen).unwrap_err().to_string().contains(cause), "{fen}");
    }
}

#[test]
fn castling_rights_are_read_by_file_too_and_impossible_ones_are_dropped() {
    for (rights, kept) in [("HAha", "Kq"), ("KQkq", "Kq"), ("Qk", "-")] {
        let position = Position::from_fen(&format!("r3k3/8/8/8/8/8/8/4K2R w {rights}")).unwrap();
        assert_eq!(position.fen(), format!("r3k3/8/8/8/8/8/8/4K2R w {kept} - 0 1"));
    }
}

#[test]
fn bishops_of_one_colour_cannot_mate() {
    for (ranks, lacks) in [("b1b5/1B6", true), ("b7/B7", false), ("n7/1B6", false), ("8/1N6", true)] {
        let position = Position::from_fen(&format!("7k/8/8/{ranks}/8/8/7K b")).unwrap();
        assert_eq!(position.lacks_material(), lacks, "{ranks}");
    }
}
