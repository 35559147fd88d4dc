//! Engines are set up as asked, or the match does not begin.

use dragonfish::host::agent;

use crate::support::{DRAWN, ENGINE, Match, exit_status, install};

const REFUSES: &str = "setoption name Hash => say info string error: no Hash today";

#[test]
fn a_wrong_path_option_or_value_is_an_error_before_game_one() {
    let run = Match::mocks(&["", ""]).flags("-journal j -pgnout p");
    run.refuse("-engine name=C cmd=./absent", "engine 'C': cannot start './absent'");
    run.refuse("-each dir=nowhere", "nowhere");
    run.refuse("-each option.Hush=1", "engine 'A': it does not have option 'Hush'");
    for value in ["65", "0", "NaN", "inf", "big", ""] {
        run.refuse(&format!("-each option.hash={value}"), "'Hash' takes a number from 1 to 64");
    }
    run.refuse("-each option.Ponder=maybe", "takes true or false");
    assert!(!run.path("j").exists() && !run.path("p").exists());
}

#[test]
fn an_error_during_set_up_stops_the_match_however_the_setting_was_given() {
    let list = r#"[{"name": "C", "command": "sh", "initStrings": ["uci", "setoption name Hash value 2.5"]}]"#;
    let run =
        || Match::mocks(&["", ""]).file("engines.json", list).file("big.uci", "setoption name Hash value 2");
    for key in ["option.Hash=2", "initstr=isready\\nsetoption name Hash value 2", "conf=C", "agent=big.uci"] {
        run().mock(REFUSES, "").word(key).refuse("", "it refused its set-up: no Hash today");
    }
    let quoting = REFUSES.replace("today", "'today'");
    run().mock(&quoting, "option.Hash=2").refuse("", "no Hash 'today'");
    run().mock("", "").word("initstr=setoption name Hush value 2").refuse("", "does not have option 'Hush'");
}

#[test]
fn an_engine_that_never_completes_the_handshake_is_an_error() {
    Match::mocks(&["uci => say id name Mute", ""]).refuse("-each timeout=0.2", "no 'uciok' came");
    Match::mocks(&["", "start => exit 3"])
        .refuse("", &format!("engine 'B': no 'uciok' came: it ended ({})", exit_status(3)));
    let chess = "uci => say option name UCI_Variant type combo default chess var chess | say uciok";
    Match::mocks(&["", chess]).refuse("", "takes chess, not 'dragonchess'");
}

#[test]
fn an_engine_without_options_name_or_scores_plays() {
    let bare = "uci => say uciok; go => say bestmove $move";
    let output = Match::mocks(&[""]).mock(bare, "").play("-resign movecount=1 score=1");
    assert_eq!(output.after("Score of ").last(), Some(&"A vs mock-engine: 0 - 0 - 2  [0.500] 2"));
}

#[test]
fn a_path_with_spaces_is_run_exactly() {
    let run = Match::new("-each nodes=1 -maxmoves 5 -engine -engine").word("cmd=my engine; $(false)");
    install(ENGINE, &run.path("my engine; $(false)"));
    assert_eq!(run.play("").verdicts(), ["1/2-1/2 {Draw by adjudication: maximal game length}"; 2]);
}

#[test]
fn the_seed_option_differs_by_game_and_side_unless_the_user_set_it() {
    let run = Match::mocks(&["", ""]).flags("-debug -srand 5 -rounds 2");
    let seeds = |flags| {
        let output = run.play(flags);
        let mut seeds = ["A", "B"].map(|name| output.sent(name, "setoption name Seed")).concat();
        seeds.sort_unstable();
        seeds.dedup();
        seeds.join("\n")
    };
    assert_eq!(seeds("").lines().count(), 8);
    assert_eq!(seeds(""), seeds("-concurrency 2"));
    assert_ne!(seeds(""), seeds("-srand 6"));
    assert_eq!(seeds("-each option.seed=9"), "setoption name Seed value 9");
}

#[test]
fn processes_are_reused_unless_a_setting_would_linger() {
    let log = "ucinewgame => append games $pid; setoption name Hash => append hashes $pid $line";
    let started = |third: &str, flags| {
        let run = Match::mocks(&[""]).mock(log, "option.Hash=2").mock(log, third);
        assert_eq!(run.play(&format!("-tournament gauntlet {flags}")).verdicts(), [DRAWN; 4]);
        let (games, hashes) = (run.read("games"), run.read("hashes"));
        let mut ids: Vec<_> = games.lines().collect();
        ids.dedup();
        let told = |id: &str| -> String {
            let own = hashes.lines().filter(|line| line.split(' ').next() == Some(id));
            own.filter_map(|line| line.split(' ').next_back()).collect()
        };
        ids.into_iter().map(told).collect::<Vec<_>>()
    };
    assert_eq!(started("option.Hash=3", ""), ["23"]);
    assert_eq!(started("", ""), ["2", ""]);
    assert_eq!(started("option.Hash=3", "-each restart=on"), ["2", "2", "3", "3"]);
}

#[test]
fn the_engine_accepts_every_built_in_agent_and_random_loses() {
    let engines: String = agent::BUILT_IN.iter().map(|(name, _)| format!(" -engine agent={name}")).collect();
    let run = Match::new("-tournament gauntlet -engine agent=random").flags(&engines);
    run.play("-each depth=2 -srand 1 -journal j");
    let games = run.games("j");
    for (pair, (name, _)) in games.chunks(2).zip(agent::BUILT_IN).filter(|(_, (name, _))| *name != "random") {
        let winners = pair.iter().map(|game| game.verdict.result.winner().map(|side| game.players[side]));
        assert!(winners.into_iter().all(|winner| winner.is_some_and(|winner| winner != 0)), "{name}");
    }
    assert_eq!(games.len(), 2 * agent::BUILT_IN.len());
}

#[test]
fn an_agent_file_is_read_as_people_save_it_and_options_override_it() {
    let run = Match::mocks(&[""]).mock("", "option.Hash=3 agent=mine.uci");
    let run = run.file("mine.uci", "\u{feff}# mine\r\n\r\nsetoption  name hash value 2.5\r\n");
    let sent = ["setoption name Hash value 2.5", "setoption name Hash value 3"];
    assert_eq!(run.play("-debug").sent("mine", "setoption name Hash")[..2], sent);
    let run = run.file("mine.uci", "# mine\rsetoption name Hash value 2.5\r");
    assert_eq!(run.play("-debug").sent("mine", "setoption name Hash")[..2], sent);
    let run = run.file("mine.uci", "");
    run.refuse("", "agent=mine.uci: the file sets no option");
    run.file("mine.uci", "\ngo infinite\n").refuse("", "agent=mine.uci: line 2");
}
