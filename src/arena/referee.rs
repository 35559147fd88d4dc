//! One game between two engines: every move checked, every wait bounded.

use std::sync::{Arc, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use rand::RngExt;

pub use super::aborted::Aborted;
use super::adjudication::{Adjudication, Adjudicator};
use super::audition::other_game;
use super::clock::{Clock, TimeControl};
use super::openings::Opening;
use super::player::Player;
use super::pool::{Engine, Pool, Venue};
use super::schedule::Pairing;
use crate::game::{Game, Side, Timeline};
use crate::host::client::{Answer, ClientError};
use crate::host::process::ProcessError;
use crate::protocol::{Command, Go, MoveList};
use crate::record::{Ending, GameRecord, MoveLog, Thought, Verdict};
use crate::seed::{Purpose, stream};

/// All that is needed to play one game.
#[derive(Clone, Debug)]
pub struct Fixture<G: Game> {
    /// Its place in the schedule, which the record repeats.
    pub pairing: Pairing,
    /// White and Black.
    pub players: [Arc<Player>; 2],
    /// How it begins.
    pub opening: Opening<G>,
    /// When it may end early.
    pub adjudication: Adjudication,
    /// The match's seed. With the game's number it gives the engines' `Seed` options.
    pub seed: u64,
}

/// Plays a game with engines from `pool`, and returns to it those that are still sound.
///
/// If this program is stopped meanwhile, as by Ctrl-Z, and that can have changed the game, it is played again.
pub fn play<G: Game>(fixture: &Fixture<G>, pool: &mut Pool) -> Result<GameRecord, Aborted> {
    let is_timed = fixture.players.iter().any(|player| player.limits.control != TimeControl::Unlimited);
    loop {
        let pauses = pool.venue().interrupt().pauses();
        let played = play_once(fixture, pool);
        let is_sound = played.as_ref().is_ok_and(|game| !is_timed && !game.verdict.ending.is_forfeit());
        if is_sound || pauses == pool.venue().interrupt().pauses() {
            return played;
        }
        log::warn!("game {} begins again, because the runner was paused", fixture.pairing.number);
    }
}

/// What the `Seed` options of White and Black are made from, in the game of this number.
pub fn engine_seeds(seed: u64, number: u64) -> [u64; 2] {
    stream(seed, Purpose::Engines, number).random()
}

fn play_once<G: Game>(fixture: &Fixture<G>, pool: &mut Pool) -> Result<GameRecord, Aborted> {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let Pairing { number, round, players, .. } = fixture.pairing;
    let seeds = engine_seeds(fixture.seed, number);
    let seat = |side: Side, engine: Result<Engine, ClientError>| match engine {
        Ok(engine) => Ok(Seat { engine, pondering: None }),
        Err(error) => Err(Aborted::starting(&fixture.players[side], error)),
    };
    let [white, black] = pool.take(&fixture.players, seeds);
    let mut seats = [seat(Side::White, white)?, seat(Side::Black, black)?];

    let mut board = Board::new(fixture);
    let verdict = board.play_out(&mut seats)?;
    // An engine that forfeited may still be searching, so it never sees another game.
    let failed = verdict.ending.is_forfeit().then(|| board.timeline.position().side_to_move());
    for (side, mut seat) in Side::BOTH.into_iter().zip(seats) {
        if failed != Some(side) && seat.stop_pondering().is_ok() {
            pool.put_back(seat.engine);
        }
    }
    if let Some(side) = failed.filter(|_| board.moves.plies() < fixture.opening.moves().len() + 2) {
        clear(&fixture.players[side], pool.venue())?;
    }
    let fen = fixture.opening.fen().map(str::to_owned);
    Ok(GameRecord { number, round, players, started, verdict, fen, moves: board.moves })
}

/// Makes sure, once for each engine, that it did not fail at its first move because it plays another game.
fn clear(player: &Arc<Player>, venue: &Venue) -> Result<(), Aborted> {
    let mut cleared = venue.cleared.lock().unwrap_or_else(PoisonError::into_inner);
    if !cleared.contains(&player.launch) {
        if let Some((opening_move, variant)) = other_game(player, venue) {
            return Err(Aborted::OtherGame {
                player: player.name.clone(),
                opening_move,
                variant: variant.name,
            });
        }
        // An interrupt would have cut the question short.
        if venue.interrupt().is_triggered() {
            return Err(Aborted::Interrupted);
        }
        cleared.push(player.launch.clone());
    }
    Ok(())
}

/// An engine during a game.
struct Seat<M> {
    engine: Engine,
    /// The opponent's move on which it is pondering.
    pondering: Option<M>,
}

impl<M> Seat<M> {
    fn stop_pondering(&mut self) -> Result<(), ProcessError> {
        if self.pondering.take().is_some() {
            self.engine.client.queue(Command::Stop);
            self.engine.client.await_move(Instant::now() + self.engine.player.limits.answer_timeout())?;
        }
        Ok(())
    }
}

/// The referee's own view of a game.
struct Board<'a, G: Game> {
    fixture: &'a Fixture<G>,
    timeline: Timeline<G>,
    moves: MoveLog,
    last_move: Option<G::Move>,
    clocks: [Clock; 2],
    adjudicator: Adjudicator,
}

