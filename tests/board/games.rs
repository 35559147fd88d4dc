//! Positions, and PGN in both directions.

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Timeline};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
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
    assert_eq!(
        mate["last"],
        json!({ "from": "3d4", "to": "3g7", "capture": true, "afar": false, "promotion": null })
    );

    let moves = ["2b12c3", "2b82c6", "2c32b1", "2c62b8"].repeat(2);
    let draw = server.post("position", json!({ "moves": moves })).json();
    assert_eq!((&draw["verdict"]["result"], &draw["legal"]), (&json!("1/2-1/2"), &json!([])));

    assert!(
        server.post("position", json!({ "moves": ["2g22g5"] })).refusal(400).contains("cannot go to 2g5")
    );
    assert!(server.post("position", json!({ "fen": "12/12" })).refusal(400).contains("FEN"));
}

#[test]
fn a_saved_game_loads_as_it_was() {
    let server = Server::start(&[]);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for skipped in 0..8 {
        let (mut game, mut fen, mut moves) = (Timeline::new(Position::start()), String::new(), Vec::new());
        while game.outcome().is_none() && moves.len() < 40 * skipped + 1 {
            if moves.len() == skipped {
                fen = game.position().fen();
            }
            let legal = *game.position().legal_moves().choose(&mut random).unwrap();
            game.play(legal);
            moves.push(legal.to_string());
        }
        let line = json!({ "fen": fen, "moves": moves[skipped..] });
        let tags = json!({ "White": "A \"B\" \\ Ç]", "Annotator": "x\n[Event \"y\"]" });
        let export = json!({ "line": line, "tags": tags, "comments": [["good} 1-0", "twice"]] });
        let pgn = server.post("export", export).json();
        let index = server.upload("library", pgn.as_str().unwrap().as_bytes()).json();
        let loaded = server.post("game", json!({ "library": index["id"], "index": 0 })).json();

        assert_eq!(
            json!({ "fen": loaded["origin"]["fen"], "moves": column(&loaded["plies"], "code") }),
            line
        );
        assert_eq!(loaded["tags"]["White"], tags["White"]);
        assert_eq!(loaded["tags"]["Annotator"], "x [Event \"y\"]");
        assert_eq!(loaded["plies"][0]["comments"], json!(["good) 1-0", "twice"]));
    }
}

#[test]
fn a_fault_in_a_file_spares_the_games_before_it() {
    let server = Server::start(&[]);
    let text = "\u{feff}[White \"A\"]\r\n\r\n1. R3g1-3d4 1-0\r\n\r\n1. 2g22g5 *\r\n\r\n[White \"cut";
    let index = server.upload("library", text.as_bytes()).json();
    assert_eq!(index["rows"], json!([["A", "?", "1-0", 1], ["?", "?", "*", 1]]));
    assert!(index["fault"].as_str().unwrap().starts_with("line 7:"));
    let game = |number| server.post("game", json!({ "library": index["id"], "index": number }));
    assert_eq!(game(0).json()["tags"]["Result"], "1-0");
    assert!(game(1).refusal(400).starts_with("line 5: ply 1:"));

    assert_eq!(server.upload("library", b" \n").refusal(400), "it holds no game");
    assert!(server.upload("library", b"[White \"\xe9\"]").refusal(400).contains("UTF-8"));
    server.upload("library", b"1. 2g22g3 *").json();
    assert_eq!(game(0).status, 410);
}
