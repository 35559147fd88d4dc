//! Times the real engine process from the far end of its pipes: `cargo bench --bench latency`.
//!
//! It needs an idle machine and about 25 seconds. A number after `--` gives every `movetime` that
//! many tries, where the long one otherwise gets few.

#[allow(dead_code)]
#[path = "../tests/engine/positions.rs"]
mod positions;
#[allow(dead_code)]
#[path = "../tests/engine/process.rs"]
mod process;

use std::env;
use std::time::{Duration, Instant};

use positions::random_game;
use process::Engine;

fn main() {
    let tries = env::args().find_map(|argument| argument.parse().ok());
    println!("{:<34}{:>6}{:>10}{:>10}{:>10}", "milliseconds", "tries", "median", "99 %", "worst");
    launch();
    for plies in [500, 5000] {
        long_position(plies);
    }
    for (movetime, usual_tries) in [(1, 100), (10, 100), (100, 100), (3000, 3)] {
        lateness(Duration::from_millis(movetime), tries.unwrap_or(usual_tries));
    }
    for hash in [1, 16, 256] {
        memory(hash);
    }
}

/// Prints the spread of the milliseconds that `measure` returns for each of its tries.
fn report(name: &str, tries: u64, measure: impl FnMut(u64) -> f64) {
    let mut times: Vec<_> = (0..tries).map(measure).collect();
    times.sort_by(f64::total_cmp);
    let [median, most, worst] = [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
    println!("{name:<34}{tries:>6}{median:>10.3}{most:>10.3}{worst:>10.3}");
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn launch() {
    report("launch to uciok", 100, |_| {
        let start = Instant::now();
        let mut engine = Engine::start();
        engine.send("uci");
        engine.read_to("uciok");
        milliseconds_since(start)
    });
}

fn long_position(plies: usize) {
    // Random games run out of pieces, so a longer one first shuffles at the start.
    let shuffles = format!("moves{}", positions::SHUFFLE.repeat((plies - 500) / 4));
    let games: Vec<_> = (0..10).map(|seed| random_game(seed, 500).replace("moves", &shuffles)).collect();
    let mut engine = Engine::start();
    engine.tell("");
    report(&format!("position of {plies} plies to readyok"), 1000, |attempt| {
        let start = Instant::now();
        engine.tell(&games[attempt as usize % games.len()]);
        milliseconds_since(start)
    });
}

fn lateness(movetime: Duration, tries: u64) {
    let mut engine = Engine::start();
    report(&format!("lateness of movetime {}", movetime.as_millis()), tries, |seed| {
        engine.tell(random_game(seed, 10 + seed as usize % 60));
        let start = Instant::now();
        engine.send(format!("go movetime {}", movetime.as_millis()));
        engine.read_to("bestmove");
        milliseconds_since(start) - movetime.as_secs_f64() * 1000.0
    });
}

fn memory(hash: u32) {
    let mut engine = Engine::start();
    engine.search(format!("setoption name Hash value {hash}\n{}\ngo movetime 1000", random_game(0, 20)));
    if let Some(peak) = engine.megabytes("VmHWM") {
        println!("peak memory with Hash {hash}: {peak:.1} MB, or Hash + {:.1} MB", peak - f64::from(hash));
    }
}
