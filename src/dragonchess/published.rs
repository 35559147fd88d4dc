//! Moves as players publish them: short, with the levels numbered either way or named by letters.
//!
//! `R1d4`, `PxR`, `S/1g2-1h3`, `Wh3M` and `Wfxg4M` each tell a part of a move, and the legal moves
//! supply the rest.

use super::piece::colour;
use super::{Cell, Kind, Level, Move, MoveError, Position, Square};
use crate::game::{Game, Numbering};

/// The legal moves that fit the text: at least one.
pub fn fitting(position: &Position, text: &str, numbering: Numbering) -> Result<Vec<Move>, MoveError> {
    let letters: Vec<char> =
        text.chars().filter(|&letter| !letter.is_whitespace() && letter != '/').collect();
    let clues =
        Clues::parse(&letters, numbering).ok_or_else(|| MoveError::Unreadable { text: text.into() })?;
    let mut moves = position.legal_moves();
    moves.retain(|&legal| clues.fit(legal));
    // A sign for check tells two moves apart, but one that is wrong is no reason to refuse a move.
    let gives_check = |&legal: &Move| {
        let mut after = position.clone();
        after.make(legal);
        after.in_check()
    };
    if moves.len() > 1 && clues.checks && moves.iter().any(gives_check) {
        moves.retain(gives_check);
    }
    if moves.is_empty() {
        return Err(MoveError::NoSuchMove { text: text.into(), side: colour(position.side_to_move()) });
    }
    Ok(moves)
}

/// What the text of a move says.
struct Clues<'a> {
    numbering: Numbering,
    kind: Option<Kind>,
    origin: Origin<'a>,
    target: Option<Square>,
    victim: Option<Kind>,
    captures: bool,
    promotes: bool,
    checks: bool,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Square(Square),
    /// Up to two of the level, the file and the rank.
    Part(&'a [char]),
}

impl<'a> Clues<'a> {
    /// Reads from the right, since only the target is always whole.
    fn parse(mut rest: &'a [char], numbering: Numbering) -> Option<Self> {
        let (mut checks, mut target, mut victim) = (false, None, None);
        while let [start @ .., '+' | '#'] = rest {
            (rest, checks) = (start, true);
        }
        let promotes = match rest {
            [.., link, 'H'] if is_capture(link) => false,
            [start @ .., '=', 'H' | 'h'] | [start @ .., 'H' | 'h'] => {
                rest = start;
                true
            }
            _ => false,
        };
        if let Some((start, &end)) = rest.split_last_chunk()
            && let Some(square) = square(end, numbering)
        {
            (rest, target) = (start, Some(square));
        }
        if let [start @ .., letter @ 'A'..='Z'] = rest
            && start.last().is_some_and(is_capture)
        {
            (rest, victim) = (start, Some(Kind::from_letter(*letter)?));
        }
        let captures = rest.last().is_some_and(is_capture);
        if captures || matches!(rest.last(), Some('-' | '–')) {
            rest = &rest[..rest.len() - 1];
        }
        // A small letter up to l is a file, unless a whole square follows it.
        let kind = rest.first().filter(|letter| !matches!(letter, 'a'..='l') || rest.len() == 4);
        let kind = kind.and_then(|&letter| Kind::from_letter(letter));
        let origin = match &rest[usize::from(kind.is_some())..] {
            &[first, second, third] => Origin::Square(square([first, second, third], numbering)?),
            part if part.len() < 3 && part.iter().all(char::is_ascii_alphanumeric) => Origin::Part(part),
            _ => return None,
        };
        let clues = Self { numbering, kind, origin, target, victim, captures, promotes, checks };
        (target.is_some() || victim.is_some()).then_some(clues)
    }

    fn fit(&self, legal: Move) -> bool {
        // As in chess, a short move without a letter is a pawn's, and tells its origin only in a capture.
        // Otherwise the chess move `e2e3` would pass for one to 2e3.
        let is_mover = match (self.kind, self.origin) {
            (Some(kind), _) => kind == legal.kind(),
            (None, Origin::Square(_)) => true,
            (None, Origin::Part(part)) => legal.kind().is_pawn() && (part.is_empty() || self.captures),
        };
        is_mover
            && self.target.is_none_or(|target| target == legal.target())
            && self.victim.is_none_or(|victim| Some(victim) == legal.victim())
            && (!self.captures || legal.victim().is_some())
            && (!self.promotes || legal.is_promotion())
            && self.fit_origin(legal.origin())
    }

    fn fit_origin(&self, origin: Square) -> bool {
        let is_level = |letter| level(letter, self.numbering) == Some(origin.level());
        let is_file = |letter| letter == char::from(b'a' + origin.cell().file());
        let is_rank = |letter| letter == char::from(b'1' + origin.cell().rank());
        match self.origin {
            Origin::Square(square) => square == origin,
            Origin::Part(&[only]) => is_file(only) || is_rank(only) || is_level(only),
            Origin::Part(&[first, second]) => {
                (is_level(first) && is_file(second)) || (is_file(first) && is_rank(second))
            }
            Origin::Part(_) => true,
        }
    }
}

fn is_capture(link: &char) -> bool {
    matches!(link, 'x' | 'X' | '×' | ':')
}

/// A square such as `2g3`, or `g3M`.
fn square(letters: [char; 3], numbering: Numbering) -> Option<Square> {
    let ([tier @ '1'..='3', file, rank] | [file, rank, tier @ ('U' | 'M' | 'L')]) = letters else {
        return None;
    };
    let [file, rank] = [(file.to_ascii_lowercase(), b'a'), (rank, b'1')]
        .map(|(letter, first)| u8::try_from(letter).ok()?.checked_sub(first));
    Some(Square::new(level(tier, numbering)?, Cell::new(file?, rank?)?))
}

/// The level of a digit, or of the initial of Upper, Middle or Lower.
fn level(letter: char, numbering: Numbering) -> Option<Level> {
    match (letter, numbering) {
        ('U', _) | ('3', Numbering::Upward) | ('1', Numbering::Downward) => Some(Level::Sky),
        ('M' | '2', _) => Some(Level::Ground),
        ('L' | '1' | '3', _) => Some(Level::Underworld),
        _ => None,
    }
}
