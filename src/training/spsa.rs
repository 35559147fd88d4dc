//! Tunes the search's parameters by SPSA. Each pair of games is between two settings that lie on
//! either side of the current one in every parameter at once, and moves it towards the winner.

use std::fmt::Write;
use std::sync::Mutex;
use std::thread;

use rand::RngExt;

use super::data::{Header, Writer};
use super::{TrainingError, play, self_play};
use crate::game::{Evaluator, Parameter};
use crate::host::console::Console;
use crate::host::output::Output;
use crate::search::Searcher;
use crate::search::parameters::{self, TUNABLE};
use crate::seed::{self, Purpose};

/// The two settings lie this share of a parameter's range from the current one.
const PROBE: f64 = 1.0 / 8.0;
/// How many probes a pair that is won twice moves a parameter: at the start of a run, and at its end.
const STEPS: [f64; 2] = [0.04, 0.008];
/// The result is saved after every so many pairs.
const SAVING_INTERVAL: u32 = 100;

/// What `tune-search` is asked for.
pub struct Config {
    /// The value of each of [`TUNABLE`] to start from.
    pub start: Vec<f64>,
    /// Takes the values found, as an agent.
    pub agent: Output,
    /// Takes the games, which are as good to train on as those of self-play.
    pub games: Option<Output>,
    /// The nodes for each move. The pairs take these in turn.
    pub nodes: Vec<u32>,
    /// The pairs of games to play.
    pub pairs: u32,
    /// The seed of the openings and the settings.
    pub seed: u64,
    /// Pairs at a time.
    pub concurrency: usize,
}

struct State {
    values: Vec<f64>,
    begun: u32,
    finished: u32,
    games: Option<Writer>,
}

/// Plays all the pairs, and saves the result on the way.
pub fn run<E: Evaluator>(config: &Config, evaluator: &E) -> Result<(), TrainingError> {
    let header =
        Header { seed: config.seed, nodes: config.nodes[0], player: self_play::fingerprint(evaluator) };
    let games = config.games.as_ref().map(|output| Writer::open(output, header, drop)).transpose()?;
    let state = Mutex::new(State { values: config.start.clone(), begun: 0, finished: 0, games });
    let console = Console::default();
    console.show_progress(0, 2 * u64::from(config.pairs));
    let outcome = thread::scope(|scope| {
        let workers: Vec<_> = (0..config.concurrency)
            .map(|_| scope.spawn(|| work(config, evaluator, &state, &console)))
            .collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no game panics"))
    });
    console.hide_progress();
    outcome?;
    Ok(console.print(format_args!("Wrote {}", config.agent.path().display()))?)
}

fn work<E: Evaluator>(
    config: &Config,
    evaluator: &E,
    state: &Mutex<State>,
    console: &Console,
) -> Result<(), TrainingError> {
    let lock = || state.lock().expect("no game panics");
    let mut searchers = [(); 2].map(|()| Searcher::with_table(evaluator.clone(), play::TABLE_MEGABYTES));
    loop {
        let mut state = lock();
        let number = state.begun;
        if number == config.pairs {
            return Ok(());
        }
        state.begun += 1;
        let mut random = seed::stream(config.seed, Purpose::Probe, number.into());
        let probe = |&Parameter { name, min, max, .. }| {
            // These games have no clock, so the use of time would only drift.
            let size = if parameters::needs_clock(name) { 0.0 } else { f64::from(max - min) * PROBE };
            if random.random() { size } else { -size }
        };
        let probes: Vec<_> = TUNABLE.iter().map(probe).collect();
        let settings = [1.0, -1.0].map(|sign| {
            let moved = TUNABLE.iter().zip(&state.values).zip(&probes);
            // Rounding at random lets a small whole number move by less than one.
            let round = |((parameter, value), probe): ((&Parameter, &f64), &f64)| {
                ((value + sign * probe + random.random::<f64>()).floor() as i32)
                    .clamp(parameter.min, parameter.max)
            };
            moved.map(round).collect::<Vec<_>>()
        });
        drop(state);

        let nodes = config.nodes[number as usize % config.nodes.len()];
        let games = play::pair(&mut searchers, nodes, (config.seed, number), |mover| {
            parameters::set_all(&settings[mover])
        });

        let mut state = lock();
        let lead = games.iter().map(|(_, points)| f64::from(*points as u8) / 2.0).sum::<f64>() - 1.0;
        let step = STEPS[0] + (STEPS[1] - STEPS[0]) * f64::from(number) / f64::from(config.pairs);
        for ((value, probe), parameter) in state.values.iter_mut().zip(probes).zip(TUNABLE) {
            *value = (*value + step * lead * probe).clamp(parameter.min.into(), parameter.max.into());
        }
        for ((mut game, _), second) in games.into_iter().zip(0..) {
            game.number = 2 * number + second;
            state.games.iter_mut().try_for_each(|file| file.append(&game))?;
            console.advance();
        }
        state.finished += 1;
        if state.finished % SAVING_INTERVAL == 0 || state.finished == config.pairs {
            config.agent.replace(state.agent().as_bytes())?;
        }
    }
}

impl State {
    fn agent(&self) -> String {
        let mut text = format!("# The search's parameters after {} pairs of games\n", self.finished);
        for (parameter, value) in TUNABLE.iter().zip(&self.values) {
            writeln!(text, "setoption name {} value {value:.2}", parameter.name)
                .expect("a String takes any text");
        }
        text
    }
}
