//! The lessons, checked against the rules.

use dragonfish::dragonchess::{Kind, Move, Position};
use dragonfish::game::{Game, Outcome, Side, Timeline};
use serde_json::{Value, json};

use crate::server::Server;

/// Follows the hints to the end, and gives the moves with the last position.
fn solve(server: &Server, lesson: usize) -> (Vec<Move>, Value) {
    let mut moves: Vec<Move> = Vec::new();
    loop {
        let codes: Vec<_> = moves.iter().map(Move::to_string).collect();
        let view = server.post("lesson", json!({ "lesson": lesson, "moves": codes })).json();
        let Some(hint) = view["lesson"]["hint"]["code"].as_str() else { return (moves, view) };
        moves.push(Position::from_fen(view["fen"].as_str().unwrap()).unwrap().parse_move(hint).unwrap());
    }
}

#[test]
fn every_piece_has_a_short_lesson_that_can_be_solved() {
    let server = Server::start(&[]);
    let lessons = server.post("setup", json!({})).json()["lessons"].take();
    let mut untaught = Kind::ALL.to_vec();
    for (index, lesson) in lessons.as_array().unwrap().iter().enumerate() {
        let (moves, end) = solve(&server, index);
        assert!(end["lesson"]["state"] == "solved" && (2..=6).contains(&moves.len()), "{lesson}: {moves:?}");
        let mut figures = end["figures"].as_array().unwrap().iter();
        match lesson["name"].as_str().unwrap() {
            "Capture from afar" => assert!(moves[1..].iter().all(|legal| legal.is_from_afar())),
            "Freezing" => assert!(figures.any(|figure| figure["frozen"] == true)),
            "The three-ply mate" => {
                let position = Position::from_fen(end["fen"].as_str().unwrap()).unwrap();
                assert_eq!(
                    Timeline::new(position).outcome(),
                    Some(Outcome::Checkmate { winner: Side::White })
                );
            }
            name => untaught
                .retain(|&kind| kind.to_string() != name || moves.iter().any(|legal| legal.kind() != kind)),
        }
    }
    assert_eq!(untaught, []);

    let state = |lesson, moves: &[&str]| server.post("lesson", json!({ "lesson": lesson, "moves": moves }));
    assert_eq!(state(0, &["2e52e6", "2e62e7"]).json()["lesson"]["state"], "failed");
    assert_eq!(state(17, &["3g13c5"]).json()["lesson"]["state"], "failed");
    assert!(state(0, &["2a12a2"]).refusal(400).contains("no move of this lesson"));
}
