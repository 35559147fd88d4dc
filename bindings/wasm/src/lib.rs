//! [`dragonfish::view`] for a worker. `site/worker.js` is its only caller, and `scripts/build-site.sh` builds it.

use dragonfish::engine::Engine;
use dragonfish::search::Signals;
use dragonfish::view::{self, Offer};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Gets each event of a search, as JSON.
    #[wasm_bindgen(js_namespace = searching)]
    fn report(event: String);

    #[wasm_bindgen(js_namespace = searching, js_name = shouldStop)]
    fn should_stop() -> bool;
}

/// Why a request was refused.
#[wasm_bindgen(getter_with_clone)]
pub struct Refusal {
    /// For the user.
    pub message: String,
    /// As in HTTP.
    pub status: u16,
}

impl From<view::Refusal> for Refusal {
    fn from(refusal: view::Refusal) -> Self {
        Self { message: refusal.to_string(), status: refusal.status() }
    }
}

/// Answers the page's questions about games.
#[wasm_bindgen]
pub struct Handler(view::Handler);

#[wasm_bindgen]
impl Handler {
    /// Files are numbered from `first_id`.
    #[wasm_bindgen(constructor)]
    pub fn new(first_id: u32) -> Self {
        Self(view::Handler::new(Offer::built_in(), first_id))
    }

    /// The answer, as JSON.
    pub fn answer(&self, question: &str, body: Vec<u8>) -> Result<String, Refusal> {
        Ok(self.0.answer(question, body)?)
    }
}

/// One use of the engine.
#[wasm_bindgen]
#[derive(Default)]
pub struct Seat(view::Seat);

#[wasm_bindgen]
impl Seat {
    /// A seat that has no engine until its first search.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Carries out an order, which is JSON. A new game takes `seed`.
    pub fn search(&mut self, order: &str, seed: u32) -> Result<(), Refusal> {
        Ok(self.0.search(order, seed, &Signals::polling(should_stop), report)?)
    }
}

/// The nodes and the seconds of the engine's benchmark.
#[wasm_bindgen]
pub fn bench() -> Vec<f64> {
    let bench = Engine::default().bench(None);
    vec![bench.nodes as f64, bench.elapsed.as_secs_f64()]
}
