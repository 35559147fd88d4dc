//! Positions, and PGN in both directions.

use dragonfish::game::Game;
use dragonfish::{chaos, dragonchess};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::server::Server;

fn column(list: &Value, field: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_position_comes_with_its_moves_and_marks() {
    let server = Server::start(&[]);
    let start = server.post("position", json!({})).json();
    assert_eq!([&start["figures"], &start["legal"]].map(|list| list.as_array().unwrap().len()), [84, 90]);

    let mate = server.post("position", json!({ "moves": ["3g13d4", "3g83a2", "3d43g7"] })).json();
    assert_eq!(mate["verdict"], json!({ "result": "1-0", "winner": 0, "text": "Gold wins by checkmate" }));
    assert_eq!(mate["last"]["speech"], "Gold Dragon from 3d4 captures the Sylph on 3g7");
    assert_eq!(start["threats"].as_array().unwrap().len(), 90);

    let moves = ["2b12c3", "2b82c6", "2c32b1", "2c62b8"].repeat(2);
    let draw = server.post("position", json!({ "moves": moves })).json();
    assert_eq!((&draw["verdict"]["result"], &draw["legal"]), (&json!("1/2-1/2"), &json!([])));

    assert!(
        server.post("position", json!({ "moves": ["2g22g5"] })).refusal(400).contains("cannot go to 2g5")
    );
    assert!(server.post("position", json!({ "fen": "12/12" })).refusal(400).contains("FEN"));
}

/// A game of a file, as the page gets it.
fn game(server: &Server, file: impl AsRef<[u8]>, index: usize) -> Value {
    server.post("game", json!({ "file": server.open(file).json()["id"], "index": index })).json()
}

fn random_rows<G: Game>(start: G, random: &mut impl RngExt) -> Vec<Value> {
    let (mut positions, mut rows) = (vec![start], vec![json!({ "comments": ["first"] })]);
    while rows.len() < 200 {
        let parent =
            if random.random_bool(0.8) { rows.len() - 1 } else { random.random_range(0..rows.len()) };
        let mut position = positions[parent].clone();
        let Some(&legal) = position.legal_moves().choose(random) else { continue };
        position.make(legal);
        positions.push(position);
        let comments: Vec<_> = ["good} 1-0", "(twice)", "Ç"].sample(random, rows.len() % 3).collect();
        let marks: Vec<_> =
            ["?!", "$14"].choose(random).map(|mark| json!({ "written": mark })).into_iter().collect();
        rows.push(
            json!({ "parent": parent, "code": legal.to_string(), "comments": comments, "marks": marks }),
        );
    }
    rows
}

#[test]
fn a_random_tree_is_saved_and_read_back_whole() {
    let server = Server::start(&[]);
    let variants = server.post("setup", json!({})).json()["variants"].take();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for variant in variants.as_array().unwrap() {
        let fen = variant["start"]["fen"].as_str().unwrap();
        let rows = match dragonchess::Position::from_fen(fen) {
            Ok(start) => random_rows(start, &mut random),
            Err(_) => random_rows(chaos::Position::from_fen(fen).unwrap(), &mut random),
        };
        let tags = json!([["White", "A \"B\" \\ Ç]"], ["Annotator", "x\n[Event \"y\"]"]]);
        let score =
            json!({ "variant": variant["name"], "origin": variant["start"], "tags": tags, "rows": rows });
        let pgn = server.post("export", score).json();
        let loaded = game(&server, pgn.as_str().unwrap(), 0);
        assert_eq!(
            (&loaded["variant"], loaded["rows"].as_array().unwrap().len()),
            (&variant["name"], rows.len())
        );
        assert!(loaded["tags"].as_array().unwrap().contains(&tags[0]));
        assert_eq!(server.post("export", loaded).json(), pgn);
    }
}

#[test]
fn a_faulty_game_keeps_its_place_and_spares_the_others() {
    let server = Server::start(&[]);
    let text = "\u{feff}[White \"A\"]\r\n\r\n1. R3g1-3d4 1-0\r\n\r\n1. 2g22g5 *\r\n\r\n[White \"cut";
    let index = server.open(text).json();
    assert_eq!(index["rows"], json!([["A", "?", "1-0", 1], ["?", "?", "*", 1], ["?", "?", "*", 0]]));
    assert!(index["fault"].as_str().unwrap().starts_with("game 3, line 7:"));
    let game = |number| server.post("game", json!({ "file": index["id"], "index": number }));
    assert_eq!(game(0).json()["rows"][1]["final"], true);
    assert!(game(1).refusal(400).starts_with("line 5: ply 1:"));

    for nothing in [" \n", "1-0"] {
        assert_eq!(server.open(nothing).refusal(400), "it holds no game");
    }
    server.open("1. 2g22g3 *").json();
    assert_eq!(game(0).status, 410);
}

#[test]
fn files_are_read_as_people_save_them() {
    let server = Server::start(&[]);
    let utf16: Vec<u8> =
        "\u{feff}[White \"Zoë\"]\n1. d4 *".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&[u8], &[&str], &str); 9] = [
        (b"1. Nf3 d5\n\n1. g3 e5\n\n1. b3", &["?", "?", "?"], "b3"),
        (b"[White \"Zo\xeb M\xfcller\"]\n1. d4 *", &["Zoë Müller"], "d4"),
        (&utf16, &["Zoë"], "d4"),
        (b"[White \"A \"B\" C\"]\n1. a3 *\n\n[White \"D\"]\n1. h3 *", &["A \"B\" C", "D"], "h3"),
        (b"[Note \"a\"]\n[FEN \"k7/8/8/8/8/8/8/KR6 w - -\"]\n[Note \"b\"]\n\n1. Rb2 *", &["?"], "Rb2"),
        (b"1. d4 -- 2. e4 *", &["?"], "d4 -- e4"),
        (b"[Variant \"normal\"]\n1. d4 += d5 *", &["?"], "d4 d5"),
        (b"position fen k7/8/8/8/8/8/8/KR6 w - - 0 1 moves b1b2 a8a7", &["?"], "Rb2 Ka7"),
        (b"k7/8/8/8/8/8/8/KR6 w - - id \"caf\xe9\";\nk7/8/8/8/8/8/8/KQ6 w - - bm Qb6;\n", &["café", "?"], ""),
    ];
    for (file, whites, moves) in files {
        let index = server.open(file).json();
        assert_eq!(index["rows"].as_array().unwrap().iter().map(|row| &row[0]).collect::<Vec<_>>(), whites);
        let last = game(&server, file, whites.len() - 1);
        let texts: Vec<String> = serde_json::from_value(column(&last["rows"], "text")).unwrap();
        assert_eq!((last["variant"].as_str(), texts[1..].join(" ").as_str()), (Some("chess"), moves));
    }
    let position = server.open("k7/8/8/8/8/8/8/KR6 w - - bm Rb2; id \"a: b\";").json();
    assert_eq!(position["origin"]["fen"], "k7/8/8/8/8/8/8/KR6 w - - 0 1");
}

#[test]
fn the_rules_judge_flags_swings_and_typed_moves() {
    let server = Server::start(&[]);
    let flag = |fen| server.post("flag", json!({ "variant": "chess", "fen": fen })).json();
    assert_eq!([flag("k7/8/8/8/8/8/8/K6R b"), flag("k7/8/8/8/8/8/8/K6R w")], ["1-0", "1/2-1/2"]);

    let judge = |mover, before, after| {
        server.post("judge", json!({ "mover": mover, "before": before, "after": after })).json()
    };
    assert_eq!(judge(1, 0, 999_999)["judgement"], "Blunder");
    assert_eq!(judge(0, 0, -50)["symbol"], "?!");
    assert_eq!(
        [judge(0, 999_999, 1_000_000), judge(1, -999_999, -1_000_000), judge(1, 0, -300)],
        [(); 3].map(|()| Value::Null)
    );

    let typed = |text| server.post("move", json!({ "line": { "variant": "chess" }, "text": text }));
    for text in ["Nf3", "nf3", " G1 F3 ", "NF3"] {
        assert_eq!(typed(text).json()["code"], "g1f3");
    }
    assert!(typed("Nf4").refusal(400).contains("Nf4"));
}
