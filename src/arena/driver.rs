//! A whole match: checks, resuming, the games, and their records.

use std::env::consts::EXE_SUFFIX;
use std::io;
use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

use super::commentary::Commentary;
use super::config::Config;
use super::journal::Journal;
use super::openings::{BookError, Openings};
use super::player::Player;
use super::pool::Venue;
use super::referee::{Aborted, Fixture};
use super::schedule::Schedule;
use super::workers::Workers;
use crate::arena::pgn_file::{PgnFile, PgnFileError};
use crate::game::{Tactics, Variant};
use crate::host::interrupt::Interrupt;
use crate::host::{self, console::Console};
use crate::record::GameRecord;
use crate::record::journal::{Header, JournalError};
use crate::record::pgn::write::PgnWriter;
use crate::report::Totals;
use crate::seed::Shard;

/// The most characters of a name that an engine gives itself.
const MAX_NAME: usize = 64;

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
    let players = audition(&config.players, &venue)?;
    let shard = config.plan.shard;
    let header = Header {
        seed,
        players: players.iter().map(|player| player.name.clone()).collect(),
        programs: players.iter().map(|player| player.launch.checksum()).collect(),
        shard: (shard != Shard::WHOLE).then_some([shard.index + 1, shard.count]),
        sprt: config.sprt,
        configuration: config.identity(variant.name, openings.identity()),
    };
    let ledger = Ledger::open::<G>(config, variant, &header)?;
    let commentary =
        Commentary { console: &console, header: &header, total_games: config.plan.total_games() };
    let mut driver = Driver { config, seed, players, openings, ledger, commentary };

    let (done, games) = (driver.ledger.totals.games(), driver.ledger.schedule.shard_games());
    console.print(format_args!("Seed: {seed}"))?;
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
    let summary = if totals.games() > 0 { driver.commentary.summary(&totals) } else { Ok(()) };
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

/// Sets up each engine once, so that a mistake shows before game 1, and gives each a name of its own.
pub fn audition(players: &[Player], venue: &Venue) -> Result<Vec<Arc<Player>>, Aborted> {
    let mut named: Vec<Arc<Player>> = Vec::new();
    for player in players {
        let mut player = player.clone();
        let unnamed = player.name.is_empty();
        if unnamed {
            let file = player.launch.program.file_name().unwrap_or_default().to_string_lossy();
            player.name = file.strip_suffix(EXE_SUFFIX).unwrap_or(&file).to_owned();
        }
        let engine =
            venue.start(&Arc::new(player.clone())).map_err(|error| Aborted::starting(&player, error))?;
        if let Some(name) = engine.client.name().filter(|name| unnamed && !name.is_empty()) {
            player.name = name.replace(char::is_control, " ").chars().take(MAX_NAME).collect();
        }
        engine.client.quit();
        let wanted = player.name.clone();
        for count in 2.. {
            if named.iter().all(|other| other.name != player.name) {
                break;
            }
            player.name = format!("{wanted}-{count}");
        }
        named.push(Arc::new(player));
    }
    Ok(named)
}

/// All that remembers finished games.
struct Ledger {
    journal: Option<Journal>,
    pgn: Option<PgnFile>,
    totals: Totals,
    schedule: Schedule,
}

impl Ledger {
    fn open<G: Tactics>(config: &Config, variant: Variant, header: &Header) -> Result<Self, MatchError> {
        let (output, schedule) = (&config.output, Schedule::new(config.plan, header.seed));
        let mut ledger = Self { journal: None, pgn: None, totals: Totals::default(), schedule };
        if let Some(path) = &output.journal {
            ledger.journal = Some(Journal::open(path, header, |game| ledger.count(&game))?);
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
}

impl<G: Tactics> Driver<'_, G> {
    fn play(&mut self, venue: &Arc<Venue>, concurrency: usize) -> Result<(), MatchError> {
        let mut workers = Workers::new(Arc::clone(venue), concurrency);
        let mut aborted = None;
        while !self.is_decided() {
            if aborted.is_none() {
                self.fill(&mut workers)?;
            }
            match workers.next_finished() {
                None => break,
                Some(Ok(game)) => {
                    self.finish(&game)?;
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
            && let Some(pairing) = self.ledger.schedule.next_pairing()
        {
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
        self.ledger.save::<G>(game)?;
        let totals = &self.ledger.totals;
        self.commentary.finished(game, totals)?;
        let is_due = totals.games().checked_rem(self.config.output.rating_interval) == Some(0);
        if is_due && totals.games() < self.commentary.total_games && !self.is_decided() {
            self.commentary.ratings(totals)?;
        }
        Ok(())
    }
}
