//! Many games that take one step together, for reinforcement learning.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use thiserror::Error;

use super::crew::Crew;
use super::encoding::{Spatial, observe};
use super::playout::Playout;
use crate::game::{Outcome, Timeline, Variant};
use crate::record::Step;

/// A thread is used only for so many games, since sharing fewer costs more than it saves.
const GAMES_PER_THREAD: usize = 16;
/// The games that a thread takes at a time.
const SHARE: usize = 4;

/// How the games of a [`Vector`] are played.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// How many run at once.
    pub games: usize,
    /// The seed of all that is random. No result depends on `threads`.
    pub seed: u64,
    /// The random moves that begin each game.
    pub opening_plies: usize,
    /// The length, with the opening, at which a game is cut off.
    pub max_plies: usize,
    /// The most threads to use.
    pub threads: usize,
}

/// Why no game has moved.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum VectorError {
    #[error("the game is over in the start position")]
    Finished,
    #[error("there are {games} games, but {actions} actions")]
    Count { games: usize, actions: usize },
    #[error("action {action} is not legal in game {game}")]
    Illegal { game: usize, action: i64 },
}

/// How the latest step ended a game, which has then begun again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The side that moved has won.
    Won,
    /// The rules call a draw.
    Drawn,
    /// It reached [`Config::max_plies`].
    Truncated,
}

/// Takes an observation for the side to move and a mask of legal actions from each game, in order.
pub struct Frame<'a> {
    /// [`Encoding::observation_size`](super::encoding::Encoding::observation_size) bytes a game.
    pub observations: &'a mut [u8],
    /// A byte for each action of each game: 1 if it is legal.
    pub masks: &'a mut [u8],
}

/// Games that never end: one that is over begins again.
pub struct Vector<G: Spatial> {
    config: Config,
    variant: Variant,
    start: G,
    games: Vec<Slot<G>>,
    crew: Crew,
}

/// One of the games.
pub struct Slot<G: Spatial> {
    timeline: Timeline<G>,
    played: Vec<G::Move>,
    legal: Vec<G::Move>,
    /// The action of each legal move.
    actions: Vec<u16>,
    /// The place among these of the move that the next step plays.
    chosen: usize,
    end: Option<End>,
    random: ChaCha8Rng,
}

impl<G: Spatial> Vector<G> {
    /// Begins the games, each from the position at which `template` stands.
    pub fn new(template: &Playout<G>, config: Config) -> Result<Self, VectorError> {
        let start = template.position().clone();
        if Timeline::new(start.clone()).outcome().is_some() {
            return Err(VectorError::Finished);
        }
        let new = |index| Slot::new(&start, config.opening_plies, config.seed, index);
        let games = (0..config.games).map(new).collect();
        let crew = Crew::new(config.threads.min(config.games / GAMES_PER_THREAD).saturating_sub(1));
        Ok(Self { config, variant: template.variant(), start, games, crew })
    }

    /// Begins every game again. With a seed, all goes on as after the first reset of a new vector with that seed.
    pub fn reset(&mut self, seed: Option<u64>, frame: Frame<'_>) {
        if let Some(seed) = seed {
            let new = |index| Slot::new(&self.start, self.config.opening_plies, seed, index);
            self.games = (0..self.config.games).map(new).collect();
        }
        self.sweep(frame, |game, start, config| {
            game.restart(start, config.opening_plies);
            game.end = None;
        });
    }

    /// Plays one action in each game. An error changes nothing.
    pub fn step(&mut self, actions: &[i64], frame: Frame<'_>) -> Result<(), VectorError> {
        if actions.len() != self.games.len() {
            return Err(VectorError::Count { games: self.games.len(), actions: actions.len() });
        }
        // On the threads too, since each has its games in its own core's cache.
        let first_illegal = AtomicUsize::new(usize::MAX);
        self.crew.share(self.games.chunks_mut(GAMES_PER_THREAD).enumerate(), |(share, games)| {
            for (index, game) in (share * GAMES_PER_THREAD..).zip(games) {
                match u16::try_from(actions[index]).ok().and_then(|action| place_of(action, &game.actions)) {
                    Some(place) => game.chosen = place,
                    None => _ = first_illegal.fetch_min(index, Relaxed),
                }
            }
        });
        let game = first_illegal.into_inner();
        if let Some(&action) = actions.get(game) {
            return Err(VectorError::Illegal { game, action });
        }
        self.sweep(frame, Slot::advance);
        Ok(())
    }

