//! A player is its program, its files and its settings: in a resume, in mid-match, among shards and in reports.

use std::fs;

use dragonfish::record::journal::Header;

use crate::support::{DRAWN, ENGINE, MATE, MOCK, Match, Output, eventually, install};

const HAS_FILE: &str = "uci => say option name Book type string default <empty> | usual";

fn header(run: &Match, name: &str) -> Header {
    Header::stored(&run.path(name)).unwrap().unwrap()
}

/// Expects the match to end with this error, and to give no rating.
fn assert_stopped(output: &Output, cause: &str) {
    assert!(output.status == Some(1) && output.stderr.contains(cause), "{output:#?}");
    assert!(!["Elo", "accepted", "Rank"].iter().any(|word| output.stdout.contains(word)), "{output:#?}");
}

#[test]
fn a_resume_after_a_named_file_has_changed_is_refused() {
    for keys in ["option.Book=data", "arg=data", "arg=--book=data", "agent=mine.uci"] {
        let run = Match::mocks(&[""]).mock(HAS_FILE, &format!("name=B {keys}")).flags("-journal j");
        let run = run.file("mine.uci", "setoption name Book value data").file("data", "one");
        run.play("");
        let run = run.file("data", "two");
        run.refuse("-rounds 2", "another build of engine 'B': the file data has changed");
        assert_eq!(run.file("data", "one").play("-rounds 2").verdicts().len(), 2, "{keys}");
    }
}

#[test]
fn a_file_that_the_engine_writes_or_a_number_names_is_no_part_of_it() {
    let script = "start => append notes $pid; go => append moves.log $move | append 2 $move | usual";
    let run = Match::mocks(&[""]).mock(script, "arg=notes arg=moves.log option.Hash=2 restart=on");
    for rounds in 1..=3 {
        assert_eq!(run.play(&format!("-journal j -rounds {rounds}")).verdicts(), [DRAWN; 2]);
    }
}

#[test]
fn a_program_that_has_moved_is_the_same_player() {
    let run = Match::new("-engine name=A -engine name=B -each nodes=1 -maxmoves 5 -journal j");
    run.play("");
    install(ENGINE, &run.path("kept"));
    assert_eq!(run.play("-each cmd=./kept -rounds 2").after("Resuming after "), ["2 of 4 games"]);
}

#[test]
fn an_upgrade_is_asked_for_once_and_never_forgotten() {
    let run =
        Match::mocks(&[""]).mock(HAS_FILE, "name=B option.Book=data").flags("-journal j").file("data", "1");
    run.play("-upgrade");
    let games = run.games("j");
    let run = run.file("data", "22");
    run.refuse("-upgrade -maxmoves 9", "belongs to another match");
    let note = "After 2 games, B went on with another version of the file data";
    for flags in ["-rounds 2 -upgrade", "-rounds 3"] {
        let output = run.play(flags);
        assert!(output.stdout.contains(note) && output.verdicts().len() == 2, "{output:#?}");
    }
    assert_eq!(run.games("j")[..2], games);
    assert!(run.beside("report j").succeed("").stdout.contains(note));
    run.file("data", "1").refuse("-rounds 3", "the file data has changed");
}

#[test]
fn a_program_or_file_that_is_replaced_in_mid_match_stops_it() {
    for replaced in ["rival", "data"] {
        let waits = "go if once => append began | await replaced 1 | usual";
        let run = Match::mocks(&[waits]).mock(HAS_FILE, "cmd=./rival name=B option.Book=data restart=on");
        let run = run.flags("-journal j").file("data", "one");
        install(MOCK, &run.path("rival"));
        let child = run.spawn("");
        eventually("the first game began", || run.path("began").exists());
        match replaced {
            "rival" => install(ENGINE, &run.path("rival")),
            _ => fs::write(run.path("data"), "another").unwrap(),
        }
        let run = run.file("replaced", "yes");
        let output = Output::of(child);
        assert_stopped(&output, "has changed during the match");
        assert!(output.stderr.contains(replaced) && output.verdicts() == [DRAWN], "{output:#?}");
        install(MOCK, &run.path("rival"));
        assert_eq!(run.file("data", "one").play("").verdicts(), [DRAWN]);
    }
}

