use std::fmt;
use std::time::Duration;

use vampirc_uci::{UciInfoAttribute as Attribute, UciMessage};

use super::MoveList;
use super::words::{Amount, integer, until, word};
use crate::game::{Bound, Chances, Score};

/// The words that end a `pv`.
const FIELDS: &[&str] = &[
    "depth",
    "seldepth",
    "multipv",
    "score",
    "wdl",
    "nodes",
    "nps",
    "hashfull",
    "time",
    "string",
    "currmove",
    "currmovenumber",
    "currline",
    "refutation",
    "tbhits",
    "sbhits",
    "cpuload",
];

/// A report on a search. `Display` writes the whole `info` line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// `seldepth`: the longest line looked at.
    pub selective_depth: Option<u32>,
    /// `multipv`: the rank of this line, from 1.
    pub line_number: Option<u32>,
    /// The score for the side to move.
    pub score: Option<Score>,
    /// Whether the score is exact.
    pub bound: Bound,
    /// `wdl`: how likely each result is.
    pub chances: Option<Chances>,
    /// Positions visited so far.
    pub nodes: Option<u64>,
    /// `nps`.
    pub nodes_per_second: Option<u64>,
    /// `hashfull`: thousandths of the table in use.
    pub table_permille: Option<u32>,
    /// Time spent so far.
    pub time: Option<Duration>,
    /// `pv`: the expected line of play.
    pub moves: MoveList,
}

impl Info {
    /// Reads what follows the word `info`, up to any `string`. Skips what it does not understand.
    pub(super) fn parse(mut input: &str) -> Self {
        let mut info = Self::default();
        while let Ok((rest, name)) = word(input) {
            input = rest;
            match name {
                "depth" => info.depth = number(&mut input),
                "seldepth" => info.selective_depth = number(&mut input),
                "multipv" => info.line_number = number(&mut input),
                "cp" => info.score = signed(&mut input).map(Score::Centipawns),
                "mate" => info.score = signed(&mut input).map(Score::Mate),
                "lowerbound" => info.bound = Bound::Lower,
                "upperbound" => info.bound = Bound::Upper,
                "wdl" => {
                    if let [Some(win), Some(draw), Some(loss)] = [(); 3].map(|()| number(&mut input)) {
                        info.chances = Some(Chances { win, draw, loss });
                    }
                }
                "nodes" => info.nodes = number(&mut input),
                "nps" => info.nodes_per_second = number(&mut input),
                "hashfull" => info.table_permille = number(&mut input),
                "time" => info.time = number(&mut input),
                "pv" => {
                    let (rest, moves) = until(input, FIELDS);
                    (input, info.moves) = (rest, moves.into());
                }
                "string" => break,
                _ => {}
            }
        }
        info
    }
}

fn take_integer(input: &mut &str) -> Option<i64> {
    let (rest, number) = integer(input).ok()?;
    *input = rest;
    Some(number)
}

fn number<T: Amount>(input: &mut &str) -> Option<T> {
    take_integer(input).map(T::nearest)
}

/// The range is symmetric, so that a reader may negate any score.
fn signed(input: &mut &str) -> Option<i32> {
    take_integer(input).map(|number| number.clamp((-i32::MAX).into(), i32::MAX.into()) as i32)
}

impl fmt::Display for Info {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The library's own score holds no mate beyond 127 moves, and its line no third dimension.
        let any = |name: &str, value: String| Attribute::Any(name.to_owned(), value);
        let bound = match self.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        let byte = |number: u32| number.try_into().unwrap_or(u8::MAX);
        let short = |number: u32| number.try_into().unwrap_or(u16::MAX);
        let attributes = [
            self.depth.map(byte).map(Attribute::Depth),
            self.selective_depth.map(byte).map(Attribute::SelDepth),
            self.line_number.map(short).map(Attribute::MultiPv),
            self.score.map(|score| any("score", format!("{score}{bound}"))),
            self.chances.map(|Chances { win, draw, loss }| any("wdl", format!("{win} {draw} {loss}"))),
            self.nodes.map(Attribute::Nodes),
            self.nodes_per_second.map(Attribute::Nps),
            self.table_permille.map(short).map(Attribute::HashFull),
            self.time.and_then(|time| vampirc_uci::Duration::from_std(time).ok()).map(Attribute::Time),
            (!self.moves.is_empty()).then(|| any("pv", self.moves.to_string())),
        ];
        UciMessage::Info(attributes.into_iter().flatten().collect()).fmt(formatter)
    }
}
