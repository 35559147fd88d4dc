//! From a request to its answer.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::{from_str, to_vec};

use super::export::Export;
use super::library::Library;
use super::position::{Line, View};
use super::{Presentation, Refusal};
use crate::game::Variant;

/// Answers the questions of a page about one variant.
pub struct Handler<G> {
    variant: Variant,
    first_id: u32,
    /// The PGN file sent last. A page whose file was displaced sends it again.
    library: Mutex<Option<Arc<Library>>>,
    game: PhantomData<G>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameChoice {
    library: u32,
    index: usize,
}

impl<G: Presentation> Handler<G> {
    /// Files are numbered from `first_id`, which should differ from that of any earlier handler.
    pub fn new(variant: Variant, first_id: u32) -> Self {
        Self { variant, first_id, library: Mutex::default(), game: PhantomData }
    }

    /// The answer as JSON.
    pub fn answer(&self, question: &str, body: String) -> Result<Vec<u8>, Refusal> {
        Ok(match question {
            "position" => to_vec(&View::of(from_str::<Line>(&body)?.play::<G>(self.variant)?)),
            "export" => to_vec(&from_str::<Export>(&body)?.write::<G>(self.variant)?),
            "library" => {
                let mut open = self.library();
                let id = open.as_ref().map_or(self.first_id, |library| library.id.wrapping_add(1));
                to_vec(&open.insert(Arc::new(Library::new(id, body)?)).index())
            }
            "game" => {
                let choice: GameChoice = from_str(&body)?;
                let library = self.library().clone().filter(|library| library.id == choice.library);
                to_vec(&library.ok_or(Refusal::Closed)?.game::<G>(self.variant, choice.index)?)
            }
            _ => return Err(Refusal::NotFound),
        }?)
    }

    fn library(&self) -> MutexGuard<'_, Option<Arc<Library>>> {
        self.library.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
