//! One game between two engines: every move checked, every wait bounded.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use rand::Rng;
use thiserror::Error;

use super::adjudication::{Adjudication, Adjudicator};
use super::clock::{Clock, TimeControl};
use super::openings::Opening;
use super::player::Player;
use super::pool::{Engine, Pool};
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

/// Why a game has no result. An engine's failure in a game is a forfeit, and none of these.
#[derive(Debug, Error)]
pub enum Aborted {
    /// The [`Interrupt`](crate::host::interrupt::Interrupt) was triggered.
    #[error("interrupted")]
    Interrupted,
    /// The player of this name cannot be set up as asked, so that its games would measure nothing.
    #[error("engine '{0}': {1}")]
    Setup(String, ClientError),
}

impl Aborted {
    /// What it means that `player` could not be started.
    pub fn starting(player: &Player, error: ClientError) -> Self {
        match error {
            ClientError::Unanswered(_, ProcessError::Interrupted) => Self::Interrupted,
            error => Self::Setup(player.name.clone(), error),
        }
    }
}

/// Plays a game with engines from `pool`, and returns to it those that are still sound.
pub fn play<G: Game>(fixture: &Fixture<G>, pool: &mut Pool) -> Result<GameRecord, Aborted> {
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let Pairing { number, round, players, .. } = fixture.pairing;
    let mut board = Board::new(fixture);
    let seeds = stream(fixture.seed, Purpose::Engines, number).random();

    let verdict = match pool.take(&fixture.players, seeds) {
        [Ok(white), Ok(black)] => {
            let mut seats = [white, black].map(|engine| Seat { engine, pondering: None });
            let verdict = board.play_out(&mut seats)?;
            // An engine that forfeited may still be searching, so it never sees another game.
            let failed =
                verdict.result.winner().filter(|_| verdict.ending.is_forfeit()).map(|winner| !winner);
            for (side, mut seat) in Side::BOTH.into_iter().zip(seats) {
                if failed != Some(side) && seat.stop_pondering().is_ok() {
                    pool.put_back(seat.engine);
                }
            }
            verdict
        }
        engines => absence(engines, fixture, pool)?,
    };
    let fen = fixture.opening.fen().map(str::to_owned);
    Ok(GameRecord { number, round, players, started, verdict, fen, moves: board.moves })
}

/// The verdict on a game for which an engine did not get ready. If neither did, it is a draw.
fn absence<G: Game>(
    engines: [Result<Engine, ClientError>; 2],
    fixture: &Fixture<G>,
    pool: &mut Pool,
) -> Result<Verdict, Aborted> {
    let mut verdict: Option<Verdict> = None;
    for (side, engine) in Side::BOTH.into_iter().zip(engines) {
        match engine {
            Ok(engine) => pool.put_back(engine),
            Err(ClientError::Unanswered(answer, error)) => {
                let loss = forfeit(side, answer, error)?;
                verdict = Some(if verdict.is_some() { Verdict::draw(loss.ending) } else { loss });
            }
            Err(error) => return Err(Aborted::starting(&fixture.players[side], error)),
        }
    }
    Ok(verdict.expect("one engine is absent"))
}

/// The loss of a side that never sent `answer`.
fn forfeit(side: Side, answer: &str, error: ProcessError) -> Result<Verdict, Aborted> {
    let (ending, detail) = match error {
        ProcessError::Interrupted => return Err(Aborted::Interrupted),
        ProcessError::Timeout => (Ending::Stall, format!("no {answer} within the timeout")),
        ProcessError::Ended(status, _) => (Ending::Disconnect, status.to_string()),
        ProcessError::Io(error) => (Ending::Disconnect, error.to_string()),
    };
    Ok(Verdict::loss(side, ending).with_detail(&detail))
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
            Err(ProcessError::Timeout) if self.clocks[side].allowance().is_some() => {
                return Ok(Some(Verdict::loss(side, Ending::Time)));
            }
            Err(error) => return forfeit(side, "bestmove", error).map(Some),
        };
        let text = best.as_deref().unwrap_or("(none)");
        let Ok(legal) = self.timeline.position().parse_move(text) else {
            return Ok(Some(Verdict::loss(side, Ending::IllegalMove).with_detail(text)));
        };
        self.clocks[side].charge(time);
        self.timeline.play(legal);
        self.moves.push(legal, Some(Thought { score: info.score, depth: info.depth.unwrap_or(0), time }));
        self.last_move = Some(legal);

        let outcome = self.timeline.outcome().map(Verdict::from);
        let verdict = outcome.or_else(|| self.adjudicator.judge(self.timeline.position(), info.score));
        if let Some(expected) = ponder.filter(|_| verdict.is_none() && seat.engine.player.ponder) {
            self.start_pondering(side, seat, &expected);
        }
        Ok(verdict)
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
