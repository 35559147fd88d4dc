//! One search, relayed to the page for as long as the page listens.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::error::Refusal;
use super::http::Stream;
use super::roster::{PATIENCE, Roster};
use super::seats::{Casting, Occupant, Seat, Seats, lock};
use crate::game::Variant;
use crate::host::client::{Client, ClientError};
use crate::host::process::{Direction, ProcessError};
use crate::protocol::{Bound, Command, Go, Info, Reply};
use crate::view::Presentation;
use crate::view::position::{Line, Opinion, Played, Step};

/// How often a search looks whether another wants its seat.
const GLANCE: Duration = Duration::from_millis(10);
/// How often a search looks whether its page is still there.
const PROBE: Duration = Duration::from_millis(100);
/// An engine that takes longer than this to obey `stop` is replaced.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// The most plies of a line that are shown.
const LINE_PLIES: usize = 24;
/// The most lines of the answer to `eval` that are read.
const MAX_TERMS: usize = 256;

/// What the page asks of an engine.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    seat: String,
    ticket: u64,
    game: String,
    engine: String,
    agent: Option<String>,
    #[serde(default)]
    options: BTreeMap<String, OptionValue>,
    line: Line,
    /// Whether to begin with the terms of the static evaluation.
    #[serde(default)]
    explain: bool,
    /// How long to search, if at all.
    milliseconds: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "an option takes a number, true or false")]
enum OptionValue {
    Number(f64),
    Switch(bool),
}

/// A line of the answer. Scores are for the side to move.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Event {
    Terms { terms: Vec<(String, f64)>, total: f64 },
    Line { rank: u32, depth: u32, speed: Option<u64>, opinion: Opinion, exact: bool, steps: Vec<Step> },
    Best { step: Step },
    Failure { message: String },
}

#[derive(Debug, Error)]
enum Failure {
    #[error(transparent)]
    Client(#[from] ClientError),
    #[error(transparent)]
    Process(#[from] ProcessError),
    #[error("it refused the search: {0}")]
    Refused(String),
    #[error("it gave no legal move: {0}")]
    Move(String),
}

/// An [`Order`] that has been checked and has claimed its seat.
pub struct Search<'a, G: Presentation> {
    seat: Arc<Seat>,
    ticket: u64,
    casting: Casting<'a>,
    played: Played<G>,
    explain: bool,
    time: Option<Duration>,
}

impl<'a, G: Presentation> Search<'a, G> {
    pub fn new(order: Order, variant: Variant, roster: &'a Roster, seats: &Seats) -> Result<Self, Refusal> {
        let engine = roster.engine(&order.engine)?;
        let agent = order.agent.map(|name| roster.agent(&name)).transpose()?;
        let options = order.options.into_iter().map(|(name, value)| match value {
            _ if !engine.exposes(&name) => Err(Refusal::Option(name)),
            OptionValue::Number(number) => Ok((name, number.to_string())),
            OptionValue::Switch(on) => Ok((name, on.to_string())),
        });
        let options = options.collect::<Result<_, _>>()?;
        let played = order.line.play(variant)?;
        let seat = seats.get(&order.seat)?;
        seat.claim(order.ticket);
        Ok(Self {
            seat,
            ticket: order.ticket,
            casting: Casting { variant, engine, agent, options, game: order.game },
            played,
            explain: order.explain,
            time: order.milliseconds.map(|count| Duration::from_millis(count.into())),
        })
    }

    /// An engine that fails loses its seat, so the next search starts a new one.
    pub fn run(self, mut stream: Stream) -> io::Result<()> {
        // An overtaken search must not wait for the seat: its successor may hold that for long.
        let is_wanted = || !self.seat.has_passed(self.ticket);
        if let Some(mut occupant) = is_wanted().then(|| lock(&self.seat.occupant)).filter(|_| is_wanted()) {
            match self.converse(occupant.take(), &mut stream) {
                Ok(survivor) => *occupant = Some(survivor),
                Err(failure) => {
                    let message = format!("{} failed: {failure}", self.casting.engine.name);
                    stream.send(&Event::Failure { message })?;
                }
            }
        }
        stream.close()
    }

