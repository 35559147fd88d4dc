//! One search, relayed to the page for as long as the page listens.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;
use thiserror::Error;

use super::error::Refusal;
use super::http::Stream;
use super::roster::{PATIENCE, Roster};
use super::seats::{Casting, Occupant, Seat, Seats, lock};
use crate::game::Side;
use crate::host::client::{Client, ClientError};
use crate::host::process::{Direction, ProcessError};
use crate::protocol::{Command, Go, Reply};
use crate::view::Presentation;
use crate::view::position::Played;
use crate::view::search::{Clocks, Event, Order};

/// How often a search looks whether another wants its seat.
const GLANCE: Duration = Duration::from_millis(10);
/// How often a search looks whether its page is still there.
const PROBE: Duration = Duration::from_millis(25);
/// An engine that takes longer than this to obey `stop` is replaced.
const STOP_GRACE: Duration = Duration::from_secs(1);
/// The most lines of the answer to `eval` that are read.
const MAX_TERMS: usize = 256;

/// An order, and the seat that it is for.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    seat: String,
    ticket: u64,
    pub order: Order,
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
    go: Go,
}

impl<'a, G: Presentation> Search<'a, G> {
    pub fn new(
        Ticket { seat, ticket, order }: Ticket,
        roster: &'a Roster,
        seats: &Seats,
    ) -> Result<Self, Refusal> {
        let engine = roster.engine(&order.engine)?;
        let agent = order.agent.map(|name| roster.agent(&name)).transpose()?;
        if let Some(name) = order.options.keys().find(|name| !engine.exposes(name)) {
            return Err(Refusal::Option(name.clone()));
        }
        let options = order.options.into_iter().map(|(name, value)| (name, value.to_string())).collect();
        let played = order.line.play()?;
        let duration = |milliseconds: u32| Some(Duration::from_millis(milliseconds.into()));
        let mut go = Go { move_time: order.milliseconds.and_then(duration), ..Go::default() };
        if let Some(Clocks { remaining, increment }) = order.clock {
            (go.time, go.increment) = (remaining.map(duration), [duration(increment); 2]);
        }
        let seat = seats.get(&seat)?;
        seat.claim(ticket);
        let casting = Casting { variant: played.variant, engine, agent, options, game: order.game };
        Ok(Self { seat, ticket, casting, played, explain: order.explain, go })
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
                    stream.send(&json!({ "type": "failure", "message": message }))?;
                }
            }
        }
        stream.close()
    }

    fn converse(&self, previous: Option<Occupant>, stream: &mut Stream) -> Result<Occupant, Failure> {
        let mut occupant = Occupant::prepare(previous, &self.casting)?;
        let client = &mut occupant.client;
        // The engine gets what the rules made of the request, never its text.
        let Played { variant, start, moves, end, .. } = &self.played;
        client.queue(Command::Position { fen: variant.stated_fen(start), moves: moves.iter().collect() });
        let mover = end.position().side_to_move();
        let terms = if self.explain { explain(client, mover)? } else { None };
        let is_heard = terms.is_none_or(|terms| stream.send(&terms).is_ok());
        if let Some(time) =
            self.go.move_time.or(self.go.time[mover]).filter(|_| is_heard && end.outcome().is_none())
        {
            client.queue(self.go.clone());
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
        let game = &self.played.end;
        let mut probed = Instant::now();
        while !self.seat.has_passed(self.ticket) {
            let mut sent = Ok(());
            match client.receive(deadline.min(Instant::now() + GLANCE)) {
                Ok(Reply::BestMove { best, .. }) => {
                    let best = best.ok_or_else(|| Failure::Move("(none)".to_owned()))?;
                    let event = Event::best(game, &best).map_err(|error| Failure::Move(error.to_string()))?;
                    // The engine is done, whether or not the page hears of it.
                    let _ = stream.send(&event);
                    return Ok(true);
                }
                Ok(Reply::Info(info)) => {
                    sent = Event::line(game, &info).map_or(sent, |line| stream.send(&line))
                }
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

/// The answer to `eval`, if the engine knows that command. Its lines are no UCI, so a tap collects them.
fn explain(client: &mut Client, mover: Side) -> Result<Option<Event>, ClientError> {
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
    Ok(total.map(|(_, total)| Event::terms(terms, total, mover)))
}
