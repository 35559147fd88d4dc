//! What people and engines write about a move: marks and comments.

use std::fmt;
use std::time::Duration;

use super::Thought;
use crate::game::Score;

/// The symbols for PGN's numeric annotation glyphs, the usual one for each first.
#[rustfmt::skip]
const SYMBOLS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15),
    ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
    ("+--", 20), ("--+", 21), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=/∞", 44), ("=∞", 44),
    ("⇆", 132), ("∆", 140), ("N", 146),
];

/// A verdict on a move or a position, such as `!` or `$14`. `Display` writes it for PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    code: u8,
    /// Whether it is written as a symbol on the move, as PGN allows for the first six.
    is_suffix: bool,
}

impl Mark {
    /// `?`
    pub const MISTAKE: Self = Self::new(2);
    /// `??`
    pub const BLUNDER: Self = Self::new(4);
    /// `?!`
    pub const DUBIOUS: Self = Self::new(6);

    /// The mark with this number in the PGN standard.
    pub const fn new(code: u8) -> Self {
        Self { code, is_suffix: matches!(code, 1..=6) }
    }

    /// Reads a number such as `$14`, or a symbol such as `!?` or `+=`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('$') {
            Some(number) => Some(Self { code: number.parse().ok()?, is_suffix: false }),
            None => SYMBOLS.iter().find(|(symbol, _)| *symbol == text).map(|&(_, code)| Self::new(code)),
        }
    }

    /// Its number in the PGN standard.
    pub fn code(self) -> u8 {
        self.code
    }

    /// How people know it, if it has a symbol.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|&&(_, code)| code == self.code).map(|&(symbol, _)| symbol)
    }

    /// Whether it judges the move, as `!` and `??` do, rather than the position.
    pub fn judges_move(self) -> bool {
        Self::new(self.code).is_suffix
    }

    pub(super) fn suffix(self) -> Option<&'static str> {
        self.symbol().filter(|_| self.is_suffix)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.suffix() {
            Some(symbol) => formatter.write_str(symbol),
            None => write!(formatter, "${}", self.code),
        }
    }
}

/// All that is written about one move. Comments go without their braces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comments before the move, as at the start of a variation.
    pub introduction: Vec<String>,
    /// Its marks.
    pub marks: Vec<Mark>,
    /// The comments after it.
    pub comments: Vec<String>,
}

impl Notes {
    const EVALUATION: &str = "[%eval ";

    /// What the engine that played the move thought, from a comment such as `+0.25/8 0.021s`.
    pub fn thought(&self) -> Option<Thought> {
        self.comments.iter().find_map(|comment| parse_thought(comment))
    }

    /// White's score after the move, from a comment with `[%eval 0.25]` or `[%eval #-3]`.
    pub fn evaluation(&self) -> Option<Score> {
        let (_, rest) = self.comments.iter().find_map(|comment| comment.split_once(Self::EVALUATION))?;
        let value = rest.split([',', ']']).next()?.trim();
        match value.strip_prefix('#') {
            Some(moves) => moves.parse().ok().map(Score::Mate),
            None => parse_pawns(value),
        }
    }

    /// Notes White's score after the move, in place of an earlier one.
    pub fn set_evaluation(&mut self, score: Score) {
        let command = match score {
            Score::Centipawns(size) => format!("{}{:.2}]", Self::EVALUATION, f64::from(size) / 100.0),
            Score::Mate(moves) => format!("{}#{moves}]", Self::EVALUATION),
        };
        for comment in &mut self.comments {
            if let Some(start) = comment.find(Self::EVALUATION)
                && let Some(length) = comment[start..].find(']')
            {
                return comment.replace_range(start..=start + length, &command);
            }
        }
        self.comments.push(command);
    }
}

fn parse_pawns(text: &str) -> Option<Score> {
    Some(Score::Centipawns((100.0 * text.parse::<f64>().ok()?).round() as i32))
}

/// Reads a comment in cutechess's form.
pub(super) fn parse_thought(comment: &str) -> Option<Thought> {
    // cutechess puts the cause of the result into the last move's comment, after a comma.
    let mut words = comment.split(',').next()?.split_whitespace().rev();
    let seconds: f64 = words.next()?.strip_suffix('s')?.parse().ok().filter(|&seconds| seconds >= 0.0)?;
    let time = Duration::from_millis((1000.0 * seconds).round() as u64);
    let Some(search) = words.next() else { return Some(Thought { time, ..Thought::default() }) };
    let (score, depth) = search.split_once('/')?;
    let score = match score.split_once('M') {
        Some((sign, plies)) => {
            let moves = i32::try_from(plies.parse::<u32>().ok()?.div_ceil(2)).ok()?;
            Score::Mate(if sign == "-" { -moves } else { moves })
        }
        None => parse_pawns(score)?,
    };
    Some(Thought { score: Some(score), depth: depth.parse().ok()?, time })
}
