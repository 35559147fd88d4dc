//! Random openings that leave both sides a game to play.

use rand::RngExt;

use crate::game::{Selection, Tactics};

/// A piece hangs if an exchange on it wins this much, in centipawns. Less cannot be asked for:
/// from the first move on, a Dragon can take a Sylph.
const HANGING_GAIN: i32 = 200;
/// The demand is eased after this many failures, so that even a game with no calm line gets openings.
const ATTEMPTS: i32 = 100;
/// Mates by a series of checks are ruled out up to this many moves.
const CHECKING_MOVES: u32 = 4;

/// Endless attempts to draw `plies` quiet moves from `start` that lead to a level, undecided position.
///
/// Only the rules and their fixed exchange values take part, so no evaluation weight changes it.
pub fn attempts<G: Tactics>(
    start: &G,
    plies: usize,
    mut random: impl RngExt,
) -> impl Iterator<Item = Option<Vec<G::Move>>> {
    (0..).map(move |failures| {
        attempt(start.clone(), plies, HANGING_GAIN * (1 + failures / ATTEMPTS), &mut random)
    })
}

fn attempt<G: Tactics>(
    mut position: G,
    plies: usize,
    hanging_gain: i32,
    random: &mut impl RngExt,
) -> Option<Vec<G::Move>> {
    let mut keys = vec![position.key()];
    let mut line = Vec::with_capacity(plies);
    for _ in 0..plies {
        let mut candidates = moves(&position, Selection::Quiet);
        let chosen = loop {
            if candidates.is_empty() {
                return None;
            }
            let candidate = candidates.swap_remove(random.random_range(0..candidates.len()));
            let undo = position.make(candidate);
            if !keys.contains(&position.key()) && is_calm(&mut position, hanging_gain) {
                break candidate;
            }
            position.unmake(undo);
        };
        keys.push(position.key());
        line.push(chosen);
    }
    (plies == 0 || is_undecided(&mut position)).then_some(line)
}

fn moves<G: Tactics>(position: &G, selection: Selection) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(128);
    position.generate(selection, &mut moves);
    moves
}

/// Whether no King is in check and no piece hangs.
fn is_calm<G: Tactics>(position: &mut G, hanging_gain: i32) -> bool {
    let wins = |position: &mut G| {
        moves(position, Selection::Noisy)
            .into_iter()
            .any(|noisy| position.exchange_reaches(noisy, hanging_gain))
    };
    !position.in_check() && !wins(position) && !after_pass(position, wins)
}

/// Whether the side to move can neither force a short mate nor is threatened with one.
fn is_undecided<G: Tactics>(position: &mut G) -> bool {
    position.count_moves() > 0
        && !mates_by_checks(position, CHECKING_MOVES)
        && !after_pass(position, |position| mates_by_checks(position, CHECKING_MOVES))
        && !any_move(position, |position| every_reply(position, |position| mates_by_checks(position, 1)))
}

fn mates_by_checks<G: Tactics>(position: &mut G, moves: u32) -> bool {
    moves > 0
        && any_move(position, |position| {
            position.in_check() && every_reply(position, |position| mates_by_checks(position, moves - 1))
        })
}

fn every_reply<G: Tactics>(position: &mut G, holds: impl Fn(&mut G) -> bool) -> bool {
    !any_move(position, |position| !holds(position))
}

fn any_move<G: Tactics>(position: &mut G, holds: impl Fn(&mut G) -> bool) -> bool {
    moves(position, Selection::All).into_iter().any(|legal| {
        let undo = position.make(legal);
        let found = holds(position);
        position.unmake(undo);
        found
    })
}

fn after_pass<G: Tactics>(position: &mut G, holds: impl Fn(&mut G) -> bool) -> bool {
    position.pass();
    let found = holds(position);
    position.pass();
    found
}
