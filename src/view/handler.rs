//! From a request to its answer.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::{Value, from_slice, json, to_string};

use super::arrangement::Arrangement;
use super::lead::Lead;
use super::lessons::{Attempt, LESSONS};
use super::library::Library;
use super::position::{Line, Origin, Step, View};
use super::sniff::{Content, sniff};
use super::tree::{Glyph, Score};
use super::{Offer, Presentation, Refusal, layouts, roster, with_game};
use crate::catalogue;
use crate::engine::Engine;
use crate::game::{Game, Side, Variant};
use crate::protocol::agent;
use crate::record::review::Judgement;
use crate::record::{Ending, Mark, Verdict, text};

/// The marks that the page offers: six for the move, and then those for the position.
const MARKS: [u8; 14] = [1, 2, 3, 4, 5, 6, 10, 13, 14, 15, 16, 17, 18, 19];

/// Answers the questions of a page.
pub struct Handler {
    offer: Offer,
    next_id: AtomicU32,
    /// The file of games sent last. A page whose file was displaced sends it again.
    library: Mutex<Option<Arc<Library>>>,
}

#[derive(Deserialize)]
struct TypedMove {
    line: Line,
    text: String,
}

#[derive(Deserialize)]
struct GameChoice {
    file: u32,
    index: usize,
}

#[derive(Deserialize)]
struct Swing {
    mover: usize,
    before: Lead,
    after: Lead,
}

#[derive(Deserialize)]
struct Choices {
    variant: String,
    values: Vec<(String, String)>,
}

impl Handler {
    /// Files are numbered from `first_id`, which should differ from that of any earlier handler.
    pub fn new(offer: Offer, first_id: u32) -> Self {
        Self { offer, next_id: first_id.into(), library: Mutex::default() }
    }

    /// The answer, as JSON. The body is JSON too, except for `open?VARIANT`, which takes a user's file.
    pub fn answer(&self, question: &str, body: Vec<u8>) -> Result<String, Refusal> {
        match question.split_once('?').unwrap_or((question, "")) {
            ("setup", _) => reply(self.setup()),
            ("position", _) => {
                let line: Line = from_slice(&body)?;
                with_game!(line.rules()?, G => reply(View::of(&line.play::<G>()?)))
            }
            ("move", _) => {
                let TypedMove { line, text } = from_slice(&body)?;
                with_game!(line.rules()?, G => reply(Step::typed(line.play::<G>()?.end, &text)?))
            }
            ("flag", _) => {
                let line: Line = from_slice(&body)?;
                with_game!(line.rules()?, G => reply(flag_fall(line.play::<G>()?.end.position()).result))
            }
            ("arrange", _) => reply(from_slice::<Arrangement>(&body)?.origin()?),
            ("lesson", _) => reply(from_slice::<Attempt>(&body)?.view()?),
            ("open", variant) => self.open(catalogue::find(Some(variant))?.1, body),
            ("game", _) => {
                let GameChoice { file, index } = from_slice(&body)?;
                let library = self.library().clone().filter(|library| library.id == file);
                reply(library.ok_or(Refusal::Closed)?.game(index)?)
            }
            ("export", _) => reply(from_slice::<Score>(&body)?.write()?),
            ("judge", _) => {
                let Swing { mover, before, after } = from_slice(&body)?;
                let mover = Side::BOTH[mover % 2];
                let judgement = Judgement::of(before.score(mover), after.score(!mover));
                reply(judgement.map(|judgement| Glyph::from(judgement.mark())))
            }
            ("evaluation", _) => {
                let Choices { variant, values } = from_slice(&body)?;
                let values = values.iter().map(|(name, value)| (name.as_str(), value.as_str()));
                reply(Engine::basis_under(catalogue::find(Some(&variant))?.1, values).to_string())
            }
            _ => Err(Refusal::NotFound("question")),
        }
    }

    fn setup(&self) -> Value {
        let variants =
            catalogue::all().map(|(rules, &variant)| with_game!(rules, G => describe::<G>(variant)));
        json!({
            "variant": self.offer.variant,
            "engines": self.offer.engines,
            "agents": self.offer.agents,
            "variants": variants.collect::<Value>(),
            "layouts": layouts(),
            "lessons": LESSONS,
            "marks": MARKS.map(|code| Glyph::from(Mark::new(code))),
        })
    }

    /// `shown` is the variant on the board, which a position or game is taken for if it can be.
    fn open(&self, shown: Variant, bytes: Vec<u8>) -> Result<String, Refusal> {
        let text = text::decode(&bytes).into_owned();
        drop(bytes);
        let pgn = match sniff(&text, shown)? {
            Content::Agent => {
                return reply(json!({ "type": "agent", "values": roster::values(&agent::parse(&text)?) }));
            }
            Content::Position(variant, origin) => {
                return reply(json!({ "type": "position", "variant": variant.name, "origin": origin }));
            }
            Content::Positions(pgn) => pgn,
            Content::Games => text,
        };
        let library = Arc::new(Library::new(self.next_id.fetch_add(1, Ordering::Relaxed), shown, pgn)?);
        *self.library() = Some(Arc::clone(&library));
        reply(library.index())
    }

    fn library(&self) -> MutexGuard<'_, Option<Arc<Library>>> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn reply(answer: impl Serialize) -> Result<String, Refusal> {
    Ok(to_string(&answer)?)
}

fn describe<G: Presentation>(variant: Variant) -> Value {
    let start: G = variant.start_position();
    json!({ "name": variant.name, "family": G::LAYOUT.family, "start": Origin::of(&start), "figures": start.figures() })
}

/// How the game ends if the side to move runs out of time.
fn flag_fall(position: &impl Game) -> Verdict {
    let loser = position.side_to_move();
    if position.can_mate(!loser) { Verdict::loss(loser, Ending::Time) } else { Verdict::draw(Ending::Time) }
}