impl<'a, G: Game> Board<'a, G> {
    fn new(fixture: &'a Fixture<G>) -> Self {
        let opening = &fixture.opening;
        let mut moves = MoveLog::default();
        opening.moves().iter().for_each(|played| moves.push(played, None));
        Self {
            fixture,
            timeline: opening.timeline(),
            moves,
            last_move: None,
            clocks: fixture.players.each_ref().map(|player| Clock::new(player.limits.control)),
            adjudicator: Adjudicator::new(fixture.adjudication, opening.moves().len() as u32),
        }
    }

    fn play_out(&mut self, seats: &mut [Seat<G::Move>; 2]) -> Result<Verdict, Aborted> {
        loop {
            let side = self.timeline.position().side_to_move();
            if let Some(verdict) = self.turn(side, &mut seats[side])? {
                return Ok(verdict);
            }
        }
    }

    /// Asks for a move and plays it. Returns the verdict if that ends the game.
    fn turn(&mut self, side: Side, seat: &mut Seat<G::Move>) -> Result<Option<Verdict>, Aborted> {
        let (Answer { best, ponder, info }, time) = match self.ask(side, seat) {
            Ok(answer) => answer,
            Err(error) => return self.forfeit(side, error).map(Some),
        };
        let text = best.as_deref().unwrap_or("(none)");
        let Ok(legal) = self.timeline.position().parse_move(text) else {
            return Ok(Some(Verdict::loss(side, Ending::IllegalMove).with_detail(text)));
        };
        self.clocks[side].charge(time);
        self.timeline.play(legal);
        let thought = Thought { score: info.score, depth: info.depth.unwrap_or(0), time };
        self.moves.push(legal, Some(thought));
        self.last_move = Some(legal);

        let outcome = self.timeline.outcome().map(Verdict::from);
        let verdict = outcome.or_else(|| self.adjudicator.judge(self.timeline.position(), thought));
        if let Some(expected) = ponder.filter(|_| verdict.is_none() && seat.engine.player.ponder) {
            self.start_pondering(side, seat, &expected);
        }
        Ok(verdict)
    }

    /// The verdict on a side whose move never came.
    fn forfeit(&self, side: Side, error: ProcessError) -> Result<Verdict, Aborted> {
        let loss = |ending| Verdict::loss(side, ending);
        Ok(match error {
            ProcessError::Interrupted => return Err(Aborted::Interrupted),
            ProcessError::Timeout if self.clocks[side].allowance().is_none() => loss(Ending::Stall),
            ProcessError::Timeout if self.timeline.position().can_mate(!side) => loss(Ending::Time),
            ProcessError::Timeout => Verdict::draw(Ending::Time),
            ProcessError::Ended(status, ref last_words) => {
                if !last_words.is_empty() {
                    let (name, number) = (&self.fixture.players[side].name, self.fixture.pairing.number);
                    log::warn!("engine '{name}' in game {number}: {error}");
                }
                loss(Ending::Disconnect).with_detail(&status.to_string())
            }
            ProcessError::Io(error) => loss(Ending::Disconnect).with_detail(&error.to_string()),
        })
    }

    /// The engine's answer in the current position, and the time that it took.
    fn ask(&self, side: Side, seat: &mut Seat<G::Move>) -> Result<(Answer, Duration), ProcessError> {
        if seat.pondering.take_if(|expected| Some(*expected) == self.last_move).is_some() {
            seat.engine.client.queue(Command::PonderHit);
        } else {
            seat.stop_pondering()?;
            self.queue_search(side, &mut seat.engine, None);
        }
        let limits = &seat.engine.player.limits;
        let wait = self.clocks[side].allowance().map_or(limits.answer_timeout(), |time| time + limits.margin);
        let asked = Instant::now();
        let answer = seat.engine.client.await_move(asked + wait)?;
        Ok((answer, asked.elapsed()))
    }

    /// Lets an engine think on the reply that it expects, if that is legal and the game would go on.
    fn start_pondering(&self, side: Side, seat: &mut Seat<G::Move>, expected: &str) {
        let Ok(expected) = self.timeline.position().parse_move(expected) else { return };
        let mut future = self.timeline.clone();
        future.play(expected);
        if future.outcome().is_none() {
            self.queue_search(side, &mut seat.engine, Some(expected));
            seat.pondering = Some(expected);
            // If this fails, so will the engine's next turn, unless the game ends first.
            let _ = seat.engine.client.flush(Instant::now() + seat.engine.player.limits.answer_timeout());
        }
    }

    fn queue_search(&self, side: Side, engine: &mut Engine, expected: Option<G::Move>) {
        let mut moves = MoveList::from(self.moves.text());
        expected.into_iter().for_each(|expected| moves.push(expected));
        engine.client.queue(Command::Position { fen: self.fixture.opening.fen().map(str::to_owned), moves });

        let limits = &engine.player.limits;
        let mut go =
            Go { ponder: expected.is_some(), depth: limits.depth, nodes: limits.nodes, ..Go::default() };
        match limits.control {
            TimeControl::Unlimited => {}
            TimeControl::PerMove(time) => go.move_time = Some(time),
            TimeControl::Stock { .. } => {
                // Some engines read a clock of zero as no clock, or need both clocks.
                let stocks = self.clocks.map(|clock| clock.stock().or(self.clocks[side].stock()));
                go.time = stocks.map(|stock| Some(stock?.0.max(Duration::from_millis(1))));
                go.increment = stocks.map(|stock| Some(stock?.1).filter(|increment| !increment.is_zero()));
                go.moves_to_go = self.clocks[side].moves_to_go();
            }
        }
        engine.client.queue(go);
    }
}
