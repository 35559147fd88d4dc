//! Books and agents as people save them, through the real runner.

use crate::support::Match;

/// The text in each encoding and with each ending of lines that editors offer.
fn forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let wide =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{windows}").encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        format!("\u{feff}{windows}").into(),
        text.replace('\n', "\r").into(),
        windows.chars().map(|letter| u8::try_from(letter).unwrap()).collect(),
        wide(u16::to_le_bytes),
        wide(u16::to_be_bytes),
    ]
}

/// The first three openings of a book of chess, each as its position or its moves.
fn openings(name: &str, book: impl AsRef<[u8]>, keys: &str) -> Vec<String> {
    let run = Match::new("-variant chess -engine name=a -engine name=b -each nodes=1 -maxmoves 1 -rounds 3");
    let run = run.file(name, book);
    run.play(&format!("-journal j -openings file={name} {keys}"));
    let opening = |game: &dragonfish::record::GameRecord| {
        let booked = game.moves.iter().map(Result::unwrap).filter(|(_, thought)| thought.is_none());
        game.fen.as_deref().into_iter().chain(booked.map(|(played, _)| played)).collect::<Vec<_>>().join(" ")
    };
    run.games("j").iter().step_by(2).map(opening).collect()
}

#[test]
fn a_book_is_read_in_every_encoding() {
    for book in forms("[White \"Müller, José\"]\n\n1. f4 {défi} d5 *\n\n[White \"x\"]\n\n1. g3 *\n") {
        assert_eq!(openings("b.pgn", book, ""), ["f2f4 d7d5", "g2g3", "f2f4 d7d5"]);
    }
    for book in forms("1. f4 ± d5 *\n") {
        assert_eq!(openings("b.pgn", book, "")[0], "f2f4 d7d5");
    }
    let fen = "3k4/7p/8/8/8/8/P7/3K4 b - -";
    for book in forms(&format!("{fen} id \"Bauernendspiel für Anfänger\"; fmvn 30;\n")) {
        assert_eq!(openings("b.epd", book, "")[0], format!("{fen} 0 30"));
    }
}

#[test]
fn windows_1252_is_not_taken_for_another_code_page() {
    let signs = "±½§°«»·µ£²×";
    let letters = ('À'..='ÿ').filter(|letter| letter.is_alphabetic());
    let words = letters.map(|letter| format!("Mar{letter}n")).chain(signs.chars().map(String::from));
    let is_misread = |text: &String| {
        let bytes: Vec<_> = text.chars().map(|letter| letter as u8).collect();
        dragonfish::record::text::decode(&bytes) != *text
    };
    let misread: Vec<_> = words.map(|word| format!("1. f4 {{ {word} }} *\n")).filter(is_misread).collect();
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_book_is_read_as_real_tools_write_it() {
    let three = ["f2f4 d7d5", "g2g3 g7g6", "b2b3 a7a5"];
    for book in [
        "1. f4 d5\n\n1. g3 g6\n\n1. b3 a5\n",
        "1.f4 d5\n1.g3 g6\n1.b3 a5",
        "f2f4 d7d5\n\ng2g3 g7g6\n\nb2b3 a7a5\n",
        "[Event \"a\"]\n1. f4 d5 *\n\n[Event \"The \"Dutch\" Open\"]\n1. g3 g6 *\n\n[Event \"c\"]\n1. b3 a5 *",
        "[Variant \"Normal\"]\n1. f4 =+ d5 ∞ * 1. g3 += g6 +/- * 1. b3 a5 = *",
        "1. f4 d5 2. -- e5 * 1. g3 g6 2. Ke3 * 1. b3 a5 *",
    ] {
        assert_eq!(openings("b.pgn", book, "plies=2"), three, "{book}");
    }
    let fen = "3k4/7p/8/8/8/8/P7/3K4 w - - 0 1";
    let repeated = format!("[Source \"x\"]\n[FEN \"{fen}\"]\n[Source \"y\"]\n\n1. a4 *");
    assert_eq!(openings("b.pgn", repeated, ""), [0; 3].map(|_| format!("{fen} a2a4")));
}

#[test]
fn a_null_move_within_the_opening_is_named() {
    let run = Match::new("-variant chess -each nodes=1").file("b.pgn", "1. f4 d5\n2. -- e5 *");
    run.refuse("-engine name=a -engine name=b -openings file=b.pgn", "line 2: ply 3: a null move");
}

#[test]
fn an_agent_is_read_in_every_encoding() {
    for agent in forms("# Réglage du thé\nsetoption name WeightDragon\u{a0}value 321\n") {
        let run = Match::new(
            "-engine name=a agent=a.uci -engine name=b -each nodes=1 -maxmoves 1 -rounds 1 -debug",
        );
        let output = run.file("a.uci", agent).play("");
        assert!(output.sent("a", "setoption").contains(&"setoption name WeightDragon value 321"));
    }
}
