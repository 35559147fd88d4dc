//! The King's shelter, and the attack on it.

use super::Taper;
use super::army::Army;
use crate::chaos::board::Board;
use crate::chaos::square::{ahead, beside, count, forward};
use crate::chaos::{Kind, Square, attacks};

/// For each of the three files at the King: a pawn right before it, one further on, and none at all.
const SHELTER: [i32; 3] = [22, 12, -14];
/// For each enemy pawn on those files within three ranks.
const STORM: i32 = -8;
/// The danger of a check by each kind from a square where it cannot be taken.
const SAFE_CHECKS: [(Kind, i32); 4] =
    [(Kind::Knight, 28), (Kind::Bishop, 16), (Kind::Rook, 30), (Kind::Queen, 22)];
/// The danger of an attacked square that only the King defends.
const WEAK_SQUARE: i32 = 8;
/// The danger of an Assassin that is one step, or two, from having the King in reach.
const STALKING: [i32; 2] = [50, 20];
const GREATEST_PENALTY: i32 = 600;

#[inline(always)]
pub fn safety(board: &Board, own: &Army, enemy: &Army) -> Taper {
    if board.is_immune(own.side) {
        return Taper::flat(0);
    }
    let danger = danger(board, own, enemy);
    let has_leader = board.pieces(enemy.side, Kind::Queen) | board.pieces(enemy.side, Kind::Assassin) != 0;
    let penalty = (danger * danger / if has_leader { 56 } else { 160 }).min(GREATEST_PENALTY);
    Taper(shelter(board, own) - penalty, -danger / 4)
}

#[inline(always)]
fn shelter(board: &Board, &Army { side, king, .. }: &Army) -> i32 {
    let centre = Square::new(king.file().clamp(1, 6), king.rank()).bit();
    let (row, pawns) = (centre | beside(centre), board.pieces(side, Kind::Pawn));
    let near = forward(side, row);
    let further = forward(side, near);
    let storm = board.pieces(!side, Kind::Pawn) & (near | further | forward(side, further));
    SHELTER[0] * count(pawns & (row | near))
        + SHELTER[1] * count(pawns & further & !forward(side, pawns))
        + SHELTER[2] * count(row & !(pawns | ahead(!side, pawns)))
        + STORM * count(storm)
}

#[inline(always)]
fn danger(board: &Board, own: &Army, enemy: &Army) -> i32 {
    let weak = attacks::within(1, own.king) & enemy.covered & !own.covered_twice;
    let safe = (!own.covered | weak & enemy.covered_twice) & !board.of_side(enemy.side);
    let mut danger = enemy.pressure + WEAK_SQUARE * count(weak);
    for (kind, weight) in SAFE_CHECKS {
        let checks = attacks::of(own.side, kind, own.king, board.occupied()) & enemy.reach[kind as usize];
        danger += weight * i32::from(checks & safe != 0);
    }
    let assassin_reach = enemy.reach[Kind::Assassin as usize];
    if assassin_reach & attacks::within(2, own.king) != 0 {
        danger += STALKING[usize::from(assassin_reach & attacks::within(1, own.king) == 0)];
    }
    danger
}