    fn converse(&self, previous: Option<Occupant>, stream: &mut Stream) -> Result<Occupant, Failure> {
        let mut occupant = Occupant::prepare(previous, &self.casting)?;
        let client = &mut occupant.client;
        // The engine gets what the rules made of the request, never its text.
        let moves = self.played.moves.iter().collect();
        client.queue(Command::Position { fen: self.played.fen.clone(), moves });
        let terms = if self.explain { explain(client)? } else { None };
        let is_heard = terms.is_none_or(|terms| stream.send(&terms).is_ok());
        if let Some(time) = self.time.filter(|_| is_heard && self.played.end.outcome().is_none()) {
            client.queue(Go { move_time: Some(time), ..Go::default() });
            client.flush(Instant::now() + PATIENCE)?;
            if !self.relay(client, stream, Instant::now() + time + PATIENCE)? {
                client.queue(Command::Stop);
                client.await_move(Instant::now() + STOP_GRACE)?;
            }
        }
        Ok(occupant)
    }

    /// Returns whether the search ended before the page lost interest.
    fn relay(&self, client: &mut Client, stream: &mut Stream, deadline: Instant) -> Result<bool, Failure> {
        let position = self.played.end.position();
        let mut probed = Instant::now();
        while !self.seat.has_passed(self.ticket) {
            let mut sent = Ok(());
            match client.receive(deadline.min(Instant::now() + GLANCE)) {
                Ok(Reply::BestMove { best, .. }) => {
                    let best = best.ok_or_else(|| Failure::Move("(none)".to_owned()))?;
                    let legal =
                        position.parse_move(&best).map_err(|error| Failure::Move(error.to_string()))?;
                    // The engine is done, whether or not the page hears of it.
                    let _ = stream.send(&Event::Best { step: Step::new(position, legal) });
                    return Ok(true);
                }
                Ok(Reply::Info(info)) => sent = line(position, &info).map_or(sent, |line| stream.send(&line)),
                Ok(Reply::Error(message)) => return Err(Failure::Refused(message)),
                Ok(_) => {}
                Err(ProcessError::Timeout) if Instant::now() < deadline => {}
                Err(error) => return Err(error.into()),
            }
            if probed.elapsed() >= PROBE {
                (probed, sent) = (Instant::now(), sent.and_then(|()| stream.probe()));
            }
            if sent.is_err() {
                break;
            }
        }
        Ok(false)
    }
}

/// A report with a score, and its moves for as long as they are legal. A bound counts too, since it may
/// be all that is said of a new best move.
fn line<G: Presentation>(position: &G, info: &Info) -> Option<Event> {
    let (opinion, exact) = (info.score?.into(), info.bound == Bound::Exact);
    let mut position = position.clone();
    let steps = info.moves.iter().take(LINE_PLIES).map_while(|text| {
        let legal = position.parse_move(text).ok()?;
        Some(Step::take(&mut position, legal))
    });
    let (rank, depth) = (info.line_number.unwrap_or(1), info.depth.unwrap_or(0));
    Some(Event::Line { rank, depth, speed: info.nodes_per_second, opinion, exact, steps: steps.collect() })
}

/// The answer to `eval`, if the engine knows that command. Its lines are no UCI, so a tap collects them.
fn explain(client: &mut Client) -> Result<Option<Event>, ClientError> {
    let (sender, receiver) = crossbeam_channel::bounded(MAX_TERMS);
    client.set_tap(Some(Box::new(move |direction, line| {
        if direction == Direction::Received && Reply::parse(line).is_none() {
            let _ = sender.try_send(line.to_owned());
        }
    })));
    client.queue(Command::Eval);
    client.synchronize(PATIENCE)?;
    client.set_tap(None);
    let term = |line: String| {
        let (name, value) = line.rsplit_once(' ')?;
        Some((name.trim().to_owned(), value.parse().ok().filter(|value: &f64| value.is_finite())?))
    };
    let mut terms: Vec<_> = receiver.try_iter().filter_map(term).collect();
    let total = terms.pop_if(|(name, _)| name == "Final evaluation:");
    Ok(total.map(|(_, total)| Event::Terms { terms, total }))
}