    /// A legal action for each game, drawn evenly.
    pub fn sample(&mut self) -> Vec<i64> {
        let draw = |game: &mut Slot<G>| *game.actions.choose(&mut game.random).expect("the game goes on");
        self.games.iter_mut().map(draw).map(i64::from).collect()
    }

    /// The games, in order.
    pub fn games(&self) -> &[Slot<G>] {
        &self.games
    }

    /// One of the games, with its moves.
    pub fn playout(&self, index: usize) -> Playout<G> {
        let steps = self.games[index].played.iter().copied().map(Step::Move);
        Playout::after(self.variant, self.start.clone(), steps)
    }

    /// Changes each game and shows it in the frame.
    fn sweep(&mut self, frame: Frame<'_>, change: impl Fn(&mut Slot<G>, &G, &Config) + Sync) {
        let Self { config, start, games, crew, .. } = self;
        let (observation_size, mask_size) = (G::encoding().observation_size(), G::encoding().actions.len());
        let shares = (games.chunks_mut(SHARE))
            .zip(frame.observations.chunks_mut(SHARE * observation_size))
            .zip(frame.masks.chunks_mut(SHARE * mask_size));
        crew.share(shares, |((games, observations), masks)| {
            let rows = observations.chunks_exact_mut(observation_size).zip(masks.chunks_exact_mut(mask_size));
            for (game, (observation, mask)) in games.iter_mut().zip(rows) {
                change(game, start, config);
                observe(&game.timeline, game.position().side_to_move(), observation);
                mask.fill(0);
                game.actions.iter().for_each(|&action| mask[usize::from(action)] = 1);
            }
        });
    }
}

/// As `position`, but in blocks that the compiler turns into vector instructions.
fn place_of(action: u16, actions: &[u16]) -> Option<usize> {
    const BLOCK: usize = 32;
    let skipped = BLOCK * actions.chunks(BLOCK).position(|block| block.contains(&action))?;
    Some(skipped + actions[skipped..].iter().position(|&other| other == action)?)
}

impl<G: Spatial> Slot<G> {
    fn new(start: &G, opening_plies: usize, seed: u64, index: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(index as u64);
        let mut game = Self {
            timeline: Timeline::new(start.clone()),
            played: Vec::new(),
            legal: Vec::new(),
            actions: Vec::new(),
            chosen: 0,
            end: None,
            random,
        };
        game.restart(start, opening_plies);
        game
    }

    /// The position, in which the game goes on.
    pub fn position(&self) -> &G {
        self.timeline.position()
    }

    /// How the latest step ended the game before this one, if it did.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// An opening stops short of a move that would end the game.
    fn restart(&mut self, start: &G, opening_plies: usize) {
        self.timeline = Timeline::new(start.clone());
        self.played.clear();
        self.list_moves();
        for _ in 0..opening_plies {
            let chosen = *self.legal.choose(&mut self.random).expect("the game goes on");
            let mut after = self.timeline.clone();
            after.play(chosen);
            if after.outcome().is_some() {
                break;
            }
            self.timeline = after;
            self.played.push(chosen);
            self.list_moves();
        }
    }

    fn advance(&mut self, start: &G, config: &Config) {
        let chosen = self.legal[self.chosen];
        self.timeline.play(chosen);
        self.played.push(chosen);
        self.list_moves();
        self.end = match self.timeline.outcome_given(self.legal.len()) {
            Some(Outcome::Checkmate { .. }) => Some(End::Won),
            Some(Outcome::Draw(_)) => Some(End::Drawn),
            None => (self.played.len() >= config.max_plies).then_some(End::Truncated),
        };
        if self.end.is_some() {
            self.restart(start, config.opening_plies);
        }
    }

    fn list_moves(&mut self) {
        let (position, encoding) = (self.timeline.position(), G::encoding());
        let mover = position.side_to_move();
        self.legal.clear();
        position.list_moves(&mut self.legal);
        self.actions.clear();
        self.actions
            .extend(self.legal.iter().map(|&legal| encoding.action_of::<G>(G::stroke(legal, mover)) as u16));
    }
}
