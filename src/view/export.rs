//! The game on the board as PGN. Unlike the runner's, it may be unfinished and have any tags and comments.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::error::Refusal;
use super::position::Line;
use crate::game::{Game, Variant};
use crate::record::Verdict;
use crate::record::pgn::write::{Lines, tag_line};

/// The tags that every game has, in the standard's order, each with its value for "unknown".
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
/// The tags that follow from the game itself.
const DERIVED: [&str; 4] = ["Result", "Variant", "SetUp", "FEN"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    line: Line,
    tags: BTreeMap<String, String>,
    /// The comments after each move.
    comments: Vec<Vec<String>>,
}

impl Export {
    pub fn write<G: Game>(mut self, variant: Variant) -> Result<String, Refusal> {
        let played = self.line.play::<G>(variant)?;
        let stated =
            self.tags.get("Result").and_then(|text| serde_json::from_value(text.as_str().into()).ok());
        let result = stated.or(played.end.outcome().map(|outcome| Verdict::from(outcome).result));
        let result = result.map_or("*".to_owned(), |result| result.to_string());

        let mut text = String::new();
        for (name, unknown) in ROSTER {
            text += &tag(name, self.tags.remove(name).as_deref().unwrap_or(unknown))?;
        }
        text += &(tag("Result", &result)? + &tag("Variant", variant.name)?);
        if let Some(fen) = &played.fen {
            text += &(tag("SetUp", "1")? + &tag("FEN", fen)?);
        }
        self.tags.retain(|name, _| !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)));
        for (name, value) in &self.tags {
            text += &tag(name, value)?;
        }

        let (mut text, mut position) = (Lines::after(text), played.start);
        for (ply, legal) in played.moves.into_iter().enumerate() {
            text.push_move(&position, legal, ply == 0);
            for comment in self.comments.get(ply).into_iter().flatten() {
                // PGN cannot escape the brace that ends a comment.
                text.push(format_args!("{{{}}}", comment.replace(char::is_control, " ").replace('}', ")")));
            }
            position.make(legal);
        }
        Ok(text.end(result))
    }
}

fn tag(name: &str, value: &str) -> Result<String, Refusal> {
    if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_') {
        return Err(Refusal::TagName(name.to_owned()));
    }
    Ok(tag_line(name, value))
}
