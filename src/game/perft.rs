use super::{Game, Selection};

/// Counts the move sequences of `depth` plies. The draw rules play no part.
///
/// ```
/// use dragonfish::dragonchess::Position;
/// use dragonfish::game::{Game, perft};
///
/// assert_eq!(perft(&Position::start(), 2), 8094);
/// ```
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    count(&mut position.clone(), depth, &mut Vec::new())
}

/// As [`perft`], but reports the count under each move, and gives up once `is_stopped`.
pub(crate) fn divide<G: Game>(
    position: &mut G,
    depth: u32,
    is_stopped: &dyn Fn() -> bool,
    report: &mut dyn FnMut(G::Move, u64),
) -> Option<u64> {
    /// A count this shallow is over too soon to need interrupting.
    const UNINTERRUPTED_PLIES: u32 = 2;

    let Some(below) = depth.checked_sub(1) else { return Some(1) };
    let mut total = 0;
    for legal in position.legal_moves() {
        if is_stopped() {
            return None;
        }
        let undo = position.make(legal);
        let leaves = match below {
            ..=UNINTERRUPTED_PLIES => perft(position, below),
            _ => divide(position, below, is_stopped, &mut |_, _| ())?,
        };
        position.unmake(undo);
        report(legal, leaves);
        total += leaves;
    }
    Some(total)
}

/// All plies share `moves` as a stack, so that counting allocates nothing.
fn count<G: Game>(position: &mut G, depth: u32, moves: &mut Vec<G::Move>) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves() as u64,
        _ => {
            let first = moves.len();
            position.generate(Selection::All, moves);
            let mut leaves = 0;
            for index in first..moves.len() {
                let undo = position.make(moves[index]);
                leaves += count(position, depth - 1, moves);
                position.unmake(undo);
            }
            moves.truncate(first);
            leaves
        }
    }
}
