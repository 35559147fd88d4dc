//! Pawn structure and passed pawns.

use super::Taper;
use super::army::Army;
use crate::chaos::board::Board;
use crate::chaos::square::{FILE_A, ahead, beside, count, forward, squares};
use crate::chaos::{Kind, Square};

const ISOLATED: Taper = Taper(-8, -12);
const DOUBLED: Taper = Taper(-8, -20);
const GUARDED: Taper = Taper(10, 8);
const ABREAST: Taper = Taper(6, 5);
/// By rank.
const PASSED: [Taper; 8] = [
    Taper(0, 0),
    Taper(0, 8),
    Taper(0, 12),
    Taper(5, 28),
    Taper(18, 48),
    Taper(40, 85),
    Taper(75, 125),
    Taper(0, 0),
];
/// For a passed pawn that only the King could stop, and it is too far away.
const UNSTOPPABLE: Taper = Taper(0, 300);

#[inline(always)]
pub fn score(board: &Board, own: &Army, enemy: &Army) -> Taper {
    let side = own.side;
    let (pawns, enemy_pawns) = (board.pieces(side, Kind::Pawn), board.pieces(!side, Kind::Pawn));
    let (behind, opposed) = (ahead(!side, pawns), ahead(!side, enemy_pawns));
    let mut score = ISOLATED * count(pawns & !beside(pawns | behind | ahead(side, pawns)))
        + DOUBLED * count(pawns & behind)
        + GUARDED * count(pawns & own.reach[Kind::Pawn as usize])
        + ABREAST * count(pawns & (pawns & !FILE_A) >> 1);

    for pawn in squares(pawns & !(behind | opposed | beside(opposed))) {
        let rank = pawn.seen_by(side).rank();
        let (progress, next) = ((rank as i32 - 2).max(0), forward(side, pawn.bit()));
        let stop = Square::new(pawn.file(), rank + 1).seen_by(side);
        let escort = 7 * enemy.king.distance(stop).min(5) - 4 * own.king.distance(stop).min(5);
        let freedom = if next & board.occupied() != 0 {
            -2
        } else {
            3 * i32::from(next & enemy.covered & !own.covered == 0)
        };
        score +=
            PASSED[rank] + Taper(0, escort * progress) + Taper(1, 2) * (freedom * progress * progress / 2);

        let goal = Square::new(pawn.file(), 7).seen_by(side);
        if board.officers(!side) == 0 && enemy.king.distance(goal) > pawn.distance(goal) + 1 {
            score += UNSTOPPABLE;
        }
    }
    score
}
