use std::fmt;
use std::time::Duration;

use super::words::{amount, expected, until, word};
use super::{MoveList, SyntaxError};
use crate::game::Side;

/// The words that end the list of `searchmoves`.
const PARAMETERS: &[&str] = &[
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];

/// The parameters of a search. `Display` writes the whole `go` command.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// Think on the opponent's time until `ponderhit` or `stop`.
    pub ponder: bool,
    /// Give no `bestmove` before `stop`.
    pub infinite: bool,
    /// `wtime` and `btime`, indexed by [`Side`].
    pub time: [Option<Duration>; 2],
    /// `winc` and `binc`, indexed by [`Side`].
    pub increment: [Option<Duration>; 2],
    /// Moves until the clocks are next refilled.
    pub moves_to_go: Option<u32>,
    /// The greatest depth, in plies.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u32>,
    /// The exact time to spend.
    pub move_time: Option<Duration>,
    /// The moves to choose from; all legal ones if empty.
    pub search_moves: MoveList,
    /// The first word that was passed over, as UCI asks, for being no parameter.
    pub unknown_word: Option<String>,
}

impl Go {
    /// Reads what follows the word `go`, with UCI's or UGI's names for the clocks.
    pub(super) fn parse(mut input: &str) -> Result<Self, SyntaxError> {
        let mut go = Self::default();
        while let Ok((rest, name)) = word(input) {
            input = match name {
                "wtime" | "p1time" => amount(name, rest, &mut go.time[Side::White])?,
                "btime" | "p2time" => amount(name, rest, &mut go.time[Side::Black])?,
                "winc" | "p1inc" => amount(name, rest, &mut go.increment[Side::White])?,
                "binc" | "p2inc" => amount(name, rest, &mut go.increment[Side::Black])?,
                "movestogo" => amount(name, rest, &mut go.moves_to_go)?,
                "depth" => amount(name, rest, &mut go.depth)?,
                "nodes" => amount(name, rest, &mut go.nodes)?,
                "mate" => amount(name, rest, &mut go.mate)?,
                "movetime" => amount(name, rest, &mut go.move_time)?,
                "ponder" => {
                    go.ponder = true;
                    rest
                }
                "infinite" => {
                    go.infinite = true;
                    rest
                }
                "searchmoves" => {
                    let (rest, moves) = until(rest, PARAMETERS);
                    go.search_moves = moves.into();
                    rest
                }
                _ => {
                    go.unknown_word.get_or_insert_with(|| name.to_owned());
                    rest
                }
            };
        }
        match &go.unknown_word {
            // This is a misspelt limit, and passing over it would search for ever.
            Some(word) if !(go.has_limit() || go.infinite || go.ponder) => {
                Err(expected("a search parameter", "go", word))
            }
            _ => Ok(go),
        }
    }

    /// Whether it sets a limit of any kind.
    pub fn has_limit(&self) -> bool {
        let is_timed = self.move_time.is_some() || self.time.iter().any(Option::is_some);
        is_timed || self.depth.is_some() || self.nodes.is_some() || self.mate.is_some()
    }
}

impl fmt::Display for Go {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("go")?;
        for (name, set) in [("ponder", self.ponder), ("infinite", self.infinite)] {
            if set {
                write!(formatter, " {name}")?;
            }
        }
        let milliseconds = |time: Option<Duration>| time.as_ref().map(Duration::as_millis);
        let numbers = [
            ("wtime", milliseconds(self.time[Side::White])),
            ("btime", milliseconds(self.time[Side::Black])),
            ("winc", milliseconds(self.increment[Side::White])),
            ("binc", milliseconds(self.increment[Side::Black])),
            ("movestogo", self.moves_to_go.map(u128::from)),
            ("depth", self.depth.map(u128::from)),
            ("nodes", self.nodes.map(u128::from)),
            ("mate", self.mate.map(u128::from)),
            ("movetime", milliseconds(self.move_time)),
        ];
        for (name, number) in numbers {
            if let Some(number) = number {
                write!(formatter, " {name} {number}")?;
            }
        }
        // Last, because many engines take the rest of the line for moves.
        if !self.search_moves.is_empty() {
            write!(formatter, " searchmoves {}", self.search_moves)?;
        }
        Ok(())
    }
}
