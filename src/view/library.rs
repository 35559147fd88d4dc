//! A PGN file that the page has sent: split at once, and replayed one game at a time.

use self_cell::self_cell;
use serde::Serialize;

use super::position::MAX_PLIES;
use super::tree::Score;
use super::{Refusal, with_game};
use crate::catalogue::{self, Rules};
use crate::game::Variant;
use crate::record::pgn::read::{self, PgnError, PgnGame};

/// The most games of a file that are listed.
const MAX_GAMES: usize = 500_000;

type Games<'a> = Vec<Result<PgnGame<'a>, PgnError>>;

self_cell!(
    struct File {
        owner: String,
        #[covariant]
        dependent: Games,
    }
);

pub struct Library {
    /// Tells this file from those sent before it, even to an earlier run of the server.
    pub id: u32,
    /// What the board showed when the file came.
    shown: Variant,
    file: File,
}

/// The players, result and length of every game. One that is malformed keeps its place.
#[derive(Serialize)]
#[serde(tag = "type", rename = "games")]
pub struct Index<'a> {
    id: u32,
    variant: &'static str,
    rows: Vec<(&'a str, &'a str, String, usize)>,
    /// The first of those that are malformed.
    fault: Option<String>,
}

impl Library {
    pub fn new(id: u32, shown: Variant, text: String) -> Result<Self, Refusal> {
        let file = File::try_new(text, |text| {
            let games: Games = read::games(text).take(MAX_GAMES + 1).collect();
            if games.len() > MAX_GAMES {
                return Err(Refusal::TooManyGames(MAX_GAMES));
            }
            if games.iter().flatten().all(|game| game.plies == 0 && game.tags.is_empty()) {
                return Err(games.into_iter().find_map(Result::err).map_or(Refusal::NoGames, Refusal::Pgn));
            }
            Ok(games)
        })?;
        Ok(Self { id, shown, file })
    }

    pub fn index(&self) -> Index<'_> {
        let games = self.file.borrow_dependent();
        let rows = games.iter().map(|game| {
            let Ok(game) = game else { return ("?", "?", "*".to_owned(), 0) };
            let [white, black] = ["White", "Black"].map(|name| game.tag(name).unwrap_or("?"));
            (
                white,
                black,
                game.stated_result().map_or("*".to_owned(), |result| result.to_string()),
                game.plies,
            )
        });
        let mut faults =
            games.iter().zip(1..).filter_map(|(game, number)| Some((game.as_ref().err()?, number)));
        let fault = faults.next().map(|(error, number)| match faults.count() {
            0 => format!("game {number}, {error}"),
            more => format!("game {number}, {error}; and {more} more"),
        });
        Index { id: self.id, variant: self.shown.name, rows: rows.collect(), fault }
    }

    /// One game, in the form in which the page keeps it.
    pub fn game(&self, index: usize) -> Result<Score, Refusal> {
        let game = self.file.borrow_dependent().get(index).ok_or(Refusal::NotFound("game"))?;
        let game = game.as_ref().map_err(Clone::clone)?;
        if game.plies > MAX_PLIES {
            return Err(Refusal::TooLong(MAX_PLIES));
        }
        with_game!(self.rules_of(game)?, G => Ok(Score::of(&game.tree::<G>()?)))
    }

    /// A game that names no variant belongs to the rules that can begin it.
    fn rules_of(&self, game: &PgnGame) -> Result<Rules, Refusal> {
        let (named, _) = catalogue::find(game.variant_name().or(Some(self.shown.name)))?;
        Ok(game.evident_rules().unwrap_or(named))
    }
}
