//! What matches and tuning runs claim, through the real programs.

use crate::support::{MATE, Match};

#[test]
fn a_repeated_game_is_no_evidence() {
    // A mates with White, and with Black it draws.
    let run = Match::mocks(&[MATE, "moves=3g13d4 3g83a2"]).flags("-sprt elo0=0 elo1=50 -journal j");
    let output = run.play("-rounds 40");
    let once = Match::mocks(&[MATE, "moves=3g13d4 3g83a2"]).play("-rounds 1");
    assert_eq!(output.after("Elo difference: ").last(), once.after("Elo difference: ").last());
    assert!(!output.stdout.contains("accepted"), "{}", output.stdout);
    let report = run.beside("report j").succeed("");
    assert_eq!(report.after("Elo difference: "), once.after("Elo difference: "));
}

/// The names in the standings of a report, in alphabetical order, and its text.
fn reported(run: &Match, journals: &str) -> (Vec<String>, String) {
    let text = run.beside("report -json figures").succeed(journals).stdout;
    let report: serde_json::Value = serde_json::from_str(&run.read("figures")).unwrap();
    let rows = report["standings"].as_array().unwrap().iter();
    let mut names: Vec<_> = rows.map(|row| row["name"].as_str().unwrap().to_owned()).collect();
    names.sort();
    (names, text)
}

#[test]
fn a_name_that_stands_for_other_settings_is_told_apart() {
    let run = Match::new("-rounds 1 -maxmoves 6 -engine name=B nodes=1");
    for (journal, nodes) in [("a", 1), ("b", 2), ("c", 1), ("d", 2)] {
        run.play(&format!("-engine name=A nodes={nodes} -journal {journal}"));
    }
    assert_eq!(reported(&run, "a c").0, ["A", "B"]);
    let (names, text) = reported(&run, "a b c d");
    assert_eq!(names, ["A", "A (2)", "B"]);
    assert_eq!(text.matches("A (2) is the A of b, whose program").count(), 1, "{text}");
}

#[cfg(unix)]
#[test]
fn shards_join_only_builds_that_play_alike() {
    use crate::support::{ENGINE, MOCK};

    let run =
        Match::new("-engine name=A cmd=./engine -engine name=B -each nodes=1 -rounds 3 -maxmoves 6 -srand 1");
    for (shard, (program, padding)) in (1..).zip([(ENGINE, ""), (ENGINE, "padding"), (MOCK, "")]) {
        // Bytes after its end make another program of it, which plays the same.
        let script = "rm -f engine && cp \"$0\" engine && printf \"$1\" >>engine";
        let mut shell = std::process::Command::new("sh");
        assert!(
            shell
                .args(["-c", script, program, padding])
                .current_dir(run.path(""))
                .status()
                .unwrap()
                .success()
        );
        run.play(&format!("-shard {shard}/3 -journal {shard}"));
    }
    assert_eq!(reported(&run, "1 2").0, ["A", "B"]);
    assert_eq!(reported(&run, "1 2 3").0, ["A", "A (2)", "B"]);
}

#[test]
fn two_won_pairs_prove_nothing() {
    let run = Match::new("-engine name=A nodes=2000 -engine name=B agent=random nodes=1 -rounds 2 -srand 1");
    let output = run.play("");
    assert!(output.after("Score of A vs B: ").last().unwrap().starts_with("4 - 0 - 0"));
    let line = output.after("Elo difference: ").pop().unwrap();
    let figures: Vec<f64> = line.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    assert!(figures[0] < figures[1] && figures[2] < 97.5, "{line}");
}

#[test]
fn a_tuning_run_reports_one_start_and_only_those_who_played() {
    let run = Match::new("tune -each nodes=1 -out run -generations 1 -games 2 -check 2 -srand 1 -maxmoves 5");
    run.succeed("");
    let page = run.read("run/report.html");
    let card = page.split("<h2>WeightDragon</h2>").nth(1).unwrap();
    let after = |start: &str, end: char| card.split(start).nth(1).unwrap().split(end).next().unwrap();
    let guide = after("class=\"guide\"", '>').split("y1=\"").nth(1).unwrap().split('"').next().unwrap();
    assert_eq!(after("class=\"line\" points=\"", ' ').split(',').nth(1), Some(guide));

    let report = run.beside("report run/journal.jsonl -json -").succeed("");
    let report: serde_json::Value = serde_json::from_str(&report.stdout).unwrap();
    let rows = report["standings"].as_array().unwrap();
    assert!(rows.len() < report["matches"][0]["players"].as_array().unwrap().len());
    assert!(rows.iter().all(|row| ["wins", "losses", "draws"].iter().any(|count| row[count] != 0)));
}
