//! Mistakes, which must show before any game.

use crate::run::{ALL_DRAWN, JOURNAL, finish, tuner};
use crate::support::{ENGINE, MOCK, install};

#[test]
fn a_mistake_is_named_before_anything_is_written() {
    for (flags, cause) in [
        ("-param name=WeightDragoon", "'WeightDragoon': the engine does not have this option"),
        ("-param name=Ponder", "not a number"),
        ("-param name=WeightMage -param name=weightmage", "named twice"),
        ("-param name=WeightMage max=2000", "max 2000 lies outside the range from 0 to 1000"),
        ("-param name=WeightMage min=5 max=5", "min 5 must be less than max 5"),
        ("-param name=WeightMage start=1 min=2", "start 1 lies outside"),
        ("-param name=WeightMage start=0 scale=log", "above zero"),
        ("-param name=WeightMage start=NaN", "NaN"),
        ("-param start=1", "name"),
        ("-engine option.WeightDragoon=5", "WeightDragoon"),
        ("-opponent agent=gygax option.WeightMage=-1", "WeightMage"),
        ("-engine cmd=./absent", "absent"),
        ("-engine -engine", "one engine is tuned"),
        ("-games 3", "even number"),
        ("-population 100000", "100000"),
        ("-rounds 2", "not a flag of tune"),
    ] {
        let run = tuner(flags);
        run.refuse("", cause);
        assert!(!run.path("tuning").exists(), "{flags}");
    }
}

#[test]
fn the_journal_of_another_run_stays_as_it_is() {
    let run = tuner(ALL_DRAWN);
    finish(&run, "");
    let journal = run.read(JOURNAL);
    for (flags, cause) in [
        ("-population 6", "population was 4 and is now 6"),
        ("-srand 2", "seed was 1 and is now 2"),
        ("-each nodes=51", "nodes was 50 and is now 51"),
    ] {
        run.refuse(flags, cause);
        assert_eq!(run.read(JOURNAL), journal);
    }
}

#[test]
fn a_rebuilt_engine_does_not_continue_the_run() {
    let run = tuner(ALL_DRAWN).flags("-opponent cmd=./rival name=rival");
    install(ENGINE, &run.path("rival"));
    finish(&run, "");
    install(MOCK, &run.path("rival"));
    run.refuse("", "another build of engine 'rival'");
}

#[test]
fn an_agent_without_a_journal_is_not_overwritten() {
    let run = tuner("-out .").file("tuned.uci", "mine");
    run.refuse("", "tuned.uci exists");
    assert_eq!(run.read("tuned.uci"), "mine");
}

#[test]
fn a_weight_that_would_have_no_effect_is_refused() {
    for (flags, cause) in [
        ("-variant chess -param name=WeightDragon", "belongs to another game"),
        ("-param name=ValueHydra", "belongs to another game"),
        ("-engine agent=random", "moves at random"),
        ("-engine option.WeightMaterial=0 -param name=WeightMage", "WeightMaterial is 0"),
    ] {
        tuner(flags).refuse("", cause);
    }
    let run = tuner("-param name=WeightMage -engine").word("option.Use NNUE=true");
    run.refuse("", "'WeightMage': it would have no effect: with Use NNUE");
    let output = finish(&tuner(ALL_DRAWN), "-param name=WeightMage -generations 0 -opponent name=plain");
    let evaluations = output.after("Evaluation of ");
    assert_eq!(evaluations[2..], ["start: the weights", "plain: the network"]);
}
