//! A game with all its moves, which can be taken back.

use std::sync::{Arc, OnceLock};

use super::{Cause, Either};
use crate::catalogue::{self, Rules};
use crate::engine::Engine;
use crate::game::{Game, Outcome, Timeline, Variant};
use crate::record::{Step, find_move};
use crate::{chaos, dragonchess, either};

/// Plies between two stored positions. Taking a move back replays fewer than this.
const CHECKPOINT_PLIES: usize = 8;
/// A game that goes on this far past the ply clock's draw forgets its repetitions, or else each
/// checkpoint would be larger than the last.
const MAX_EARLIER_KEYS: usize = 1000;
/// The protocol's text for a turn that is passed.
pub const NULL_MOVE: &str = "0000";

/// A game from its start to its current position.
#[derive(Clone, Debug)]
pub struct Playout<G: Game> {
    variant: Variant,
    steps: Vec<Step<G::Move>>,
    /// The game after 0, [`CHECKPOINT_PLIES`], … steps. Copies share them.
    checkpoints: Vec<Arc<Timeline<G>>>,
    timeline: Timeline<G>,
    /// A loop asks whether the game is over and then for its moves, and both need this.
    move_count: OnceLock<usize>,
}

impl<G: Game> Playout<G> {
    /// A game without moves.
    pub fn new(variant: Variant, start: G) -> Self {
        Self::from_timeline(variant, Timeline::new(start))
    }

    fn from_timeline(variant: Variant, timeline: Timeline<G>) -> Self {
        let checkpoints = vec![Arc::new(timeline.clone())];
        Self { variant, steps: Vec::new(), checkpoints, timeline, move_count: OnceLock::new() }
    }

    /// A copy that has no moves to take back, but still knows its repetitions. Its cost does not grow with the game.
    pub fn present(&self) -> Self {
        Self::from_timeline(self.variant, self.timeline.clone())
    }

    /// The game after these steps, each of which must be possible.
    pub fn after(variant: Variant, start: G, steps: impl IntoIterator<Item = Step<G::Move>>) -> Self {
        let mut playout = Self::new(variant, start);
        steps.into_iter().for_each(|step| playout.push(step));
        playout
    }

    /// The variant that is played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        self.checkpoints[0].position()
    }

    /// The current position.
    pub fn position(&self) -> &G {
        self.timeline.position()
    }

    /// The current position with the past that the draw rules need.
    pub fn timeline(&self) -> &Timeline<G> {
        &self.timeline
    }

    /// The number of legal moves.
    pub fn count_moves(&self) -> usize {
        *self.move_count.get_or_init(|| self.position().count_moves())
    }

    /// How the game has ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.timeline.outcome_given(self.count_moves())
    }

    /// All that was played.
    pub fn steps(&self) -> &[Step<G::Move>] {
        &self.steps
    }

    /// The step that `text` names: a legal move in any notation, or a null move out of check.
    pub fn parse(&self, text: &str) -> Result<Step<G::Move>, Cause> {
        match text.trim_ascii() {
            NULL_MOVE | "--" if self.position().in_check() => Err("a side in check cannot pass".into()),
            NULL_MOVE | "--" => Ok(Step::Pass),
            text => Ok(Step::Move(parse_legal(self.position(), text)?)),
        }
    }

    /// Plays a step that is possible here, even past a draw.
    pub fn push(&mut self, step: Step<G::Move>) {
        advance(&mut self.timeline, step);
        self.steps.push(step);
        self.move_count.take();
        if self.steps.len().is_multiple_of(CHECKPOINT_PLIES) {
            if self.timeline.earlier_keys().len() > MAX_EARLIER_KEYS {
                self.timeline = Timeline::new(self.position().clone());
            }
            self.checkpoints.push(Arc::new(self.timeline.clone()));
        }
    }

    /// Takes back the latest step, if there is one.
    pub fn pop(&mut self) -> Option<Step<G::Move>> {
        let step = self.steps.pop()?;
        self.move_count.take();
        let latest = self.steps.len() / CHECKPOINT_PLIES;
        self.checkpoints.truncate(latest + 1);
        self.timeline.clone_from(&self.checkpoints[latest]);
        self.steps[latest * CHECKPOINT_PLIES..].iter().for_each(|&step| advance(&mut self.timeline, step));
        Some(step)
    }

    /// Sets an engine to this variant and position.
    pub fn place(&self, engine: &mut Engine) -> Result<(), Cause> {
        if engine.variant() != self.variant {
            engine.set_option("UCI_Variant", self.variant.name)?;
        }
        Ok(engine.set_game(&self.timeline)?)
    }
}

/// The legal move that `text` names in any notation. The two usual ones are read the fastest.
pub fn parse_legal<G: Game>(position: &G, text: &str) -> Result<G::Move, Cause> {
    Ok(position.parse_move(text).or_else(|_| find_move(position, text))?)
}

fn advance<G: Game>(timeline: &mut Timeline<G>, step: Step<G::Move>) {
    match step {
        Step::Move(legal) => timeline.play(legal),
        Step::Pass => _ = timeline.pass(),
    }
}

/// How often the current position has stood before.
pub fn repetitions<G: Game>(timeline: &Timeline<G>) -> usize {
    timeline.earlier_keys().iter().filter(|&&key| key == timeline.position().key()).count()
}

/// A game of any variant.
pub type AnyPlayout = Either<Playout<dragonchess::Position>, Playout<chaos::Position>>;

impl AnyPlayout {
    /// A game of the named variant, or else of the usual one, from a FEN or else from its start.
    pub fn open(variant: Option<&str>, fen: Option<&str>) -> Result<Self, Cause> {
        fn read<G: Game>(variant: Variant, fen: Option<&str>) -> Result<Playout<G>, Cause> {
            let start = G::from_fen(fen.unwrap_or(variant.start));
            let start =
                start.map_err(|error| format!("bad FEN for the variant {}: {error}", variant.name))?;
            Ok(Playout::new(variant, start))
        }
        // The first line of a file that Python reads as UTF-8 keeps its byte order mark.
        let fen = fen.map(|fen| fen.trim_start_matches('\u{feff}'));
        Ok(match catalogue::find(variant)? {
            (Rules::Dragonchess, variant) => Self::Dragonchess(read(variant, fen)?),
            (Rules::Chaos, variant) => Self::Chaos(read(variant, fen)?),
        })
    }

    /// Plays the step that `text` names. An error changes nothing.
    pub fn push_text(&mut self, text: &str) -> Result<(), Cause> {
        either!(self, game => game.parse(text).map(|step| game.push(step)))
    }
}
