//! A PGN file that the page has sent: split at once, and replayed one game at a time.

use self_cell::self_cell;
use serde_json::{Value, json};

use super::error::Refusal;
use super::position::{MAX_PLIES, Opinion, Origin};
use crate::catalogue;
use crate::game::{Game, Variant};
use crate::record::pgn::read::{self, PgnError, PgnGame};

/// The most games of a file that are listed.
const MAX_GAMES: usize = 500_000;

/// The games of a file up to its first fault.
struct Contents<'a> {
    games: Vec<PgnGame<'a>>,
    fault: Option<PgnError>,
}

self_cell!(
    struct File {
        owner: String,
        #[covariant]
        dependent: Contents,
    }
);

pub struct Library {
    /// Tells this file from those sent before it, even to an earlier run of the server.
    pub id: u32,
    file: File,
}

impl Library {
    pub fn new(id: u32, text: String) -> Result<Self, Refusal> {
        let file = File::try_new(text, |text| {
            let mut fault = None;
            let games = read::games(text).map_while(|game| game.map_err(|error| fault = Some(error)).ok());
            let games: Vec<_> = games.take(MAX_GAMES + 1).collect();
            match games.len() {
                0 => Err(fault.map_or(Refusal::NoGames, Refusal::Pgn)),
                1..=MAX_GAMES => Ok(Contents { games, fault }),
                _ => Err(Refusal::TooManyGames(MAX_GAMES)),
            }
        })?;
        Ok(Self { id, file })
    }

    /// The players, result and length of every game.
    pub fn index(&self) -> Value {
        let Contents { games, fault } = self.file.borrow_dependent();
        let row = |game: &PgnGame| {
            let [white, black] = ["White", "Black"].map(|name| game.tag(name).unwrap_or("?"));
            json!([white, black, result(game), game.plies])
        };
        let rows: Vec<_> = games.iter().map(row).collect();
        json!({ "id": self.id, "rows": rows, "fault": fault.as_ref().map(ToString::to_string) })
    }

    /// One game, in the form in which the page keeps it.
    pub fn game<G: Game>(&self, variant: Variant, index: usize) -> Result<Value, Refusal> {
        let game = self.file.borrow_dependent().games.get(index).ok_or(Refusal::NotFound)?;
        if game.plies > MAX_PLIES {
            return Err(Refusal::TooLong(MAX_PLIES));
        }
        let named = game.tag("Variant").and_then(|name| catalogue::find(Some(name)).ok());
        if let Some((_, other)) = named.filter(|&(_, named)| named != variant) {
            return Err(Refusal::OtherVariant(other.name));
        }
        let replay = game.replay::<G>()?;
        let mut position = replay.start.clone();
        let plies = replay.moves.iter().map(|played| {
            let text = position.readable(played.legal);
            position.make(played.legal);
            let opinion = played.thought().and_then(|thought| thought.score).map(Opinion::from);
            let code = played.legal.to_string();
            json!({ "code": code, "text": text, "comments": played.comments, "opinion": opinion })
        });
        let mut tags = game.tags.clone();
        tags.insert("Result", result(game).into());
        Ok(json!({ "origin": Origin::of(&replay.start), "tags": tags, "plies": plies.collect::<Vec<_>>() }))
    }
}

fn result(game: &PgnGame) -> String {
    game.result.map_or_else(|| game.tag("Result").unwrap_or("*").to_owned(), |result| result.to_string())
}
