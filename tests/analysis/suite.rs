use dragonfish::dragonchess::Position;
use dragonfish::game::Game;

use crate::support::Match;

/// White mates in one, by Ra8 alone.
const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

#[test]
fn best_moves_moves_to_avoid_and_mates_are_tried() {
    let demands = [
        "bm Ra8#!; id \"a; b\";",
        "- ; bm Kd2, a1a8 + dm 1\0",
        "bm Ra7;",
        "am Ra7;",
        "am Ra8;",
        "dm 1;",
        "id \"idle\";",
    ];
    let mut suite: String = demands.iter().map(|demand| format!("{BACK_RANK} {demand}\n")).collect();
    // This takes two moves.
    suite += "k7/8/2K5/8/8/8/8/7R w - - dm 1;\nk7/8/2K5/8/8/8/8/7R w - - dm 3;";
    let output = Match::new("suite s -each nodes=20000").file("s", suite).succeed("");
    let lines: Vec<_> = output.stdout.lines().collect();
    let verdicts: Vec<_> = lines[..8].iter().map(|line| line[..4].trim()).collect();
    assert_eq!(verdicts, ["ok", "ok", "FAIL", "ok", "FAIL", "ok", "FAIL", "ok"]);
    assert!(lines[0].starts_with("ok   a; b: Ra8#, mate 1") && lines[2].ends_with("(bm Ra7)"), "{lines:?}");
    assert_eq!(lines[8..], ["Left out, for lack of bm, am or dm: 1", "Solved 5 of 8"]);
}

#[test]
fn a_suite_of_dragonchess_may_have_short_moves() {
    let mut position = Position::start();
    for text in ["3g13d4", "3g83a2"] {
        position.make(position.parse_move(text).unwrap());
    }
    let suite =
        ["bm Rx3g7", "bm RxS#; dm 1", "am 3d43g7"].map(|demand| format!("{} {demand};\n", position.fen()));
    let output = Match::new("suite s -each nodes=1000").file("s", suite.concat()).succeed("");
    assert_eq!(output.stdout.lines().last(), Some("Solved 2 of 3"));
}

#[test]
fn an_operation_may_be_repeated() {
    let run = Match::new("suite s -each nodes=500").file("s", format!("{BACK_RANK} am Ra2; am Ra8;"));
    assert_eq!(run.succeed("").stdout.lines().last(), Some("Solved 0 of 1"));
}

#[test]
fn a_faulty_line_is_named_before_any_search() {
    for (line, cause) in [
        (format!("{BACK_RANK} bm Qa8;"), "s: line 2: bm: 'Qa8' is illegal"),
        (format!("{BACK_RANK} bm ??;"), "s: line 2: bm names no move"),
        (format!("{BACK_RANK} dm soon;"), "s: line 2: dm takes a number"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - bm Kh8;".to_owned(), "s: line 2: the game is over"),
        ("8/8 w - - bm Kh8;".to_owned(), "s: line 2: "),
    ] {
        Match::new("suite s").file("s", format!("{BACK_RANK} bm Ra8;\n{line}")).refuse("", cause);
    }
    Match::new("suite s").file("s", BACK_RANK).refuse("", "no position with bm, am or dm");
    Match::new("suite s").refuse("", "cannot read s");
}
