//! The engine as a value, for any host to embed: options, a position, and searches that return data.
//!
//! It prints nothing and never exits. Moves and positions are text in the protocol's notation, so one
//! [`Engine`] plays every variant; [`Searcher`](crate::search::Searcher) is the same with typed moves.
//!
//! ```
//! use dragonfish::engine::Engine;
//! use dragonfish::search::Limits;
//!
//! let mut engine = Engine::default();
//! engine.set_option("Hash", "64")?;
//! engine.set_position(None, ["3g13d4", "3g83a2"])?;
//! let lines = engine.search(Limits { nodes: Some(10_000), ..Limits::default() });
//! assert_eq!(lines[0].moves[0], "3d43g7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod declaration;
mod error;
mod options;
mod specialist;

use std::any::Any;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

pub use declaration::OptionDeclaration;
pub use error::{OptionError, PositionError, SearchMoveError};
pub use specialist::{Explanation, Line, Repertoire, Status};

use crate::catalogue;
use crate::dragonchess::Hybrid;
use crate::game::{Basis, Evaluator, Game, Timeline, Variant};
use crate::search::{self, Bench, Limits, Signals, parameters};
use options::{Change, Options};
use specialist::{IDLE_MEGABYTES, Manner, Offer, Specialist};

/// The engine's name and version, as `id name` gives them.
pub const NAME: &str = concat!("Dragonfish ", env!("CARGO_PKG_VERSION"));
/// The largest file that `EvalFile` reads.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A player of all the variants, with its options, its position and what it has learnt by searching.
pub struct Engine {
    options: Options,
    specialists: Vec<Box<dyn Specialist>>,
    variant: Variant,
    /// The index of the variant's specialist, which alone has the table and the threads.
    active: usize,
    megabytes: usize,
    threads: usize,
    move_overhead: Duration,
    seed: u64,
    manner: Manner,
    shows_chances: bool,
}

impl Default for Engine {
    /// An engine at the start of Dragonchess.
    fn default() -> Self {
        Self::new(catalogue::usual())
    }
}

impl Engine {
    /// An engine at the start of a variant, which is then the default of `UCI_Variant`.
    pub fn new(variant: Variant) -> Self {
        Self::with_games(Repertoire::built_in(), variant)
    }

    /// An engine with evaluators of the caller's choice. `variant` must be one of theirs.
    pub fn with_games(Repertoire(specialists): Repertoire, variant: Variant) -> Self {
        let mut engine = Self {
            options: Options::new(specialists.iter().map(|specialist| specialist.offer()), variant),
            specialists,
            variant,
            active: 0,
            megabytes: options::HASH.default as usize,
            threads: options::THREADS.default as usize,
            move_overhead: Duration::from_millis(options::MOVE_OVERHEAD.default as u64),
            seed: options::SEED.default as u64,
            manner: Manner::default(),
            shows_chances: false,
        };
        engine.take_up(variant).expect("there is memory for the default table");
        engine
    }

    /// Every option, as `uci` lists it.
    pub fn options(&self) -> impl Iterator<Item = OptionDeclaration> {
        self.options.declarations()
    }

