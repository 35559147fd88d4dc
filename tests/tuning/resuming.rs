//! Killed and continued runs.

use std::io::{BufRead, BufReader};

use crate::run::{AGENT, ALL_DRAWN, JOURNAL, REPORT, SUDDEN_DEATH, finish, tuned, tuner};
use crate::support::{Match, eventually};

#[test]
fn five_generations_a_kill_and_five_more_equal_ten() {
    let [unbroken, broken] = [(); 2].map(|()| tuner(SUDDEN_DEATH).flags("-generations 10"));
    finish(&unbroken, "-concurrency 1");
    assert_ne!(tuned(&unbroken)["WeightMobility"], 100.0);

    finish(&broken, "-generations 5");
    let saved = broken.games(JOURNAL).len();
    let mut child = broken.spawn("");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.find(|line| line.starts_with("Resuming")).unwrap(), "Resuming after 50 of 100 games");
    eventually("the sixth generation was under way", || broken.games(JOURNAL).len() > saved + 2);
    child.kill().unwrap();
    child.wait().unwrap();
    finish(&broken, "");

    let games = |run: &Match| -> Vec<_> {
        let games = run.games(JOURNAL).into_iter();
        games.map(|game| (game.number, game.players, game.verdict, game.moves.text().to_owned())).collect()
    };
    assert_eq!(games(&broken), games(&unbroken));
    assert_eq!(broken.read(AGENT), unbroken.read(AGENT));
    assert_eq!(broken.read(REPORT), unbroken.read(REPORT));
}

#[test]
fn fewer_generations_leave_the_later_result() {
    let run = tuner(SUDDEN_DEATH);
    finish(&run, "-generations 3");
    let later = [AGENT, REPORT, JOURNAL].map(|name| run.read(name));
    finish(&run, "-generations 1");
    assert_eq!([AGENT, REPORT, JOURNAL].map(|name| run.read(name)), later);
}

#[test]
fn a_run_keeps_its_rule_for_resigning_unless_another_is_given() {
    let run = tuner(ALL_DRAWN);
    finish(&run, "-generations 1 -resign movecount=3 score=1000 twosided=true");
    run.refuse("-resign movecount=3 score=200 twosided=true", "resign");
    assert_eq!(finish(&run, "").after("Resuming after "), ["10 of 20 games"]);
}
