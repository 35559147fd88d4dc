//! The rules as docs/chaos.md words them, on a grid of letters, with no regard to speed.
//!
//! Castling and en passant are left to the perft counts of chess.

/// By rank and file.
pub type Grid = [[char; 8]; 8];
/// A rank and a file.
type Spot = (usize, usize);

pub const EMPTY: Grid = [['.'; 8]; 8];

pub fn fen_of(grid: &Grid) -> String {
    let ranks: Vec<String> = grid.iter().rev().map(String::from_iter).collect();
    (1..=8).rev().fold(ranks.join("/"), |text, run| text.replace(&".".repeat(run), &run.to_string()))
}

pub fn grid_of(fen: &str) -> Grid {
    let spread = (1..=8).fold(fen.to_owned(), |text, run| text.replace(&run.to_string(), &".".repeat(run)));
    let letters: Vec<char> = spread.chars().filter(|&letter| letter != '/').collect();
    std::array::from_fn(|rank| std::array::from_fn(|file| letters[8 * (7 - rank) + file]))
}

fn spots() -> impl Iterator<Item = Spot> + Clone {
    (0..64).map(|index| (index / 8, index % 8))
}

fn around((rank, file): Spot) -> impl Iterator<Item = Spot> {
    spots().filter(move |other| other.0.abs_diff(rank).max(other.1.abs_diff(file)) == 1)
}

fn owned(kind: char, white: bool) -> char {
    if white { kind } else { kind.to_ascii_lowercase() }
}

fn find(grid: &Grid, kind: char, white: bool) -> Option<Spot> {
    spots().find(|&(rank, file)| grid[rank][file] == owned(kind, white))
}

/// Whether the piece on `from` can go to `to`, which is empty or else holds an enemy.
fn reaches(grid: &Grid, from: Spot, to: Spot) -> bool {
    let (piece, captures) = (grid[from.0][from.1], grid[to.0][to.1] != '.');
    let (up, across) = (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32);
    let (distance, straight, diagonal) =
        (up.abs().max(across.abs()), up * across == 0, up.abs() == across.abs());
    let on_the_way = |from: usize, change: i32, step: i32| (from as i32 + change.signum() * step) as usize;
    let clear = || {
        (1..distance).all(|step| grid[on_the_way(from.0, up, step)][on_the_way(from.1, across, step)] == '.')
    };
    let (ahead, home) = if piece.is_uppercase() { (up, 1) } else { (-up, 6) };
    match piece.to_ascii_uppercase() {
        'P' if captures => ahead == 1 && diagonal,
        'P' => across == 0 && (ahead == 1 || (ahead == 2 && from.0 == home && clear())),
        'N' => (up * across).abs() == 2,
        'B' | 'M' => diagonal && clear(),
        'R' => straight && clear(),
        'Q' => (straight || diagonal) && clear(),
        'K' | 'X' => distance == 1,
        'A' => distance <= if captures { 3 } else { 1 },
        'H' => straight && distance <= 2 && clear(),
        'D' => straight && distance == 1,
        _ => false,
    }
}

fn belongs(piece: char, white: bool) -> bool {
    piece != '.' && piece.is_uppercase() == white
}

fn is_checked(grid: &Grid, king: Spot, white: bool) -> bool {
    find(grid, 'Y', white).is_none()
        && spots().any(|from| belongs(grid[from.0][from.1], !white) && reaches(grid, from, king))
}

fn resolve(before: &Grid, from: Spot, to: Spot, arrives: char, white: bool) -> Grid {
    let (mut grid, victim) = (*before, before[to.0][to.1].to_ascii_uppercase());
    (grid[from.0][from.1], grid[to.0][to.1]) = ('.', arrives);
    let is_immune = |piece: char| "Kk".contains(piece) && find(before, 'Y', piece == 'K').is_some();
    let mut wave = if victim == 'X' { vec![to] } else { Vec::new() };
    for _ in 0..3 {
        for (rank, file) in std::mem::take(&mut wave).into_iter().flat_map(around) {
            wave.extend("Xx".contains(grid[rank][file]).then_some((rank, file)));
            grid[rank][file] = if is_immune(grid[rank][file]) { grid[rank][file] } else { '.' };
        }
    }
    if arrives == owned('M', white) && victim != '.' && (1..7).contains(&from.0) {
        grid[from.0][from.1] = owned('P', white);
    }
    if victim == 'H' {
        let mut room: Vec<Spot> = around(to).filter(|&(rank, file)| grid[rank][file] == '.').collect();
        room.sort_by_key(|&(rank, file)| (if white { 7 - rank } else { rank }, file));
        room.iter().take(2).for_each(|&(rank, file)| grid[rank][file] = owned('D', !white));
    }
    grid
}

/// Each legal move, with the board after it.
pub fn moves(grid: &Grid, white: bool) -> Vec<(String, String)> {
    let name = |(rank, file): Spot| format!("{}{}", char::from(b'a' + file as u8), rank + 1);
    let mut moves = Vec::new();
    for (from, to) in spots().flat_map(|from| spots().map(move |to| (from, to))) {
        let (piece, found) = (grid[from.0][from.1], grid[to.0][to.1]);
        if !belongs(piece, white) || belongs(found, white) || "Kk".contains(found) || !reaches(grid, from, to)
        {
            continue;
        }
        let promotes = piece == owned('P', white) && [0, 7].contains(&to.0);
        for kind in if promotes { "QRBN".to_owned() } else { piece.to_uppercase().to_string() }.chars() {
            let after = resolve(grid, from, to, owned(kind, white), white);
            let is_safe = |king| find(&after, 'K', !white).is_none() || !is_checked(&after, king, white);
            if find(&after, 'K', white).is_some_and(is_safe) {
                let suffix = if promotes { owned(kind, false).to_string() } else { String::new() };
                moves.push((name(from) + &name(to) + &suffix, fen_of(&after)));
            }
        }
    }
    moves
}
