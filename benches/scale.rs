//! Fits each evaluation's [`Scale`] to its own games, and counts the resignations that would be wrong.
//!
//! `cargo bench --bench scale -- GAMES NODES`

use dragonfish::game::{Evaluator, Scale};
use dragonfish::search::Searcher;
use dragonfish::training::data::{MAX_SCORE, Record};
use dragonfish::training::play;
use dragonfish::{chaos, dragonchess};
use rayon::prelude::*;

/// As in `-resign movecount=3 score=400`.
const RESIGNING_MOVES: usize = 3;
const RESIGNING_PAWNS: i32 = 4;

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse().ok());
    let (games, nodes) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(5000));
    measure("The network", dragonchess::Hybrid::default(), games, nodes);
    measure("The 25 weights", dragonchess::Classical::default(), games, nodes);
    measure("Chess", chaos::Evaluation::default(), games, nodes);
}

fn measure<E: Evaluator>(name: &str, evaluator: E, games: u32, nodes: u32) {
    let searcher = || Searcher::with_table(evaluator.clone(), play::TABLE_MEGABYTES);
    let play = |searcher: &mut Searcher<E>, number| {
        searcher.clear();
        play::game(&play::TO_THE_END, 1, number, |game| play::think(searcher, nodes, game))
    };
    let games: Vec<_> = (0..games).into_par_iter().map_init(searcher, play).collect();

    let samples: Vec<_> =
        games.iter().flat_map(scores).filter(|(score, _)| score.abs() < MAX_SCORE).collect();
    println!("{name}: {:.0?}", fit(&samples));
    let bar = -RESIGNING_PAWNS * evaluator.scale().pawn;
    let results: Vec<_> = games.iter().filter_map(|game| result_of_first_to_resign(game, bar)).collect();
    let count = |result| results.iter().filter(|&&own| own == result).count();
    println!(
        "  of {} sides that would resign, {} go on to win and {} to draw",
        results.len(),
        count(1),
        count(0)
    );
}

/// Each score with the game's result, both for the mover.
fn scores(game: &Record) -> impl Iterator<Item = (i32, i32)> {
    let signs = [1, -1].into_iter().cycle();
    game.plies
        .iter()
        .zip(signs)
        .skip(game.opening.into())
        .map(|(ply, sign)| (ply.score(), sign * i32::from(game.result)))
}

fn result_of_first_to_resign(game: &Record, bar: i32) -> Option<i32> {
    let scores: Vec<_> = scores(game).collect();
    let mut runs = scores.windows(2 * RESIGNING_MOVES - 1);
    runs.find(|run| run.iter().step_by(2).all(|&(score, _)| score <= bar)).map(|run| run[0].1)
}

/// Maximises the likelihood by ever smaller steps in each parameter.
fn fit(samples: &[(i32, i32)]) -> Scale {
    let likelihood = |scale: Scale| -> f64 {
        let chance = |&(score, result): &(i32, i32)| {
            let [loss, win] = [-score, score].map(|score| scale.winning(score.into()));
            [loss, 1.0 - win - loss, win][(result + 1) as usize].max(1e-9)
        };
        samples.iter().map(chance).map(f64::ln).sum()
    };
    let mut best = Scale { lead: 200.0, spread: 300.0, pawn: 0 };
    for factor in (0..60).map(|round| 1.0 + 0.5 * 0.9_f64.powi(round)) {
        let steps = [(1.0, 1.0), (factor, 1.0), (1.0 / factor, 1.0), (1.0, factor), (1.0, 1.0 / factor)];
        let tried = steps.map(|(lead, spread)| Scale {
            lead: best.lead * lead,
            spread: best.spread * spread,
            ..best
        });
        let judged = tried.map(|scale| (likelihood(scale), scale));
        best = judged.into_iter().max_by(|one, other| one.0.total_cmp(&other.0)).expect("there are five").1;
    }
    let margin = |score: i32| best.winning(score.into()) - best.winning((-score).into());
    Scale { pawn: (0..).find(|&score| margin(score) >= 0.5).expect("a great lead wins"), ..best }
}
