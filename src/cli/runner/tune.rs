//! The command line of `tune`, in the grammar of a match's.

use super::engine::player;
use super::words::{Flag, UsageError, Word, flags};
use super::{Dialect, values};
use crate::arena::adjudication::Adjudication;
use crate::arena::clock::TimeControl;
use crate::arena::openings::{MAX_SEEDED_PLIES, SEEDED_PLIES, Source};
use crate::arena::player::{Limits, Player};
use crate::host::agent;
use crate::host::own_engine;
use crate::host::process::Launch;
use crate::host::processors;
use crate::protocol::Setting;
use crate::tuning::Config;
use crate::tuning::parameter::{Scale, Wish};
use crate::tuning::strategy::Settings;
use crate::tuning::weights;

/// The text of `tune -help`.
pub const HELP: &str = include_str!("help/tune.txt");

const MAX_PARAMETERS: usize = 200;
const MAX_OPPONENTS: usize = 100;
const MAX_POPULATION: usize = 1000;
const MAX_GENERATIONS: u64 = 2000;
const MAX_GAMES: u64 = 1000;
const MAX_CHECK_GAMES: u64 = 100_000;
/// The largest size of a parameter's values.
const MAX_VALUE: f64 = 1e15;
/// The nodes a move, if no limit is given.
const NODES: u64 = 1000;

/// Reads the arguments that follow `tune`. `None` asks for [`HELP`].
pub fn parse(arguments: &[String]) -> Result<Option<Config>, UsageError> {
    let flags = flags(arguments)?;
    if flags.iter().any(|flag| matches!(flag.name, "help" | "h")) {
        return Ok(None);
    }
    let named = |name| flags.iter().filter(move |flag| flag.name == name);
    let mut parameters = named("param").map(wish).collect::<Result<Vec<_>, _>>()?;
    if parameters.len() > MAX_PARAMETERS || named("opponent").count() > MAX_OPPONENTS {
        let limits = format!("{MAX_PARAMETERS} parameters and {MAX_OPPONENTS} opponents");
        return Err(UsageError(format!("a run can have at most {limits}")));
    }
    if let Some(second) = named("engine").nth(1) {
        return Err(second.error("one engine is tuned; -opponent adds others"));
    }
    let each: Vec<Word<'_>> = named("each").flat_map(Flag::words).collect();
    let player = |flag: Option<&Flag<'_>>| {
        player(&each.iter().copied().chain(flag.into_iter().flat_map(Flag::words)).collect::<Vec<_>>())
    };
    let mut engine = player(named("engine").next())?;
    let mut opponents = named("opponent").map(Some).map(player).collect::<Result<Vec<_>, _>>()?;
    let mut adjudication = Adjudication::default();

    if parameters.is_empty() {
        for flag in named("variant") {
            if !weights::VARIANT.is_called(flag.single()?.line()?) {
                return Err(
                    flag.error("the 25 weights are those of dragonchess; name other options with -param")
                );
            }
        }
        parameters.extend(weights::names().map(|name| Wish { name: name.into(), ..Wish::default() }));
        adjudication = weights::ADJUDICATION;
        if opponents.is_empty() {
            let plain = Player { launch: engine.launch.clone(), ..player(None)? };
            opponents.extend(weights::BASELINES.map(|name| as_agent(&plain, name)));
        }
        if !named("engine").flat_map(Flag::words).chain(each).any(|word| word.key == "agent") {
            engine.settings.splice(..0, built_in(weights::START));
        } else if !engine.sets(weights::NETWORK) {
            engine.settings.insert(0, Setting::option(weights::NETWORK, false));
        }
    }
    let incidental = complete(&mut engine, Limits { nodes: Some(NODES), ..Limits::default() });
    opponents.iter_mut().for_each(|opponent| drop(complete(opponent, engine.limits)));

    let mut config = Config {
        variant: None,
        normalize: true,
        upgrade: false,
        engine,
        incidental,
        parameters,
        opponents,
        // Under heavy noise, many candidates with few games each learn faster than the reverse.
        strategy: Settings { population: 128, sigma: 1.0, rate: 1.0 },
        generations: 20,
        pairs: 3,
        check_pairs: 200,
        openings: Source { plies: Some(SEEDED_PLIES), ..Source::default() },
        adjudication,
        resign_is_given: named("resign").next().is_some(),
        seed: None,
        concurrency: processors::count(),
        directory: "tuning".into(),
    };
    flags.iter().try_for_each(|flag| apply(flag, &mut config))?;
    Ok(Some(config))
}