    /// Sets an option of `protocol.md`. Case does not matter, and an error changes nothing.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        let specialist = &mut self.specialists[self.active];
        match self.options.check(name, value)? {
            Change::Hash(megabytes) => {
                specialist.resize_table(megabytes)?;
                self.megabytes = megabytes;
            }
            Change::ClearHash => specialist.clear(),
            Change::Threads(count) => {
                specialist.set_threads(count)?;
                self.threads = count;
            }
            Change::MultiPv(lines) => self.manner.lines = lines,
            Change::MoveOverhead(milliseconds) => self.move_overhead = Duration::from_millis(milliseconds),
            Change::SkillLevel(level) => self.manner.skill = level,
            Change::LimitStrength(on) => self.manner.limits_strength = on,
            Change::Elo(elo) => self.manner.elo = elo,
            Change::ShowChances(on) => self.shows_chances = on,
            Change::Seed(seed) => {
                specialist.reseed(seed);
                self.seed = seed;
            }
            Change::Variant(variant) if variant != self.variant => self.take_up(variant)?,
            Change::Weight(place, value) => self.specialists[place.game].set_weight(place.index, value),
            Change::Switch(place, on) => self.specialists[place.game].set_switch(place.index, on),
            Change::File(game, option, path) => {
                let bytes = path.as_deref().map(read_file).transpose().map_err(Into::into);
                let loaded = bytes.and_then(|bytes| self.specialists[game].load(bytes.as_deref()));
                loaded.map_err(|cause| OptionError::File {
                    option,
                    path: path.unwrap_or_default(),
                    cause,
                })?;
            }
            Change::Tunable(index, value) => parameters::set(index, value),
            Change::Variant(_) | Change::Nothing => {}
        }
        Ok(())
    }

    /// The variant that it plays.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Which evaluation the options have chosen.
    pub fn basis(&self) -> Basis {
        self.specialist().basis()
    }

    /// Which evaluation an engine would play `variant` with after these options, given by name and
    /// value. Those that it would refuse count for nothing.
    pub fn basis_under<'a>(variant: Variant, options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Basis {
        let mut evaluator = Hybrid::default();
        let offer = Offer::of::<Hybrid>();
        let table = Options::new([offer].into_iter(), variant);
        for (name, value) in options {
            match table.check(name, value) {
                Ok(Change::Weight(place, value)) => evaluator.set_weight(place.index, value),
                Ok(Change::Switch(place, on)) => evaluator.set_switch(place.index, on),
                _ => {}
            }
        }
        // Only Dragonchess has a choice.
        if offer.variants.contains(&variant) { evaluator.basis() } else { Basis::Weights }
    }

    /// The option `Move Overhead`, for the [`Clock`](search::Clock) of a search.
    pub fn move_overhead(&self) -> Duration {
        self.move_overhead
    }

    /// The option `UCI_ShowWDL`: whether a host should show the chances of each line.
    pub fn shows_chances(&self) -> bool {
        self.shows_chances
    }

    /// Forgets all earlier searches, and restarts the random numbers from `Seed`.
    pub fn new_game(&mut self) {
        let specialist = &mut self.specialists[self.active];
        specialist.clear();
        specialist.reseed(self.seed);
    }

    /// Goes to the position after `moves`, played from a FEN or else from the variant's start. An error
    /// leaves the position as it was.
    pub fn set_position<'a>(
        &mut self,
        fen: Option<&str>,
        moves: impl IntoIterator<Item = &'a str>,
    ) -> Result<(), PositionError> {
        let mut first_move = None;
        let mut moves = moves.into_iter().inspect(|&text| _ = first_move.get_or_insert(text));
        let placed =
            self.specialists[self.active].set_position(fen.unwrap_or(self.variant.start), &mut moves);
        placed.map_err(|error| match self.other_game_of(fen, first_move) {
            Some(variant) => PositionError::OtherGame { cause: error.into(), variant: variant.name },
            None => error,
        })
    }

    /// As [`Engine::set_position`], for a host that has the game already.
    pub fn set_game<G: Game>(&mut self, game: &Timeline<G>) -> Result<(), PositionError> {
        let is_taken = self.specialists[self.active].set_game(game as &dyn Any);
        is_taken.then_some(()).ok_or(PositionError::Rules(self.variant.name))
    }

    /// Whose turn it is, and whether the game goes on.
    pub fn status(&self) -> Status {
        self.specialist().status()
    }

    /// The position as a FEN.
    pub fn fen(&self) -> String {
        self.specialist().fen()
    }

    /// The position, drawn for a terminal.
    pub fn diagram(&self) -> String {
        self.specialist().diagram()
    }

    /// Searches to the limits. Gives the best `MultiPV` lines, the first of which begins with the move
    /// to play; in a finished game there are none.
    pub fn search(&mut self, limits: Limits) -> Vec<Line> {
        self.search_with(limits, &[], &Signals::new(false), None).expect("no move was named")
    }

    /// As [`Engine::search`], but among the moves named, if any are, and until `signals` stop it.
    /// `listener` gets the best lines after each iteration, and last those that are returned.
    pub fn search_with(
        &mut self,
        limits: Limits,
        among: &[&str],
        signals: &Signals,
        listener: Option<&mut dyn FnMut(Line)>,
    ) -> Result<Vec<Line>, SearchMoveError> {
        self.specialists[self.active].search(limits, among, self.manner, signals, listener)
    }

    /// Counts the move sequences of `depth` plies, and tells `listener` how many begin with each move.
    /// Gives `None` if it was stopped.
    pub fn perft(&self, depth: u32, signals: &Signals, mut listener: impl FnMut(String, u64)) -> Option<u64> {
        self.specialist().perft(depth, signals, &mut listener)
    }

    /// The static evaluation of the position, in its own centipawns for the side to move.
    pub fn evaluate(&self) -> i32 {
        self.specialist().evaluate()
    }

    /// The static evaluation of the position, term by term.
    pub fn explain(&self) -> Explanation {
        self.specialist().explain()
    }

    /// Searches the game's benchmark positions with default options, to the usual depth or another.
    pub fn bench(&self, depth: Option<u32>) -> Bench {
        self.specialist().bench(depth.unwrap_or(search::BENCH_DEPTH))
    }

    fn specialist(&self) -> &dyn Specialist {
        &*self.specialists[self.active]
    }

    /// The usual variant of another game, if a position that was refused begins like one of its.
    fn other_game_of(&self, fen: Option<&str>, first_move: Option<&str>) -> Option<Variant> {
        let others = self.specialists.iter().enumerate().filter(|&(index, _)| index != self.active);
        others.map(|(_, other)| (other, other.offer().variants[0])).find_map(|(other, usual)| {
            other.accepts(fen.unwrap_or(usual.start), first_move.filter(|_| fen.is_none())).then_some(usual)
        })
    }

    /// Goes to the start of a variant, and hands the table and the threads to its specialist.
    fn take_up(&mut self, variant: Variant) -> Result<(), OptionError> {
        let plays_it = self.specialists.iter().position(|other| other.offer().variants.contains(&variant));
        let next = plays_it.expect("every variant has a specialist");
        self.specialists[next].set_threads(self.threads)?;
        self.specialists[next].resize_table(self.megabytes)?;
        if next != self.active {
            self.specialists[self.active].resize_table(IDLE_MEGABYTES)?;
            self.specialists[self.active].set_threads(1)?;
        }
        self.specialists[next].reseed(self.seed);
        self.specialists[next].begin(variant);
        (self.variant, self.active) = (variant, next);
        Ok(())
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("this is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
