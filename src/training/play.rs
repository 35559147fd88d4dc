//! One game between searches within this process.

use std::ops::RangeInclusive;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::data::{MAX_PLIES, MAX_SCORE, Ply, Record};
use crate::game::{Evaluator, Game, Outcome, Score, Side, Tactics, Timeline};
use crate::search::{Limits, Move, Request, Searcher, Signals};
use crate::seed::{self, Purpose};
use crate::stats::Points;

/// A game is won once both sides have agreed on so large a lead for [`AGREEING_PLIES`].
const WINNING_SCORE: i32 = 1400;
const AGREEING_PLIES: usize = 4;
/// The table of a search within this process, which is short.
pub const TABLE_MEGABYTES: usize = 1;

/// How games begin and end.
pub struct Custom {
    /// How many plies are drawn at random.
    opening: RangeInclusive<u8>,
    /// So many games of eight go on to their end, however large the lead.
    played_out: u32,
}

/// Random plies throw material away, from which a network learns what it is worth. It must also see mates.
pub const FOR_LEARNING: Custom = Custom { opening: 4..=15, played_out: 1 };
/// A game that is decided by its opening tells nothing of the players.
pub const FOR_TESTING: Custom = Custom { opening: 4..=6, played_out: 0 };

/// For learning what scores foretell, which cutting a game short would flatter.
pub const TO_THE_END: Custom = Custom { played_out: 8, ..FOR_TESTING };

/// Plays the game with this number of a seed. `think` gives a move, and its score for the mover.
pub fn game<G: Tactics>(
    custom: &Custom,
    seed: u64,
    number: u32,
    mut think: impl FnMut(&Timeline<G>) -> (G::Move, i32),
) -> Record {
    let mut random = seed::stream(seed, Purpose::SelfPlay, number.into());
    let opening = random.random_range(custom.opening.clone());
    let is_played_out = random.random_ratio(custom.played_out, 8);
    let mut game = Timeline::new(G::start());
    let mut plies: Vec<Ply> = Vec::new();

    let result = loop {
        let mover = game.position().side_to_move().sign();
        match game.outcome() {
            Some(Outcome::Checkmate { winner }) => break winner.sign(),
            Some(Outcome::Draw(_)) => break 0,
            None if plies.len() == MAX_PLIES => break 0,
            None => {}
        }
        if !is_played_out && let Some(leader) = agreed_leader(&plies) {
            break mover * leader;
        }
        let (chosen, score) = if plies.len() < opening.into() {
            (*game.position().legal_moves().choose(&mut random).expect("the game goes on"), 0)
        } else {
            think(&game)
        };
        plies.push(Ply::new(G::pack(chosen), score));
        game.play(chosen);
    };
    Record { number, result: result as i8, opening, plies }
}

/// Plays one opening twice, the first searcher being White and then Black. `prepare` is told whose
/// turn it is to search. Gives each game with the first searcher's points.
pub fn pair<E: Evaluator>(
    searchers: &mut [Searcher<E>; 2],
    nodes: u32,
    (seed, number): (u64, u32),
    prepare: impl Fn(usize),
) -> [(Record, Points); 2] {
    Side::BOTH.map(|first| {
        searchers.iter_mut().for_each(Searcher::clear);
        let record = game(&FOR_TESTING, seed, number, |game: &Timeline<E::Game>| {
            let mover = usize::from(game.position().side_to_move() != first);
            prepare(mover);
            think(&mut searchers[mover], nodes, game)
        });
        let points =
            [Points::Loss, Points::Draw, Points::Win][(1 + first.sign() * i32::from(record.result)) as usize];
        (record, points)
    })
}

/// The move that a search of so many nodes finds in a game that goes on, and its score.
pub fn think<E: Evaluator>(
    searcher: &mut Searcher<E>,
    nodes: u32,
    game: &Timeline<E::Game>,
) -> (Move<E>, i32) {
    let request =
        Request { limits: Limits { nodes: Some(nodes.into()), ..Limits::default() }, ..Request::default() };
    let mut score = 0;
    let choice = searcher.search(game, &request, &Signals::new(false), |line| {
        score = match line.own_score {
            Score::Centipawns(centipawns) => centipawns,
            Score::Mate(moves) => moves.signum() * MAX_SCORE,
        };
    });
    (choice.expect("the game goes on").best, score)
}

/// 1 if the last scores all say that the side to move wins, and −1 if they say that it loses.
fn agreed_leader(plies: &[Ply]) -> Option<i32> {
    let last = plies.last_chunk::<AGREEING_PLIES>()?;
    let for_mover =
        || last.iter().rev().zip([-1, 1].into_iter().cycle()).map(|(ply, sign)| sign * ply.score());
    [1, -1].into_iter().find(|leader| for_mover().all(|score| leader * score >= WINNING_SCORE))
}
