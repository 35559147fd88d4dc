//! Kills, interruptions, shards and full disks.

use std::fs;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use dragonfish::record::pgn::read;
use dragonfish::record::{GameRecord, Verdict};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{ENGINE, MATE, MOCK, Match, Output, eventually, install, interrupt, is_held};

/// All of each game that does not depend on timing.
fn essence(games: &[GameRecord]) -> Vec<(u64, [usize; 2], &Verdict, &str)> {
    games.iter().map(|game| (game.number, game.players, &game.verdict, game.moves.text())).collect()
}

fn node_limited() -> Match {
    Match::new("-engine agent=gygax -engine agent=transfer -engine agent=random")
        .flags("-each nodes=100 option.Hash=1 -maxmoves 30 -srand 3 -concurrency 2")
}

#[test]
fn fifty_kills_give_the_games_of_an_unbroken_run() {
    let run = node_limited().flags("-tournament swiss -rounds 90");
    run.play("-journal unbroken");
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..50 {
        // A kill follows a random line by a random time, so it lands mid-match on any machine.
        let mut child = run.spawn("-journal j -pgnout p");
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.by_ref().take(random.random_range(0..9)).for_each(drop);
        std::thread::sleep(Duration::from_micros(random.random_range(0..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(run.play("-journal j -pgnout p").after("Resuming after ").len(), 1);
    assert_eq!(essence(&run.games("j")), essence(&run.games("unbroken")));

    let pgn = run.read("p");
    let number =
        |game: read::PgnGame| game.tag("GameId").unwrap().split('-').nth(1).unwrap().parse().unwrap();
    let mut numbers: Vec<u64> = read::games(&pgn).map(Result::unwrap).map(number).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=180));
}

#[test]
fn three_shards_give_the_games_of_one_run() {
    let run = node_limited().flags("-rounds 4");
    let whole = run.play("-journal whole");
    let mut merged = Vec::new();
    for part in 1..=3 {
        assert_eq!(run.play(&format!("-shard {part}/3 -journal {part}")).verdicts().len(), 8);
        merged.extend(run.games(&part.to_string()));
    }
    merged.sort_by_key(|game| game.number);
    assert_eq!(essence(&merged), essence(&run.games("whole")));
    assert_eq!(whole.after("Rank ").len(), 1);
}

#[test]
fn a_pgn_file_cut_anywhere_is_completed_and_earlier_games_stay() {
    let earlier = "[Event \"Earlier\"]\n\n1. W2a2-2a3 *\n\n";
    let run = Match::mocks(&[MATE, MATE]).flags("-journal j -pgnout p").file("p", earlier);
    run.play("");
    let whole = run.read("p");
    assert!(whole.starts_with(earlier) && read::games(&whole).count() == 3);
    for length in (earlier.len()..whole.len()).step_by(23).chain(whole.len() - 4..=whole.len()) {
        fs::write(run.path("p"), &whole[..length]).unwrap();
        assert!(run.play("").verdicts().is_empty());
        assert_eq!(run.read("p").trim_end(), whole.trim_end(), "cut at {length}");
    }
}

#[test]
fn a_torn_last_line_is_played_again_under_the_stored_seed() {
    let run = Match::mocks(&[MATE, MATE]).flags("-journal j");
    let first = run.play("");
    let journal = run.read("j");
    let run = run.file("j", &journal[..journal.len() - 9]);
    let second = run.play("");
    assert_eq!(second.after("Started game "), ["2 of 2 (B vs A)"]);
    assert_eq!(second.after("Seed: "), first.after("Seed: "));
    assert_eq!(run.games("j").len(), 2);
}

#[test]
fn a_journal_of_another_match_is_refused_and_nothing_is_overwritten() {
    let run = Match::mocks(&[MATE, MATE]).flags("-journal j -pgnout p append=false -srand 1");
    run.play("");
    let before = [run.read("j"), run.read("p")];
    for change in
        ["-srand 2", "-games 4", "-each nodes=2", "-each option.Hash=2", "-maxmoves 9", "-openings plies=2"]
    {
        run.refuse(change, "belongs to another match");
    }
    assert_eq!([run.read("j"), run.read("p")], before);
    run.play("-concurrency 2");
}

#[test]
fn a_rebuilt_engine_does_not_inherit_the_games_of_the_old_one() {
    let run = Match::new("-engine name=old -engine name=new cmd=./engine -each nodes=1 -maxmoves 5");
    let build = |program| install(program, &run.path("engine"));
    build(ENGINE);
    run.play("-journal j");
    let journal = run.read("j");
    build(MOCK);
    run.refuse("-journal j", "another build of engine 'new'");
    build(ENGINE);
    assert_eq!(run.play("-journal j").after("Resuming after "), ["2 of 2 games"]);
    assert_eq!(run.read("j"), journal);
}

#[test]
fn no_other_output_is_written_into_a_journal() {
    let run = Match::mocks(&[MATE, MATE]);
    run.refuse("-journal j -each stderr=j", "a file of their own");
    run.play("-journal j -debug log -each stderr=log");
    let journal = run.read("j");
    for output in ["-pgnout j", "-pgnout j append=false", "-debug j", "-each stderr=j"] {
        run.refuse(output, "it is a journal");
    }
    assert_eq!(run.read("j"), journal);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_match_and_loses_no_game() {
    let run = Match::mocks(&[MATE, MATE]);
    run.refuse("-journal /dev/full", "No space left");
    let output = Output::of(run.spawn("-journal j -pgnout /dev/full"));
    assert!(output.status == Some(1) && output.stderr.contains("/dev/full: No space left"), "{output:#?}");
    assert_eq!(run.play("-journal j -pgnout p").verdicts().len(), 1);
    assert_eq!(read::games(&run.read("p")).count(), 2);
}

#[test]
fn ctrl_c_during_a_long_move_saves_the_finished_games_and_ends_the_engines() {
    let sleeps = format!("{MATE}; go if ply 1 => hold alive | append began | sleep 600");
    let run = Match::mocks(&[&sleeps, MATE]).flags("-each st=600 -journal j -pgnout p");
    let mut child = run.spawn("");
    eventually("the long move began", || run.path("began").exists());
    assert!(is_held(&run.path("alive")));
    interrupt(&child);
    eventually("the runner exited", || child.try_wait().unwrap().is_some());
    let output = Output::of(child);
    assert_eq!((output.status, output.verdicts()), (Some(130), vec!["1-0 {White mates}"]));
    assert_eq!((run.games("j").len(), read::games(&run.read("p")).count()), (1, 1));
    eventually("the engine ended", || !is_held(&run.path("alive")));
}

#[test]
fn a_running_match_can_be_reported_but_not_joined_and_a_kill_leaves_no_engine() {
    let waits = format!("{MATE}; start => hold alive; go if ply 1 if once => append began | read");
    let run = Match::mocks(&[&waits, MATE]).flags("-each st=600 -journal j");
    let mut child = run.spawn("");
    eventually("the second game began", || run.path("began").exists());
    assert!(run.beside("report j").succeed("").stdout.contains("1 games"));
    run.refuse("", "another runner is writing to it");
    assert!(is_held(&run.path("alive")));
    child.kill().unwrap();
    child.wait().unwrap();
    eventually("the engine ended", || !is_held(&run.path("alive")));
    assert_eq!(run.play("").after("Started game "), ["2 of 2 (B vs A)"]);
}
