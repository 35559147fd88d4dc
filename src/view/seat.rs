//! Our engine in the page's own process, where there is no server to run one.

use std::time::Duration;

use super::search::{Event, Order};
use super::{Presentation, Refusal, roster, with_game};
use crate::engine::{self, Engine, Line};
use crate::game::Variant;
use crate::protocol::{Info, agent};
use crate::search::{Clock, Limits, Signals};

/// The variant and the options that an engine was set up with.
type Casting = (Variant, Vec<(String, String)>);

/// One use of an engine, which keeps its table from one search of a game to the next.
#[derive(Default)]
pub struct Seat {
    occupant: Option<(Casting, Engine)>,
    game: Option<String>,
}

impl Seat {
    /// Carries out an order, and gives each event to `listener`; both are JSON. A new game takes `seed`.
    pub fn search(
        &mut self,
        order: &str,
        seed: u32,
        signals: &Signals,
        mut listener: impl FnMut(String),
    ) -> Result<(), Refusal> {
        let order: Order = serde_json::from_str(order)?;
        if order.engine != engine::NAME {
            return Err(Refusal::NotFound("engine"));
        }
        let mut send = |event: Event| listener(serde_json::to_string(&event).expect("an event is JSON"));
        with_game!(order.line.rules()?, G => self.run::<G>(&order, seed, signals, &mut send))
    }

    fn run<G: Presentation>(
        &mut self,
        order: &Order,
        seed: u32,
        signals: &Signals,
        send: &mut dyn FnMut(Event),
    ) -> Result<(), Refusal> {
        let played = order.line.play::<G>()?;
        let (game, mover) = (&played.end, played.end.position().side_to_move());
        let engine = self.prepare(order, played.variant, seed)?;
        engine.set_game(game).expect("the engine has this variant");
        if order.explain {
            let explanation = engine.explain();
            let terms = explanation.terms.into_iter().map(|(name, value)| (name.to_owned(), value));
            send(Event::terms(terms, explanation.total.into(), mover));
        }
        let duration = |milliseconds: u32| Duration::from_millis(milliseconds.into());
        let clock = order.clock.map(|clocks| Clock {
            remaining: duration(clocks.remaining[mover]),
            increment: duration(clocks.increment),
            moves_to_go: None,
            overhead: engine.move_overhead(),
        });
        let limits = Limits { move_time: order.milliseconds.map(duration), clock, ..Limits::default() };
        if limits == Limits::default() || game.outcome().is_some() {
            return Ok(());
        }
        let mut report = |line: Line| Event::line(game, &info(&line)).into_iter().for_each(&mut *send);
        let lines = engine.search_with(limits, &[], signals, Some(&mut report)).expect("no move was named");
        if let Some(best) = lines.first().and_then(|line| line.moves.first()) {
            send(Event::best(game, best).expect("the engine plays legal moves"));
        }
        Ok(())
    }

    fn prepare(&mut self, order: &Order, variant: Variant, seed: u32) -> Result<&mut Engine, Refusal> {
        let mut options: Vec<_> =
            order.options.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        if let Some(wanted) = &order.agent {
            let (_, text) =
                agent::BUILT_IN.iter().find(|(name, _)| name == wanted).ok_or(Refusal::NotFound("agent"))?;
            let values = roster::values(&agent::parse(text)?);
            options.extend(
                values.into_iter().filter_map(|(name, value)| Some((name, value.as_str()?.to_owned()))),
            );
        }
        let casting = (variant, options);
        let mut engine = match self.occupant.take().filter(|(previous, _)| *previous == casting) {
            Some((_, engine)) => engine,
            None => {
                let mut engine = Engine::new(variant);
                casting.1.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
                self.game = None;
                engine
            }
        };
        if self.game.replace(order.game.clone()).as_ref() != Some(&order.game) {
            engine.set_option("Seed", &(seed >> 1).to_string())?;
            engine.new_game();
        }
        Ok(&mut self.occupant.insert((casting, engine)).1)
    }
}

fn info(line: &Line) -> Info {
    let seconds = Some(line.elapsed.as_secs_f64()).filter(|&seconds| seconds > 0.0);
    Info {
        depth: Some(line.depth),
        line_number: Some(line.line_number as u32),
        score: Some(line.score),
        bound: line.bound,
        nodes_per_second: seconds.map(|seconds| (line.nodes as f64 / seconds) as u64),
        moves: line.moves.iter().collect(),
        ..Info::default()
    }
}
