//! The runner under the names of cutechess-cli and fastchess, and their flags under any name.

use dragonfish::dragonchess::Position;
use dragonfish::game::Game;

use crate::support::{DRAWN, MATE, Match, Output};

const NAMES: [&str; 3] = ["dragonfish-match", "cutechess-cli", "fastchess"];

/// What `measure` finds of the same two mocks under each of the [`NAMES`].
fn under_each<T>(script: &str, measure: impl Fn(Match) -> T) -> [T; 3] {
    NAMES.map(|name| {
        measure(Match::new("").mock(script, "name=A nodes=1").mock(script, "name=B nodes=1").named(name))
    })
}

fn games(flags: &str) -> [usize; 3] {
    under_each(MATE, |run| run.play(&format!("-openings plies=0 {flags}")).verdicts().len())
}

fn plies(script: &str, flags: &str) -> [usize; 3] {
    under_each(script, |run| {
        let run = run.file("b.pgn", "1. 2b12c3 2b82c6 *");
        run.play(&format!("-openings file=b.pgn -games 1 -rounds 1 -journal j {flags}"));
        run.games("j")[0].moves.plies()
    })
}

#[test]
fn each_name_has_its_own_number_of_games() {
    assert_eq!(games(""), [2, 1, 4]);
    assert_eq!(games("-rounds 3"), [6, 3, 6]);
    assert_eq!(games("-games 3"), [3, 3, 6]);
    assert_eq!(games("-games 1 -rounds 3 -repeat"), [3, 3, 6]);
    Match::mocks(&["", ""]).named("fastchess").refuse("-games 4 -rounds 4", "must be 1 or 2");
}

#[test]
fn cutechess_repeats_no_opening_unless_asked() {
    let openings = under_each("", |run| {
        run.play("-openings plies=2 -games 2 -rounds 2 -srand 1 -journal j");
        let mut openings: Vec<_> =
            run.games("j").iter().map(|game| game.moves.text()[..13].to_owned()).collect();
        openings.dedup();
        openings.len()
    });
    assert_eq!(openings, [2, 4, 2]);
}

#[test]
fn under_their_names_each_prevails_and_games_begin_at_the_start() {
    let first =
        |prefix| under_each("", move |run| run.play("-each nodes=7 -debug").sent("A", prefix)[0].to_owned());
    assert_eq!(first("go"), ["go nodes 1", "go nodes 7", "go nodes 7"]);
    assert_eq!(first("position").map(|line| line == "position startpos"), [false, true, true]);
}

#[test]
fn the_sprt_of_cutechess_is_in_ordinary_elo() {
    let models = under_each("", |run| {
        run.play("-sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 -rounds 1 -journal j");
        run.read("j").contains(r#""model":"logistic""#)
    });
    assert_eq!(models, [false, true, false]);
}

#[test]
fn they_allow_no_overstep_and_stop_at_a_crash_unless_told() {
    let slow = Match::mocks(&["go => sleep 0.06 | usual", ""]).flags("-games 1 -rounds 1 -each st=0.05");
    assert_eq!(slow.named("cutechess-cli").play("").verdicts(), ["0-1 {White loses on time}"]);
    let statuses = |flags| under_each("go => exit 1", move |run| Output::of(run.spawn(flags)).status);
    assert_eq!(statuses("-rounds 2"), [Some(0), Some(1), Some(1)]);
    assert_eq!(statuses("-rounds 2 -recover"), [Some(0); 3]);
}

#[test]
fn each_counts_moves_in_its_own_way() {
    assert_eq!(plies("", "-maxmoves 2"), [4, 4, 6]);
    assert_eq!(plies("", "-draw movenumber=0 movecount=1 score=5"), [4, 8, 4]);
    assert_eq!(plies("", "-draw movenumber=3 movecount=1 score=5"), [6, 6, 6]);
}

#[test]
fn fastchess_prints_its_own_results_unless_asked_for_those_of_cutechess() {
    let run = Match::mocks(&[MATE, MATE]).named("fastchess");
    let output = run.play("-rounds 1");
    assert_eq!(output.after("Games: "), ["2, Wins: 1, Losses: 1, Draws: 0, Points: 1.0 (50.00 %)"]);
    assert_eq!(output.after("Ptnml(0-2): "), ["[0, 0, 1, 0, 0]"]);
    assert!(run.play("-output format=cutechess").after("Games: ").is_empty());
}

#[test]
fn the_command_lines_of_fastchess_users_are_taken() {
    let run = Match::new("").mock("", "name=A").mock("", "name=B").named("fastchess").flags(
        "-recover -repeat -games 2 -rounds 2 -tournament gauntlet -srand 5 -randomseed -force-concurrency -testEnv \
         -each tc=inf/600+0.1 proto=uci -resign score=600 -draw movenumber=34 movecount=8 score=20 -concurrency 0 \
         -openings file=b.epd format=epd order=random policy=round -report penta=true -autosaveinterval 0 \
         -pgnout notation=san nodes=true seldepth=true nps=true file=p -crc32 pgn=true -ratinginterval 1 \
         -log file=log level=warn engine=true",
    );
    let run = run.file("b.epd", Position::start().fen());
    assert_eq!(run.play("").verdicts(), [DRAWN; 4]);
    assert!(run.read("log").contains(": go wtime 600000 btime 600000 winc 100 binc 100\n"));
    assert_eq!(run.read("p").matches("[Event ").count(), 4);
    assert!(run.beside("--compliance").spawn("").wait().unwrap().code() == Some(2));
}

#[test]
fn reverse_scoreinterval_and_epdout_are_honoured() {
    let run = Match::mocks(&[MATE, MATE]).flags("-games 3 -reverse -scoreinterval 2");
    let output = run.play("-epdout e");
    assert_eq!(output.after("Started game ")[..2], ["1 of 3 (B vs A)", "2 of 3 (A vs B)"]);
    assert_eq!(output.after("Score of A vs B: "), ["1 - 1 - 0  [0.500] 2", "1 - 2 - 0  [0.333] 3"]);
    let mut mated = Position::start();
    for text in ["3g13d4", "3g83a2", "3d43g7"] {
        mated.make(mated.parse_move(text).unwrap());
    }
    let board = mated.fen().split(' ').next().unwrap().to_owned();
    let count = || run.read("e").lines().filter(|line| line.starts_with(&board)).count();
    run.play("-epdout file=e");
    assert_eq!(count(), 6);
    run.play("-epdout file=e append=false");
    assert_eq!(count(), 3);
    run.refuse("-pgnout e", "it is an EPD file");
}

#[test]
#[cfg(target_os = "linux")]
fn affinity_keeps_an_engine_to_its_processors() {
    let processor = *dragonfish::host::processors::available().unwrap().last().unwrap();
    let run = Match::mocks(&["go if once => append id $pid | await seen 1 | usual", ""]);
    let child = run.spawn(&format!("-use-affinity {processor}"));
    crate::support::eventually("a game began", || run.path("id").exists() && run.read("id").ends_with('\n'));
    let status = std::fs::read_to_string(format!("/proc/{}/status", run.read("id").trim())).unwrap();
    let run = run.file("seen", "yes");
    assert_eq!(Output::of(child).verdicts(), [DRAWN; 2]);
    assert!(status.contains(&format!("Cpus_allowed_list:\t{processor}\n")), "{status}");
    run.refuse("-use-affinity 5000", "expected a list");
}
