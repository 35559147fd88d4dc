//! Small runs, and what they leave behind.

use std::collections::BTreeMap;

use dragonfish::host::agent;
use dragonfish::protocol::Setting;

use crate::support::{ENGINE, MOCK, Match, Output};

pub const JOURNAL: &str = "tuning/journal.jsonl";
pub const AGENT: &str = "tuning/tuned.uci";
pub const REPORT: &str = "tuning/report.html";

/// Draws every game after one move by each side.
pub const ALL_DRAWN: &str = "-maxmoves 5";
/// Gives a game to the first side that is well ahead.
pub const SUDDEN_DEATH: &str = "-maxmoves 40 -resign movecount=1 score=300 twosided=true";

/// A seeded run of quick games. Later flags prevail.
pub fn tuner(flags: &str) -> Match {
    Match::new("tune -srand 1 -each nodes=50 option.Hash=1 -concurrency 2")
        .flags("-generations 2 -population 4 -games 2 -check 2")
        .flags(flags)
}

/// Makes the run append all that the engine is sent to the file `sent`.
pub fn overheard(run: Match, keys: &str) -> Match {
    let run = run.flags("-concurrency 1 -engine").word(format!("cmd={MOCK}")).word("arg=relay");
    run.word(format!("arg={ENGINE}")).word("arg=log=sent").flags(keys)
}

/// Runs to the end with further flags, and expects success.
pub fn finish(run: &Match, flags: &str) -> Output {
    let output = Output::of(run.spawn(flags));
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""), "{output:#?}");
    output
}

/// The numeric options of the agent that the run wrote.
pub fn tuned(run: &Match) -> BTreeMap<String, f64> {
    let number = |setting| match setting {
        Setting::Option { name, value } => Some((name, value?.parse().ok()?)),
        Setting::Line(_) => None,
    };
    agent::parse(&run.read(AGENT)).unwrap().into_iter().filter_map(number).collect()
}
