//! A match of two players within the process. Under a limit of nodes or depth, two engines play the
//! very games that the runner would play with the same seed.

use std::time::{Instant, SystemTime};

use super::encoding::Spatial;
use super::options::Options;
use super::playout::{AnyPlayout, Playout, parse_legal};
use super::{Cause, team};
use crate::arena::adjudication::{Adjudication, Adjudicator};
use crate::arena::clock::TimeControl;
use crate::arena::openings::Opening;
use crate::arena::referee::engine_seeds;
use crate::engine::Engine;
use crate::game::{Side, Variant};
use crate::record::pgn::write::PgnWriter;
use crate::record::{GameRecord, MoveLog, Step, Thought, Verdict};
use crate::report::{Duel, Totals};
use crate::search::{Limits, Signals};

/// Names a move, in either notation, for a game that goes on.
pub type Chooser = dyn Fn(AnyPlayout) -> Result<String, Cause> + Send + Sync;

/// What chooses a player's moves.
pub enum Mind {
    /// An engine with these options.
    Engine(Options),
    /// A function. Its error, or an illegal move, ends the match.
    Function(Box<Chooser>),
}

/// What a match is.
pub struct Match {
    /// The players' names.
    pub names: [String; 2],
    /// The players. Each opening is played twice, and the first player is White the first time.
    pub minds: [Mind; 2],
    /// How many games they play.
    pub games: usize,
    /// The engines' limits for each move.
    pub limits: Limits,
    /// The seed of the openings and of the engines' random choices.
    pub seed: u64,
    /// The length of the openings.
    pub opening_plies: usize,
    /// When a game may end early.
    pub adjudication: Adjudication,
    /// Games at a time.
    pub threads: usize,
}

/// A finished match.
pub struct Played {
    /// The first player's results.
    pub duel: Duel,
    /// The games in order.
    pub pgn: String,
}

/// A player on one thread.
enum Seat<'a> {
    Engine { engine: Engine, has_own_seed: bool },
    Function(&'a Chooser),
}

impl Match {
    /// Plays every game, unless `watch`, which is called on this thread now and then, gives an error.
    pub fn play<G: Spatial>(
        &self,
        variant: Variant,
        watch: &mut dyn FnMut() -> Result<(), Cause>,
    ) -> Result<Played, Cause> {
        let seats = |_| Ok([Seat::new(&self.minds[0], variant)?, Seat::new(&self.minds[1], variant)?]);
        let tables: Result<Vec<_>, Cause> = (0..self.threads.min(self.games)).map(seats).collect();
        let games = team::spread(&mut tables?, self.games, watch, |seats, index, signals| {
            self.play_game::<G>(variant, seats, index as u64, signals)
        })?;

        let control = self.limits.move_time.map_or(TimeControl::Unlimited, TimeControl::PerMove);
        let players = self.names.iter().map(|name| (name.clone(), control.to_string())).collect();
        let writer = PgnWriter { variant: variant.name, seed: self.seed, players, ..PgnWriter::default() };
        let (mut totals, mut pgn) = (Totals::default(), String::new());
        for game in games.iter().flatten() {
            totals.add(game);
            pgn += &writer.write::<G>(game)?;
        }
        Ok(Played { duel: totals.duel(0, 1), pgn })
    }

    /// Gives `None` if the signals have stopped it.
    fn play_game<G: Spatial>(
        &self,
        variant: Variant,
        seats: &mut [Seat<'_>; 2],
        index: u64,
        signals: &Signals,
    ) -> Result<Option<GameRecord>, Cause> {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let (number, players) = (index + 1, if index.is_multiple_of(2) { [0, 1] } else { [1, 0] });
        let seeds = engine_seeds(self.seed, number);
        Side::BOTH.into_iter().try_for_each(|side| seats[players[side]].begin_game(seeds[side]))?;

        let opening = Opening::<G>::seeded(variant, self.seed, index / 2, self.opening_plies);
        let steps = opening.moves().iter().copied().map(Step::Move);
        let mut game = Playout::<G>::after(variant, variant.start_position(), steps);
        let mut moves = MoveLog::default();
        opening.moves().iter().for_each(|played| moves.push(played, None));
        let mut adjudicator = Adjudicator::new(self.adjudication, opening.moves().len() as u32);

        while !signals.is_stopped() {
            let player = players[game.position().side_to_move()];
            let (text, thought) = seats[player].choose(&game, self.limits, signals)?;
            let legal = parse_legal(game.position(), &text);
            let legal = legal.map_err(|error| format!("{} in game {number}: {error}", self.names[player]))?;
            game.push(Step::Move(legal));
            moves.push(legal, Some(thought));
            let outcome = game.outcome().map(Verdict::from);
            if let Some(verdict) = outcome.or_else(|| adjudicator.judge(game.position(), thought)) {
                let (round, fen) = (index / 2 + 1, opening.fen().map(str::to_owned));
                return Ok(Some(GameRecord { number, round, players, started, verdict, fen, moves }));
            }
        }
        Ok(None)
    }
}

impl<'a> Seat<'a> {
    fn new(mind: &'a Mind, variant: Variant) -> Result<Self, Cause> {
        Ok(match mind {
            Mind::Engine(options) => {
                let mut engine = options.engine()?;
                if options.get("UCI_Variant").is_some() && engine.variant() != variant {
                    return Err(format!("the match is one of {}, against UCI_Variant", variant.name).into());
                }
                engine.set_option("UCI_Variant", variant.name)?;
                Self::Engine { engine, has_own_seed: options.get("Seed").is_some() }
            }
            Mind::Function(chooser) => Self::Function(chooser),
        })
    }

    fn begin_game(&mut self, entropy: u64) -> Result<(), Cause> {
        if let Self::Engine { engine, has_own_seed } = self {
            if !*has_own_seed {
                engine.set_option("Seed", &(entropy % (i32::MAX as u64 + 1)).to_string())?;
            }
            engine.new_game();
        }
        Ok(())
    }

    fn choose<G: Spatial>(
        &mut self,
        game: &Playout<G>,
        limits: Limits,
        signals: &Signals,
    ) -> Result<(String, Thought), Cause> {
        let asked = Instant::now();
        let (text, score, depth) = match self {
            Self::Engine { engine, .. } => {
                game.place(engine)?;
                let mut best = engine.search_with(limits, &[], signals, None)?.swap_remove(0);
                (best.moves.swap_remove(0), Some(best.score), best.depth)
            }
            Self::Function(chooser) => (chooser(G::erase(game.clone()))?, None, 0),
        };
        Ok((text, Thought { score, depth, time: asked.elapsed() }))
    }
}
