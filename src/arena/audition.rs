//! Meeting the players before game 1: whether they start, what they are called, and who they are.

use std::env::consts::EXE_SUFFIX;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::aborted::Aborted;
use super::player::Player;
use super::pool::{Engine, Venue};
use super::seals::Stamp;
use crate::catalogue;
use crate::engine::{self, NAME};
use crate::game::{Basis, Variant};
use crate::host::client::Answer;
use crate::protocol::{Command, Go, MoveList, OptionDeclaration, Setting};
use crate::record::journal::{Build, Header};

/// The most characters of a name that an engine gives itself.
const MAX_NAME: usize = 64;
/// The plies of the game that shows how a build plays, and the nodes for each if the player has a clock.
const SAMPLE: (usize, u64) = (16, 10_000);
/// The longest wait for the move that shows which game an engine plays.
const PATIENCE: Duration = Duration::from_secs(5);

/// The players of a match, each of which has been started once.
#[derive(Default)]
pub struct Cast {
    /// The players, each under a name of its own.
    pub players: Vec<Arc<Player>>,
    /// A line for each Dragonfish among them, which says what evaluation its settings choose.
    pub evaluations: Vec<String>,
    programs: Vec<Option<u32>>,
    builds: Vec<Build>,
}

impl Cast {
    /// Sets up each engine, so that a mistake shows at once, and seals its files for the time of the match.
    ///
    /// In a shard, each also plays a sample by which its build can be compared with other machines'.
    pub fn audition(players: &[Player], venue: &Venue, is_shard: bool) -> Result<Self, Aborted> {
        let mut cast = Self::default();
        players.iter().try_for_each(|player| cast.add(player.clone(), venue, is_shard))?;
        Ok(cast)
    }

    /// A journal's header that holds who they are, and nothing else yet.
    pub fn header(&self) -> Header {
        let players = self.players.iter().map(|player| player.name.clone()).collect();
        Header { players, programs: self.programs.clone(), builds: self.builds.clone(), ..Header::default() }
    }

    fn add(&mut self, mut player: Player, venue: &Venue, is_shard: bool) -> Result<(), Aborted> {
        let unnamed = player.name.is_empty();
        if unnamed {
            let file = player.launch.program.file_name().unwrap_or_default().to_string_lossy();
            player.name = file.strip_suffix(EXE_SUFFIX).unwrap_or(&file).to_owned();
        }
        self.programs.push(player.launch.file().and_then(|program| venue.seals.seal(&program)));
        let mut files: Vec<_> =
            player.mentions().filter_map(|file| Some((Stamp::of(&file.path)?, file))).collect();

        let mut engine =
            venue.start(&Arc::new(player.clone())).map_err(|error| Aborted::starting(&player, error))?;
        let is_text = |option| matches!(engine.client.option(option), Some(OptionDeclaration::String { .. }));
        files.retain(|(_, file)| file.option.is_none_or(is_text));
        let own_name = engine.client.name().unwrap_or_default().to_owned();
        let play = if is_shard { sample(&mut engine) } else { None };
        engine.client.quit();

        // A file that has just changed is one that the engine writes.
        files.retain(|(stamp, file)| Stamp::of(&file.path) == Some(*stamp));
        let sealed =
            files.iter().filter_map(|(_, file)| Some((file.text.into(), venue.seals.seal(&file.path)?)));
        self.builds.push(Build { files: sealed.collect(), play });

        if unnamed && !own_name.is_empty() {
            player.name = own_name.replace(char::is_control, " ").chars().take(MAX_NAME).collect();
        }
        player.name = self.free_name(&player.name);
        // Only the usual game has a network, and so a choice.
        let has_choice = own_name == NAME && venue.variant == catalogue::usual();
        self.evaluations.extend(has_choice.then(|| evaluation(&player, venue.variant)));
        self.players.push(Arc::new(player));
        Ok(())
    }

    fn free_name(&self, wanted: &str) -> String {
        let numbered = (2..).map(|count| format!("{wanted}-{count}"));
        let is_free = |name: &String| self.players.iter().all(|other| other.name != *name);
        [wanted.to_owned()].into_iter().chain(numbered).find(is_free).expect("the numbers have no end")
    }
}

/// What a Dragonfish plays with.
fn evaluation(player: &Player, variant: Variant) -> String {
    let chosen = match (player.basis(variant), player.value_of("EvalFile")) {
        _ if player.moves_at_random() => "none, as it moves at random".to_owned(),
        (Basis::Network, Some(file)) if !matches!(file, "" | "<empty>") => format!("the network in {file}"),
        (basis, _) => basis.to_string(),
    };
    format!("Evaluation of {}: {chosen}", player.name)
}

/// A checksum of an engine's name, and of its answers in a short game against itself that no clock affects.
fn sample(engine: &mut Engine) -> Option<u32> {
    let limits = engine.player.limits;
    let nodes = limits.nodes.or(limits.depth.is_none().then_some(SAMPLE.1));
    if engine.client.option("Threads").is_some() {
        engine.client.queue(Setting::option("Threads", 1));
    }
    engine.new_game(1).ok()?;
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(engine.client.name().unwrap_or_default().as_bytes());
    let mut moves = MoveList::default();
    for _ in 0..SAMPLE.0 {
        let go = Go { nodes, depth: limits.depth, ..Go::default() };
        let Answer { best, info, .. } = ask(engine, moves.clone(), go, limits.answer_timeout())?;
        let Some(best) = best else { break };
        let score = info.score.map(|score| score.to_string()).unwrap_or_default();
        hasher.update(format!("{best} {score} {} {}\n", info.nodes.unwrap_or(0), info.moves).as_bytes());
        moves.push(best);
    }
    Some(hasher.finalize())
}

/// The other game that a player plays, if its first move from the start belongs to one.
pub(super) fn other_game(player: &Arc<Player>, venue: &Venue) -> Option<(String, Variant)> {
    let go = Go { depth: Some(1), move_time: Some(Duration::from_millis(100)), ..Go::default() };
    let best = ask(&mut venue.start(player).ok()?, MoveList::default(), go, PATIENCE)?.best?;
    let opens = |variant: &Variant| engine::Engine::new(*variant).set_position(None, [best.as_str()]).is_ok();
    let other =
        catalogue::all().map(|(_, &variant)| variant).find(opens).filter(|_| !opens(&venue.variant))?;
    Some((best, other))
}

fn ask(engine: &mut Engine, moves: MoveList, go: Go, patience: Duration) -> Option<Answer> {
    engine.client.queue(Command::Position { fen: None, moves });
    engine.client.queue(go);
    engine.client.await_move(Instant::now() + patience).ok()
}
