//! From pieces that a person has put on the board to a position.

use serde::Deserialize;

use super::position::Origin;
use super::{Presentation, Refusal, with_game};
use crate::catalogue;
use crate::game::Side;

#[derive(Debug, Deserialize)]
pub struct Placement {
    pub square: String,
    pub side: usize,
    pub kind: char,
}

#[derive(Debug, Deserialize)]
pub struct Arrangement {
    variant: String,
    figures: Vec<Placement>,
    turn: usize,
    /// The rights of a FEN that are wanted. Those that the pieces do not allow are dropped.
    #[serde(default)]
    castling: String,
}

impl Arrangement {
    pub fn origin(&self) -> Result<Origin, Refusal> {
        with_game!(catalogue::find(Some(&self.variant))?.0, G => {
            let turn = Side::BOTH[self.turn % 2];
            let allows = |right: &char| arrange::<G>(&self.figures, turn, &right.to_string()).is_ok();
            let castling: String = "KQkq".chars().filter(|&right| self.castling.contains(right)).filter(allows).collect();
            Ok(Origin::of(&arrange::<G>(&self.figures, turn, &castling)?))
        })
    }
}

/// Goes by way of a FEN, so that the rules check it as they do any other.
pub fn arrange<G: Presentation>(figures: &[Placement], turn: Side, castling: &str) -> Result<G, Refusal> {
    let letter = |square: String| {
        let Placement { kind, side, .. } = figures.iter().find(|figure| figure.square == square)?;
        Some(if *side == 0 { kind.to_ascii_uppercase() } else { kind.to_ascii_lowercase() })
    };
    let write_rank = |prefix: &str, rank: u8| {
        let files = ('a'..).take(G::LAYOUT.files.into());
        let letters: Vec<_> = files.map(|file| letter(format!("{prefix}{file}{rank}"))).collect();
        let runs = letters.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or_else(|| run.len().to_string(), String::from)).collect::<String>()
    };
    let write_level =
        |prefix| (1..=G::LAYOUT.ranks).rev().map(|rank| write_rank(prefix, rank)).collect::<Vec<_>>();
    let levels: Vec<_> = G::LAYOUT.levels.iter().map(|level| write_level(level.prefix).join("/")).collect();
    let castling = if castling.is_empty() { "-" } else { castling };
    let fen = format!("{} {} {castling} - 0 1", levels.join("|"), ['w', 'b'][turn]);
    G::from_fen(&fen).map_err(|error| Refusal::Illegal(error.to_string()))
}
