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
