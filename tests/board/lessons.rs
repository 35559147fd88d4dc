//! The lessons, checked against the rules, and the opponent that follows them.

use dragonfish::dragonchess::{Kind, Move, Position};
use dragonfish::engine::Engine;
use dragonfish::game::{Game, Outcome, Side, Tactics, Timeline};
use dragonfish::search::Limits;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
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

/// Knows how the pieces move and no more: it mates if it can, else captures the most, and never looks at the reply.
fn novice_move(position: &Position, random: &mut ChaCha8Rng) -> Move {
    let mut moves = position.legal_moves();
    moves.shuffle(random);
    let appeal = |&legal: &Move| (position.readable(legal).ends_with('#'), Position::gain(legal));
    moves.into_iter().max_by_key(appeal).unwrap()
}

#[test]
fn a_novice_can_beat_the_first_level() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut engine = Engine::default();
    engine.set_option("Skill Level", "1").unwrap();
    let wins = (0..20).filter(|_| {
        let mut game = Timeline::new(Position::start());
        while game.outcome().is_none() {
            let position = game.position();
            game.play(if position.side_to_move() == Side::White {
                novice_move(position, &mut random)
            } else {
                engine.set_game(&game).unwrap();
                position.parse_move(&engine.search(Limits::default())[0].moves[0]).unwrap()
            });
        }
        game.outcome() == Some(Outcome::Checkmate { winner: Side::White })
    });
    let wins = wins.count();
    assert!(wins >= 5, "{wins} of 20");
}
