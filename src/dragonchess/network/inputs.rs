//! What the network can be told, and the number of each such input. Stored networks rely on these.

use crate::dragonchess::movement::inhabits;
use crate::dragonchess::{Cell, Kind, Level, Piece, Square};
use crate::game::Side;

/// The number of an input, below [`INPUTS`].
pub type Input = u16;

/// How many inputs there are.
pub const INPUTS: usize = FREEZING.end();
/// How many there were in version 1 of the format.
pub(super) const FIRST_INPUTS: usize = PASSER.end();
/// An input whose first group has one member on in every position, and so serves as a bias.
pub const BIAS: usize = REFUGE.first;
/// The inputs below this say where a piece stands.
pub(super) const PLACEMENTS: usize = PLACEMENT.end();

/// A piece on a square: whether it is the enemy's, its station, its file, and its rank from our end.
const PLACEMENT: Family<4> = Family { first: 0, sizes: [2, STATIONS, 12, 8] };
/// An officer: its station, its moves that no pawn guards, and its attacks around the enemy King.
pub(super) const ACTIVITY: Family<3> = PLACEMENT.followed_by([STATIONS, 32, 4]);
/// An officer or King: its station, and the files and ranks to the enemy King, the ranks from −7.
pub(super) const BEARING: Family<3> = ACTIVITY.followed_by([STATIONS, 8, 15]);
/// An attacked enemy officer: its kind, the class of its cheapest attacker, and whether it is defended.
pub(super) const THREAT: Family<3> = BEARING.followed_by([Kind::COUNT, 4, 2]);
/// The undefended enemy pawns under attack, on each level.
pub(super) const LOOSE_PAWNS: Family<3> = THREAT.followed_by([3, 3, 3]);
/// The safe checks by minor officers, major ones and Dragons; any unsafe one; the King's flights.
pub(super) const CHECKS: Family<5> = LOOSE_PAWNS.followed_by([3, 3, 3, 2, 4]);
/// The enemy King: its level, its flights on the ground, upwards and downwards, and its weak squares.
pub(super) const REFUGE: Family<5> = CHECKS.followed_by([3, 9, 2, 2, 5]);
/// Around the enemy King: the pawns before it, the officers beside it, and the squares that we attack.
pub(super) const SHELTER: Family<3> = REFUGE.followed_by([4, 5, 8]);
/// A frozen enemy: its kind, and whether it is attacked.
pub(super) const FROZEN: Family<2> = SHELTER.followed_by([Kind::COUNT, 2]);
/// A passed Warrior: its rank, and whether its next step is free.
pub(super) const PASSER: Family<2> = FROZEN.followed_by([8, 2]);
/// A major officer: its station, its safe moves, whether it is attacked or even by a lesser piece,
/// and whether it is defended.
pub(super) const FREEDOM: Family<4> = PASSER.followed_by([STATIONS, 12, 3, 2]);
/// A major officer: its station, and its safe moves in the enemy's half.
pub(super) const INROADS: Family<2> = FREEDOM.followed_by([STATIONS, 24]);
/// What our Dragon could strike after a safe move: major officers, minor ones, and pairs of pawns.
pub(super) const RAID: Family<3> = INROADS.followed_by([3, 4, 3]);
/// An enemy officer that a Basilisk could freeze: its kind, and whether the square below it is guarded.
pub(super) const FREEZING: Family<2> = RAID.followed_by([Kind::COUNT, 2]);

/// Inputs that differ by `N` coordinates.
pub(super) struct Family<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

/// Keeps some of what the coordinates say.
type Projection<const N: usize> = fn([usize; N]) -> [usize; N];

impl<const N: usize> Family<N> {
    #[inline(always)]
    pub fn input(&self, coordinates: [usize; N]) -> Input {
        (self.first + self.offset(coordinates)) as Input
    }

    /// A member's place in the family. A coordinate beyond its range counts as the last.
    #[inline(always)]
    const fn offset(&self, coordinates: [usize; N]) -> usize {
        let (mut offset, mut axis) = (0, 0);
        while axis < N {
            let last = self.sizes[axis] - 1;
            offset =
                offset * self.sizes[axis] + if coordinates[axis] < last { coordinates[axis] } else { last };
            axis += 1;
        }
        offset
    }

    const fn followed_by<const M: usize>(&self, sizes: [usize; M]) -> Family<M> {
        Family { first: self.end(), sizes }
    }

    const fn end(&self) -> usize {
        let (mut size, mut axis) = (1, 0);
        while axis < N {
            size *= self.sizes[axis];
            axis += 1;
        }
        self.first + size
    }

    /// Adds the likenesses of each member: it is like those that one of `views` shows the same.
    fn compare(&self, likenesses: &mut Vec<Vec<Likeness>>, views: &[Projection<N>]) {
        for mut offset in 0..self.end() - self.first {
            let mut coordinates = [0; N];
            for axis in (0..N).rev() {
                (offset, coordinates[axis]) = (offset / self.sizes[axis], offset % self.sizes[axis]);
            }
            likenesses.push(views.iter().map(|view| self.input(view(coordinates))).enumerate().collect());
        }
    }
}

/// Names a group of inputs that are alike in some respect.
pub type Likeness = (usize, Input);

