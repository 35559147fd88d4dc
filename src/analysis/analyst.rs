//! One engine that is asked about one position after another.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{AnalysisError, EngineFault};
use crate::arena::clock::TimeControl;
use crate::arena::player::Player;
use crate::arena::pool::{Engine, Venue};
use crate::arena::referee::Aborted;
use crate::game::{Game, Score, Side, Variant};
use crate::host::client::Answer;
use crate::host::process::ProcessError;
use crate::protocol::{Command, Go};

/// The longest wait for a move beyond its time, unless the player has a timeout of its own.
const PATIENCE: Duration = Duration::from_secs(600);

/// What an engine makes of a position.
#[derive(Clone, Debug)]
pub struct Opinion<G: Game> {
    /// Its choice, and then the play that it expects, as far as that is legal.
    pub line: Vec<G::Move>,
    /// For the side to move.
    pub score: Option<Score>,
    pub depth: Option<u32>,
}

impl<G: Game> Opinion<G> {
    /// The score, for a job that cannot do without one.
    pub fn required_score(&self, position: &G) -> Result<Score, AnalysisError> {
        self.score.ok_or_else(|| AnalysisError::Engine { fen: position.fen(), fault: EngineFault::Unscored })
    }
}

/// White's view of a score for `side`.
pub fn for_white(score: Score, side: Side) -> Score {
    match score {
        Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_mul(side.sign())),
        Score::Mate(moves) => Score::Mate(moves.saturating_mul(side.sign())),
    }
}

pub struct Analyst {
    engine: Engine,
    variant: Variant,
}

impl Analyst {
    pub fn start(venue: &Venue, player: &Arc<Player>, variant: Variant) -> Result<Self, Aborted> {
        Ok(Self { engine: venue.start(player).map_err(|error| Aborted::starting(player, error))?, variant })
    }

    /// The name that the engine gives itself.
    pub fn name(&self) -> Option<&str> {
        self.engine.client.name()
    }

    /// Makes the engine forget its earlier searches.
    pub fn refresh(&mut self) -> Result<(), Aborted> {
        let Engine { client, player, .. } = &mut self.engine;
        client.queue(Command::NewGame);
        let ready = client.synchronize(player.limits.answer_timeout());
        ready.map(drop).map_err(|error| Aborted::starting(player, error))
    }

    /// Searches the position after `moves`, in which the game must not be over.
    pub fn search<G: Game>(&mut self, start: &G, moves: &[G::Move]) -> Result<Opinion<G>, AnalysisError> {
        let mut position = start.clone();
        moves.iter().for_each(|&legal| drop(position.make(legal)));
        let fail = |fault| AnalysisError::Engine { fen: position.fen(), fault };

        let Engine { client, player, .. } = &mut self.engine;
        let limits = player.limits;
        let move_time = if let TimeControl::PerMove(time) = limits.control { Some(time) } else { None };
        client
            .queue(Command::Position { fen: self.variant.stated_fen(start), moves: moves.iter().collect() });
        client.queue(Go { nodes: limits.nodes, depth: limits.depth, move_time, ..Go::default() });
        let deadline = Instant::now() + move_time.unwrap_or_default() + limits.timeout.unwrap_or(PATIENCE);
        let Answer { best, info, .. } = client.await_move(deadline).map_err(|error| match error {
            ProcessError::Interrupted => Aborted::Interrupted.into(),
            error => fail(EngineFault::Silent(error)),
        })?;

        let text = best.as_deref().unwrap_or("(none)");
        let best = position.parse_move(text).map_err(|_| fail(EngineFault::Illegal(text.to_owned())))?;
        let mut follow = |text| position.parse_move(text).ok().inspect(|&legal| drop(position.make(legal)));
        let expected: Vec<_> = info.moves.iter().map_while(&mut follow).collect();
        let line = if expected.first() == Some(&best) { expected } else { vec![best] };
        Ok(Opinion { line, score: info.score, depth: info.depth })
    }

    pub fn quit(self) {
        self.engine.client.quit();
    }
}
