//! A whole match: checks, resuming, the games, and their records.

use std::io;
use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

use super::audition::Cast;
use super::commentary::Commentary;
use super::config::Config;
use super::epd_file::EpdFile;
use super::journal::Journal;
use super::openings::{BookError, Openings};
use super::pgn_file::{PgnFile, PgnFileError};
use super::player::Player;
use super::pool::Venue;
use super::referee::{Aborted, Fixture};
use super::schedule::Schedule;
use super::workers::Workers;
use crate::game::{Tactics, Variant};
use crate::host::interrupt::Interrupt;
use crate::host::output::OutputError;
use crate::host::{self, console::Console};
use crate::record::journal::{Header, JournalError, Upgrade};
use crate::record::pgn::write::PgnWriter;
use crate::record::{Ending, GameRecord};
use crate::report::Totals;
use crate::seed::Shard;

/// A sequential test ends without a verdict after so many duplicate games in a row.
const MAX_DUPLICATES: u64 = 100;

/// Why a match did not reach its end. The games finished until then are saved.
#[derive(Debug, Error)]
pub enum MatchError {
    /// It was interrupted, or an engine could not be set up.
    #[error(transparent)]
    Aborted(#[from] Aborted),
    /// The opening book is faulty.
    #[error(transparent)]
    Book(#[from] BookError),
    /// The journal cannot be resumed or written.
    #[error(transparent)]
    Journal(#[from] JournalError),
    /// The PGN file cannot be written.
    #[error(transparent)]
    Pgn(#[from] PgnFileError),
    /// Another output cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// The journal holds games of this round, which is beyond the last that was asked for.
    #[error("the journal has reached round {0}; ask for at least as many rounds")]
    Shortened(u64),
    /// An engine failed in the game with this number, and the match was not to go on then.
    #[error("an engine disconnected or stalled in game {0}; with -recover the match would go on")]
    Unrecovered(u64),
    /// The system refused something else, such as printing.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Plays a match in one of `G`'s variants, or the rest of the one in its journal.
pub fn run<G: Tactics>(
    config: &Config,
    variant: Variant,
    interrupt: Interrupt,
) -> Result<Totals, MatchError> {
    let console = Console::default();
    let trace = config.output.debug.as_ref().map(|log| log.trace(&console)).transpose()?;
    let venue = Arc::new(Venue::new(variant, interrupt, trace));
    let seed = choose_seed(config.seed, config.output.journal.as_deref())?;
    let openings = Openings::<G>::new(config.openings.clone(), variant, seed)?;
    let shard = config.plan.shard;
    let cast = Cast::audition(&config.players, &venue, shard != Shard::WHOLE)?;
    let header = Header {
        seed,
        shard: (shard != Shard::WHOLE).then_some([shard.index + 1, shard.count]),
        sprt: config.sprt,
        configuration: config.identity(variant.name, openings.identity()),
        ..cast.header()
    };
    let ledger = Ledger::open::<G>(config, variant, &header)?;
    let commentary =
        Commentary { console: &console, header: &header, config, total_games: config.plan.total_games() };
    let mut driver =
        Driver { config, seed, players: cast.players, openings, ledger, commentary, duplicates: 0 };

    let (done, games) = (driver.ledger.totals.games(), driver.ledger.schedule.shard_games());
    console.print(format_args!("Seed: {seed}"))?;
    cast.evaluations.iter().try_for_each(|line| console.print(line))?;
    upgrades(config.output.journal.as_deref())?.iter().try_for_each(|upgrade| console.print(upgrade))?;
    if done > 0 {
        console.print(format_args!("Resuming after {done} of {games} games"))?;
        driver.commentary.score(&driver.ledger.totals)?;
    }
    match config.sprt {
        Some(_) => console.show_test_progress(done),
        None => console.show_progress(done, games),
    }
    let played = driver.play(&venue, config.concurrency.min(games.saturating_sub(done) as usize));
    console.hide_progress();
    let totals = driver.ledger.totals;
    // The last games of an engine that failed say nothing about its strength.
    let is_sound = matches!(played, Ok(()) | Err(MatchError::Aborted(Aborted::Interrupted)));
    let summary = if is_sound && totals.games() > 0 { driver.commentary.summary(&totals) } else { Ok(()) };
    played?;
    summary?;
    console.print("Finished match")?;
    Ok(totals)
}

/// The seed that was given, or else the journal's, or else a fresh one.
pub fn choose_seed(given: Option<u64>, journal: Option<&Path>) -> Result<u64, MatchError> {
    let stored = journal.map(Header::stored).transpose()?.flatten();
    match given.or(stored.map(|header| header.seed)) {
        Some(seed) => Ok(seed),
        None => Ok(host::fresh_seed()?),
    }
}

/// The changes of players that a journal has been allowed.
pub fn upgrades(journal: Option<&Path>) -> Result<Vec<Upgrade>, MatchError> {
    Ok(journal.map(Header::stored).transpose()?.flatten().map(|header| header.upgrades).unwrap_or_default())
}

/// All that remembers finished games.
struct Ledger {
    journal: Option<Journal>,
    pgn: Option<PgnFile>,
    epd: Option<EpdFile>,
    totals: Totals,
    schedule: Schedule,
}

impl Ledger {
    fn open<G: Tactics>(config: &Config, variant: Variant, header: &Header) -> Result<Self, MatchError> {
        let (output, schedule) = (&config.output, Schedule::new(config.plan, header.seed));
        let mut ledger = Self { journal: None, pgn: None, epd: None, totals: Totals::default(), schedule };
        if let Some(path) = &output.journal {
            if config.upgrade {
                Journal::upgrade(path, header)?;
            }
            let mut last_round = 0;
            ledger.journal = Some(Journal::open(path, header, |game| {
                last_round = last_round.max(game.round);
                ledger.count(&game);
            })?);
            if last_round > config.plan.rounds {
                return Err(MatchError::Shortened(last_round));
            }
        }
        if let Some((path, append)) = &output.epd {
            ledger.epd = Some(EpdFile::open(path, *append || ledger.totals.games() > 0)?);
        }
        if let Some(pgn) = &output.pgn {
            let controls = config.players.iter().map(|player| player.limits.control.to_string());
            let writer = PgnWriter {
                variant: variant.name,
                event: output.event.clone(),
                site: output.site.clone(),
                seed: header.seed,
                players: header.players.iter().cloned().zip(controls).collect(),
                minimal: pgn.minimal,
            };
            let file = ledger.pgn.insert(PgnFile::open(&pgn.path, pgn.append, writer)?);
            if let Some(journal) = output.journal.as_ref().filter(|_| ledger.totals.games() > 0) {
                file.catch_up::<G>(journal)?;
            }
        }
        Ok(ledger)
    }

    /// The journal comes first, because the PGN file can be restored from it.
    fn save<G: Tactics>(&mut self, game: &GameRecord) -> Result<(), MatchError> {
        self.journal.iter_mut().try_for_each(|journal| journal.append(game))?;
        self.pgn.iter_mut().try_for_each(|pgn| pgn.append::<G>(game))?;
        self.epd.iter_mut().try_for_each(|epd| epd.append::<G>(game))?;
        self.count(game);
        Ok(())
    }

    fn count(&mut self, game: &GameRecord) {
        self.totals.add(game);
        self.schedule.record(game.number, game.verdict.result);
    }
}

struct Driver<'a, G: Tactics> {
    config: &'a Config,
    seed: u64,
    players: Vec<Arc<Player>>,
    openings: Openings<G>,
    ledger: Ledger,
    commentary: Commentary<'a>,
    /// How many of the latest games in a row have repeated an earlier one.
    duplicates: u64,
}

impl<G: Tactics> Driver<'_, G> {
    fn play(&mut self, venue: &Arc<Venue>, concurrency: usize) -> Result<(), MatchError> {
        let mut workers = Workers::pinned(Arc::clone(venue), concurrency, &self.config.processors);
        let mut aborted = None;
        while !self.is_decided() {
            if self.config.sprt.is_some() && self.duplicates == MAX_DUPLICATES {
                return Ok(self.commentary.console.print(format_args!(
                    "The test ends undecided: the last {MAX_DUPLICATES} games repeated earlier ones, so it needs \
                     more openings"
                ))?);
            }
            if aborted.is_none() {
                self.fill(&mut workers)?;
            }
            match workers.next_finished() {
                None => break,
                Some(Ok(game)) => {
                    self.finish(&game)?;
                    if !self.config.recovers
                        && matches!(game.verdict.ending, Ending::Disconnect | Ending::Stall)
                    {
                        return Err(MatchError::Unrecovered(game.number));
                    }
                    venue.interrupt().sleep(self.config.wait);
                }
                // The other games are stopped, but any that has just finished is still saved.
                Some(Err(cause)) => {
                    venue.interrupt().trigger();
                    aborted.get_or_insert(cause);
                }
            }
        }
        aborted.map_or(Ok(()), |cause| Err(cause.into()))
    }

    fn is_decided(&self) -> bool {
        self.config.sprt.is_some_and(|sprt| sprt.verdict(self.ledger.totals.duel(0, 1).sample()).is_some())
    }

    fn fill(&mut self, workers: &mut Workers<G>) -> io::Result<()> {
        while workers.has_room()
            && let Some(mut pairing) = self.ledger.schedule.next_pairing()
        {
            if self.config.reversed {
                pairing.players.reverse();
            }
            self.commentary.started(&pairing)?;
            workers.start(Fixture {
                pairing,
                players: pairing.players.map(|player| Arc::clone(&self.players[player])),
                opening: self.openings.get(pairing.opening),
                adjudication: self.config.adjudication,
                seed: self.seed,
            });
        }
        Ok(())
    }

    fn finish(&mut self, game: &GameRecord) -> Result<(), MatchError> {
        let duplicates = self.ledger.totals.duplicates();
        self.ledger.save::<G>(game)?;
        let totals = &self.ledger.totals;
        self.duplicates = if totals.duplicates() > duplicates { self.duplicates + 1 } else { 0 };
        self.commentary.finished(game, totals)?;
        let is_due = totals.games().checked_rem(self.config.output.rating_interval) == Some(0);
        if is_due && totals.games() < self.commentary.total_games && !self.is_decided() {
            self.commentary.ratings(totals)?;
        }
        Ok(())
    }
}