/// For each input, the groups that it belongs to. Most inputs are rare, and a trainer learns them
/// mainly through weights that their groups share.
pub fn likenesses() -> Vec<Vec<Likeness>> {
    fn wing(file: usize) -> usize {
        file.min(11 - file)
    }
    let all = &mut Vec::new();
    PLACEMENT.compare(
        all,
        &[
            |[owner, station, ..]| [owner, station, 0, 0],
            |[owner, station, _, rank]| [owner, station, 0, rank],
            |[owner, station, file, _]| [owner, station, wing(file), 0],
            |[owner, station, file, rank]| [owner, station, wing(file), rank],
        ],
    );
    ACTIVITY.compare(
        all,
        &[
            |[station, moves, _]| [station, moves, 0],
            |[station, moves, _]| [station, moves / 3, 0],
            |[station, _, attacks]| [station, 0, attacks],
            |[_, _, attacks]| [0, 0, attacks],
        ],
    );
    BEARING.compare(
        all,
        &[
            |[station, files, ranks]| [station, files.max(ranks.abs_diff(7)), 0],
            |[station, files, ranks]| [station, files, ranks.abs_diff(7)],
            |[_, files, ranks]| [0, files, ranks],
        ],
    );
    THREAT.compare(all, &[|[kind, ..]| [kind, 0, 0], |[_, attacker, defended]| [0, attacker, defended]]);
    LOOSE_PAWNS.compare(all, &[|[below, ground, above]| [(below + ground + above).min(2), 0, 0]]);
    CHECKS.compare(
        all,
        &[
            |[minor, ..]| [minor, 0, 0, 0, 0],
            |[_, major, ..]| [0, major, 0, 0, 0],
            |[_, _, dragon, ..]| [0, 0, dragon, 0, 0],
            |[minor, major, dragon, _, flights]| [minor + major + dragon, 0, 0, 0, flights],
        ],
    );
    REFUGE.compare(
        all,
        &[
            |_| [0; 5],
            |[level, flights, ..]| [level, flights, 0, 0, 0],
            |[level, _, up, down, _]| [level, 0, up, down, 0],
            |[.., weak]| [0, 0, 0, 0, weak],
        ],
    );
    SHELTER.compare(
        all,
        &[
            |[pawns, ..]| [pawns, 0, 0],
            |[_, officers, _]| [0, officers, 0],
            |[.., attacked]| [0, 0, attacked],
        ],
    );
    FROZEN.compare(all, &[|[kind, _]| [kind, 0], |[_, attacked]| [0, attacked]]);
    PASSER.compare(all, &[|[rank, _]| [rank, 0]]);
    FREEDOM.compare(
        all,
        &[
            |[station, moves, ..]| [station, moves, 0, 0],
            |[station, _, peril, defended]| [station, 0, peril, defended],
            |[_, moves, peril, defended]| [0, moves.min(3), peril, defended],
        ],
    );
    INROADS.compare(all, &[|[station, moves]| [station, moves / 3], |[_, moves]| [0, moves]]);
    RAID.compare(
        all,
        &[|[majors, ..]| [majors, 0, 0], |[_, minors, _]| [0, minors, 0], |[.., pawns]| [0, 0, pawns]],
    );
    FREEZING.compare(all, &[|[_, guarded]| [0, guarded]]);
    std::mem::take(all)
}

/// The input for a piece on a square, as `viewer` sees it.
#[inline(always)]
pub fn placement(viewer: Side, piece: Piece, square: Square) -> Input {
    let cell = square.cell();
    let station = station(piece.kind, square.level());
    PLACEMENT.input([
        usize::from(piece.side != viewer),
        station,
        cell.file().into(),
        cell.rank_for(viewer).into(),
    ])
}

/// For each cell of a piece of `side`, its place among its station's [`BEARING`]s to `king`.
#[inline(always)]
pub(super) fn bearings(side: Side, king: Cell) -> &'static [u8; Cell::SLOTS] {
    static BEARINGS: [[[u8; Cell::SLOTS]; Cell::SLOTS]; 2] = {
        let mut bearings = [[[0; Cell::SLOTS]; Cell::SLOTS]; 2];
        let mut index = 0;
        while index < 2 * 96 * 96 {
            let (side, king, cell) =
                (Side::BOTH[index % 2], Cell::from_index(index / 2 % 96), Cell::from_index(index / 2 / 96));
            let files = cell.file().abs_diff(king.file()) as usize;
            let ranks = (7 + king.rank_for(side) - cell.rank_for(side)) as usize;
            bearings[side as usize][king.index()][cell.index()] = BEARING.offset([0, files, ranks]) as u8;
            index += 1;
        }
        bearings
    };
    &BEARINGS[side][king.index()]
}

/// A station is a kind on a level that it inhabits.
const STATIONS: usize = station(Kind::King, Level::Sky) + 1;

#[inline(always)]
pub(super) const fn station(kind: Kind, level: Level) -> usize {
    const NUMBERS: [[u8; 4]; Kind::COUNT] = {
        let (mut numbers, mut next, mut index) = ([[0; 4]; Kind::COUNT], 0, 0);
        while index < Kind::COUNT * 3 {
            numbers[index / 3][index % 3] = next;
            next += inhabits(Kind::ALL[index / 3], Level::ALL[index % 3]) as u8;
            index += 1;
        }
        numbers
    };
    NUMBERS[kind as usize][level as usize] as usize
}
