//! `tune-search`, which needs `cargo test --features tune`.

use crate::training::run;

#[cfg(not(feature = "tune"))]
#[test]
fn a_usual_build_names_the_feature_that_it_lacks() {
    let directory = tempfile::tempdir().unwrap();
    assert!(run(directory.path(), "tune-search -out search.uci").unwrap_err().contains("--features tune"));
}

#[cfg(feature = "tune")]
#[test]
fn a_run_moves_the_values_and_writes_an_agent_that_plays() {
    use std::fs;

    use dragonfish::search::parameters::TUNABLE;

    let directory = tempfile::tempdir().unwrap();
    let place = directory.path();
    let values = |name: &str| -> Vec<f64> {
        let agent = fs::read_to_string(place.join(name)).unwrap();
        agent.lines().filter_map(|line| line.split_once(" value ")?.1.parse().ok()).collect()
    };
    let usual: Vec<f64> = TUNABLE.iter().map(|parameter| parameter.default.into()).collect();
    run(place, "tune-search -out first.uci -pairs 6 -nodes 200 300 -srand 1 -concurrency 1 -save games")
        .unwrap();
    assert_eq!(values("first.uci").len(), usual.len());
    assert_ne!(values("first.uci"), usual);
    let clocked = TUNABLE.iter().position(|parameter| parameter.name.starts_with("time_")).unwrap();
    assert_eq!(values("first.uci")[clocked..], usual[clocked..]);
    assert!(fs::metadata(place.join("games")).unwrap().len() > 1000);
    run(place, "-engine agent=first.uci -engine name=usual -each nodes=200 -rounds 1 -maxmoves 5").unwrap();

    fs::write(place.join("far.uci"), "setoption name tempo value 35\n").unwrap();
    run(place, "tune-search -out second.uci -from far.uci -pairs 1 -nodes 200").unwrap();
    assert!((values("second.uci")[0] - 35.0).abs() < 1.0);

    for (flags, cause) in
        [("-nodes", "a value is missing"), ("-nodes 200 many", "-nodes many: expected a number")]
    {
        assert!(run(place, &format!("tune-search -out third.uci {flags}")).unwrap_err().contains(cause));
    }
}
