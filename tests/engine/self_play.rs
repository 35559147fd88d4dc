//! Whole games that the engine plays against itself, refereed by the library.

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Outcome, Timeline};

use crate::process::Engine;

/// Plays from `start` to the end. `turns` has each side's commands, which end in a `go`; the first is
/// for the side to move. Gives every position and the outcome.
pub fn play_out(engine: &mut Engine, start: Position, turns: [&str; 2]) -> (Vec<Position>, Outcome) {
    let mut command = format!("position fen {} moves", start.fen());
    let mut positions = vec![start.clone()];
    let mut game = Timeline::new(start);
    engine.tell("ucinewgame");
    loop {
        if let Some(outcome) = game.outcome() {
            return (positions, outcome);
        }
        let turn = turns[(positions.len() - 1) % 2];
        let best = engine.search(format!("{command}\n{turn}")).best.expect("the game goes on");
        game.play(game.position().parse_move(&best).unwrap());
        positions.push(game.position().clone());
        command += &format!(" {best}");
    }
}
