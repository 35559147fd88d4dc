use std::time::Duration;

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Score};
use dragonfish::record::pgn::read::{PgnError, PgnGame, games};
use dragonfish::record::pgn::write::PgnWriter;
use dragonfish::record::{GameRecord, GameResult, MoveLog, Thought};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::fixtures::{game, seeded};

const MATE: &str = "3g13d4 3g83a2 3d43g7";
const CLEAN: &str = "[Event \"?\"]\n[Variant \"dragonchess\"]\n\n1. R3g1-3d4 R3g8x3a2 2. R3d4x3g7# 1-0\n";

/// Each game's main line in the protocol's notation.
fn lines(text: &str) -> Result<Vec<String>, PgnError> {
    let words = |game: Result<PgnGame, _>| {
        let replay = game?.replay::<Position>()?;
        Ok(replay.moves.iter().map(|played| played.legal.to_string()).collect::<Vec<_>>().join(" "))
    };
    games(text).map(words).collect()
}

#[test]
fn a_game_reads_the_same_however_it_is_written() {
    for text in [
        CLEAN,
        &format!("\u{feff}\n{}", CLEAN.replace('\n', " \r\n\r\n")),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace(" 1-0", ""),
        "[Event \"?\"] 1.3g13d4!? 1...3g83a2$2 2 3d43g7 *",
        "% note\n{before} 1. R3g1-3d4 {a\n[%clk 1] ( 1-0} (1. 2g22g3 (1. x {)}) *) 1… R3g8x3a2 ; 0-1\n3d43g7 1-0 {after}\n",
    ] {
        assert_eq!(lines(text).unwrap(), [MATE], "{text}");
        assert_eq!(lines(&text.repeat(3)).unwrap(), [MATE; 3], "{text}");
    }
    assert!(lines(" \n{nothing}\n").unwrap().is_empty());
}

#[test]
fn tags_comments_and_results_are_kept() {
    let text =
        format!("{CLEAN}\n[White \"A \\\"x\\\" \\\\ <b>\"]\n3g13d4 {{+0.35/12 0.020s}} {{ more }} 1/2-1/2");
    let game = games(&text).nth(1).unwrap().unwrap();
    assert_eq!((game.line, game.plies, game.result), (6, 1, Some(GameResult::Draw)));
    assert_eq!(game.tag("white"), Some("A \"x\" \\ <b>"));
    assert_eq!(game.replay::<Position>().unwrap().moves[0].comments, ["+0.35/12 0.020s", "more"]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        ("[White Gary]", "line 5: a tag must have the form"),
        ("3g13d4 {open\n\n[Event \"?\"]\n3g13d4 {closed} *", "line 5: a comment is opened"),
        ("3g13d4 (2g22g3", "line 5: the parentheses"),
        ("3g13d4 ) *", "line 5: the parentheses"),
        ("[Variant \"chess\"] *", "line 5: the variant is `chess`"),
        ("[FEN \"8/8\"] *", "line 5: the FEN tag is refused"),
        ("3g13d4\n3g13d4 *", "line 6: ply 2: "),
    ] {
        let error = lines(&format!("{CLEAN}{text}")).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn what_the_runner_writes_reads_back() {
    let name = "A \"x\" \\ <b>";
    let writer = PgnWriter {
        variant: "dragonchess",
        players: vec![(name.into(), "-".into()); 2],
        ..PgnWriter::default()
    };
    let (mut position, mut random) = (Position::start(), seeded(5));
    for _ in 0..10 {
        let mut record = GameRecord { fen: Some(position.fen()), ..game(1, [0, 1], None) };
        record.moves = MoveLog::default();
        for ply in 0..41 {
            let Some(&legal) = position.legal_moves().choose(&mut random) else { break };
            let size = random.random_range(-300..300);
            let score = [None, Some(Score::Centipawns(size)), Some(Score::Mate(size / 50))][ply % 3];
            let time = Duration::from_millis(random.random_range(0..5000));
            record
                .moves
                .push(legal, (ply > 3).then_some(Thought { score, depth: score.map_or(0, |_| 9), time }));
            position.make(legal);
        }

        let text = writer.write::<Position>(&record).unwrap();
        let read = games(&text).next().unwrap().unwrap();
        let mut moves = MoveLog::default();
        read.replay::<Position>()
            .unwrap()
            .moves
            .iter()
            .for_each(|played| moves.push(played.legal, played.thought()));
        assert_eq!(
            (read.tag("White"), read.result, moves),
            (Some(name), Some(GameResult::Draw), record.moves)
        );
    }
}

#[test]
fn any_text_ends_in_games_and_errors() {
    let pieces = [
        "[",
        "]",
        "[A \"b\"]",
        "\"",
        "\\",
        "{",
        "}",
        "(",
        ")",
        ";",
        "%",
        "\n",
        " ",
        "é",
        "…",
        "$",
        "1.",
        "*",
        "3g13d4",
    ];
    let mut random = seeded(6);
    for _ in 0..20_000 {
        let text: String = (0..12).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        let found: Vec<_> = games(&text).take(13).collect();
        assert!(found.len() <= 12, "{text:?}");
        for game in found.into_iter().flatten() {
            assert!(
                game.replay::<Position>().iter().all(|replay| replay.moves.len() == game.plies),
                "{text:?}"
            );
        }
    }
}