fn apply(flag: &Flag<'_>, config: &mut Config) -> Result<(), UsageError> {
    let pairs = |most| match flag.single()?.number(2..=most)? {
        games if games % 2 == 0 => Ok(games / 2),
        _ => Err(flag.error("expected an even number, since each opening is played with both colours")),
    };
    match flag.name {
        "engine" | "opponent" | "each" | "param" => {}
        "nonormalize" => config.normalize = flag.bare().map(|()| false)?,
        "upgrade" => config.upgrade = flag.bare().map(|()| true)?,
        "generations" => config.generations = flag.single()?.number(0..=MAX_GENERATIONS)?,
        "population" => config.strategy.population = flag.single()?.number(4..=MAX_POPULATION)?,
        "sigma" => config.strategy.sigma = flag.single()?.number(0.001..=100.0)?,
        "rate" => config.strategy.rate = flag.single()?.number(0.01..=1.0)?,
        "games" => config.pairs = pairs(MAX_GAMES)?,
        "check" => config.check_pairs = pairs(MAX_CHECK_GAMES)?,
        "openings" => {
            let [file, _, plies] = flag.keys(["file", "format", "plies"])?;
            if file.is_none() {
                flag.required(plies, "plies")?.number(4..=MAX_SEEDED_PLIES)?;
            }
            config.openings = Source { shuffled: true, ..values::openings(flag)?.0 };
        }
        "resign" => config.adjudication.resign = Some(values::resign(flag)?),
        "draw" => config.adjudication.draw = values::draw(flag, Dialect::Dragonfish)?,
        "maxmoves" => config.adjudication.max_moves = values::max_moves(flag)?,
        "srand" => config.seed = Some(flag.single()?.number(0..=u64::MAX)?),
        "concurrency" => config.concurrency = values::concurrency(flag)?,
        "variant" => config.variant = Some(flag.single()?.line()?.into()),
        "out" => config.directory = flag.single()?.line()?.into(),
        _ => return Err(flag.error("this is not a flag of tune")),
    }
    Ok(())
}

fn wish(flag: &Flag<'_>) -> Result<Wish, UsageError> {
    let [name, start, min, max, step, scale, decimals] =
        flag.keys(["name", "start", "min", "max", "step", "scale", "decimals"])?;
    let number = |word: Option<Word<'_>>, least| word.map(|word| word.number(least..=MAX_VALUE)).transpose();
    let scales = [("linear", Scale::Linear), ("log", Scale::Log)];
    Ok(Wish {
        name: flag.required(name, "name")?.line()?.into(),
        start: number(start, -MAX_VALUE)?,
        min: number(min, -MAX_VALUE)?,
        max: number(max, -MAX_VALUE)?,
        step: number(step, 1e-9)?,
        scale: scale.map(|word| word.choice(&scales)).transpose()?,
        decimals: decimals.map_or(Ok(0), |word| word.number(0..=9))?,
    })
}

fn built_in(name: &str) -> Vec<Setting> {
    agent::load(name).expect("the agent is built in")
}

/// The engine with a built-in agent's settings over its own.
fn as_agent(engine: &Player, name: &str) -> Player {
    Player {
        name: name.into(),
        settings: [engine.settings.clone(), built_in(name)].concat(),
        ..engine.clone()
    }
}

/// Gives a player without a limit the `usual` one, and our own engine a table that is quick to clear.
/// Returns the setting that it added.
fn complete(player: &mut Player, usual: Limits) -> Option<Setting> {
    let limits = &mut player.limits;
    if (limits.control, limits.nodes, limits.depth) == (TimeControl::Unlimited, None, None) {
        (limits.control, limits.nodes, limits.depth) = (usual.control, usual.nodes, usual.depth);
    }
    let is_brief = limits.nodes.is_some_and(|nodes| nodes <= 10_000);
    let added =
        (is_brief && is_own(&player.launch) && !player.sets("Hash")).then(|| Setting::option("Hash", 1));
    player.settings.extend(added.clone());
    added
}

fn is_own(launch: &Launch) -> bool {
    own_engine().is_ok_and(|own| own == launch.program)
}