#[test]
fn an_engine_that_cannot_start_again_stops_the_match_which_resumes() {
    for failure in
        ["start if exists broken => complain no licence | exit 4", "ucinewgame if exists broken => exit 4"]
    {
        let script = format!("{failure}; go if once => append broken | exit 9");
        let run = Match::mocks(&[&script, ""]).flags("-sprt elo0=0 elo1=5 -rounds 3 -journal j");
        let output = Output::of(run.spawn(""));
        assert_stopped(&output, "engine 'A': no '");
        assert_eq!(output.stderr.contains("no licence"), failure.starts_with("start"));
        assert_eq!(run.games("j").len(), 1);
        fs::remove_file(run.path("broken")).unwrap();
        assert_eq!(run.play("").verdicts(), [DRAWN; 5]);
    }
}

#[test]
fn an_engine_of_another_game_gets_no_rating() {
    // Chess engines pass over moves that they cannot read, or give up at them.
    for chess in ["moves=e2e4", "moves=g1f3; go if after moves => exit 1"] {
        let run =
            Match::new("-engine -each nodes=50 -rounds 3 -concurrency 2 -journal j").mock(chess, "name=B");
        assert_stopped(&Output::of(run.spawn("")), "add -variant chess");
        assert_eq!(run.games("j"), []);
    }
    assert_stopped(&Output::of(Match::mocks(&["", ""]).spawn("-variant chess")), "add -variant dragonchess");
}

#[test]
fn shards_are_of_one_player_if_their_builds_play_alike() {
    let run = Match::new("-engine name=A -engine name=B cmd=./build arg=relay").word(format!("arg={ENGINE}"));
    let run = run.flags("-each nodes=100 option.Hash=1 -maxmoves 6 -rounds 3 -srand 1");
    // Two programs that differ in their bytes and not in their play, as builds for two platforms do.
    install(MOCK, &run.path("build"));
    run.play("-shard 1/3 -journal 1");
    run.play("-shard 2/3 -journal 2");
    let program = header(&run, "2").programs[1].unwrap();
    let elsewhere = run.read("2").replacen(&program.to_string(), "1", 1);
    let run = run.file("2", elsewhere);
    let [first, second] = ["1", "2"].map(|name| header(&run, name));
    assert!(first.programs != second.programs && first.same_player(1, &second, 1));
    assert!(!first.same_player(0, &second, 1));
    assert!(run.beside("report 1 2").succeed("").stdout.contains("Score of A vs B"));
}

#[test]
fn shards_of_builds_that_play_differently_are_told_apart() {
    let run = Match::new(
        "-engine name=A -engine name=B cmd=./build -each nodes=100 -maxmoves 6 -rounds 2 -srand 1",
    );
    for (part, program) in [(1, ENGINE), (2, MOCK)] {
        install(program, &run.path("build"));
        run.play(&format!("-shard {part}/2 -journal {part}"));
    }
    let [first, second] = ["1", "2"].map(|name| header(&run, name));
    assert!(first.same_player(0, &second, 0) && !first.same_player(1, &second, 1));
    assert!(run.beside("report 1 2").succeed("").stdout.contains("B (2)"));
}

#[test]
fn a_journal_goes_on_with_more_rounds_as_if_they_had_been_asked_for_at_once() {
    for format in ["roundrobin", "swiss"] {
        let run = Match::mocks(&[MATE, MATE, MATE]).flags("-srand 1 -tournament").word(format);
        run.play("-rounds 3 -journal whole");
        run.play("-rounds 1 -journal j");
        run.play("-rounds 3 -journal j");
        let players =
            |name| run.games(name).iter().map(|game| (game.number, game.players)).collect::<Vec<_>>();
        assert_eq!(players("j"), players("whole"));
        run.refuse("-rounds 2 -journal j", "has reached round 3");
    }
}

#[test]
fn the_runner_says_which_evaluation_each_side_plays_with() {
    let run = Match::new("-each nodes=1 -rounds 0 -engine name=A -engine name=B option.WeightMage=158");
    let run = run.flags("-engine name=C option.WeightMage=158").word("option.Use NNUE=true");
    let output = run.flags("-engine agent=random").mock("", "").play("");
    let expected =
        ["A: the network", "B: the weights", "C: the network", "random: none, as it moves at random"];
    assert_eq!(output.after("Evaluation of "), expected);
}
