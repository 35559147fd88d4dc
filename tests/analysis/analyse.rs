use dragonfish::chaos::Position;
use dragonfish::record::pgn::read::games;

use crate::support::{Match, Output, eventually, interrupt};
use crate::with_mock;

fn movetext(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn each_loss_gets_its_mark_and_the_better_line() {
    // The scores for the side to move, and the best lines, as the Knights come out.
    let answers = [
        ("after b1c3 b8c6", "cp 300 pv e2e4", "e2e4"),
        ("after b1c3", "cp 0 pv d7d5", "d7d5"),
        ("after g8f6", "cp 100 pv d2d4 d7d5 e1e8", "d2d4"),
        ("after g1f3", "cp -50 pv g7g6", "g7g6"),
        ("ply 0", "cp 900 pv g1f3", "g1f3"),
    ];
    let rule =
        |(when, line, best)| format!("go if {when} => say info depth 1 score {line} | say bestmove {best};");
    let run =
        with_mock("analyse in -out out", &answers.map(rule).concat()).file("in", "1. Nf3 Nf6 2. Nc3 Nc6 *");
    let output = run.succeed("");
    assert_eq!(output.stdout, "Games: 1, moves: 4, inaccuracies: 1, mistakes: 1, blunders: 1\nWrote out\n");
    assert_eq!(
        movetext(&run.read("out")),
        "1. Nf3 {[%eval 0.50]} 1... Nf6?! {[%eval 1.00]} {Inaccuracy. g6 was best.} (1... g6) \
         2. Nc3? {[%eval 0.00]} {Mistake. d4 was best.} (2. d4 d5) \
         2... Nc6?? {[%eval 3.00]} {Blunder. d5 was best.} (2... d5) *"
    );
    assert!(run.read("out").contains("[Variant \"Standard\"]\n[Annotator \"Mock\"]"));
}

#[test]
fn all_that_a_game_holds_is_kept() {
    let game = "[Annotator \"Me\"]\n[Mood \"grim\"]\n\n{Before} 1. f3! {proud} (1. e4 $1 e5 ({or} 1... c5)) e5 \
                2. -- Nc6 3. g4!! $18 Qh4# 0-1 {After}";
    let run = Match::new("analyse in -each nodes=2000").file("in", game);
    run.succeed("-out out");
    let outline = |text: &str| {
        let tree = games(text).next().unwrap().unwrap().tree::<Position>().unwrap();
        let nodes: Vec<_> =
            tree.walk().map(|(node, ..)| (tree.steps_to(node), tree[node].notes.clone())).collect();
        (tree, nodes)
    };
    let ((before, given), (after, written)) = (outline(game), outline(&run.read("out")));
    assert!(before.tags.iter().all(|(name, value)| after.tags.get(name) == Some(value)));
    for (steps, notes) in given {
        let (_, kept) = written.iter().find(|(path, _)| *path == steps).unwrap();
        assert!(kept.marks.ends_with(&notes.marks) && kept.comments.starts_with(&notes.comments), "{kept:?}");
        assert_eq!(kept.introduction, notes.introduction);
    }
    let text = movetext(&run.read("out"));
    assert!(text.starts_with("{Before} 1. f3! ") && text.contains("3. g4!! $18 {[%eval #-1]}"), "{text}");
    assert!(text.ends_with("Qh4# {After} 0-1"), "{text}");

    run.beside("analyse out -out again -each nodes=2000").succeed("");
    assert_eq!(run.read("again"), run.read("out"));
}

#[test]
fn an_earlier_verdict_gets_no_second_one() {
    let run = Match::new("analyse in -out out -each nodes=2000");
    let run = run.file("in", "1. f3 e5 2. g4? {Mistake. a3 was best.} Qh4# 0-1");
    run.succeed("");
    let text = movetext(&run.read("out"));
    assert!(text.ends_with("2. g4? {Mistake. a3 was best.} {[%eval #-1]} 2... Qh4# 0-1"), "{text}");
}

#[test]
fn the_result_does_not_depend_on_the_number_of_engines() {
    let run =
        Match::new("-engine name=a -engine name=b -each nodes=30 -rounds 1 -maxmoves 25 -srand 1 -pgnout in");
    run.play("");
    std::fs::write(run.path("in"), run.read("in") + "1. R1d4 Rx1a2 2. Rx1g7#").unwrap();
    let analyse = run.beside("analyse in -each nodes=300");
    analyse.succeed("-out one -concurrency 1");
    analyse.succeed("-out four -concurrency 4");
    assert_eq!(run.read("one"), run.read("four"));
    assert_eq!(games(&run.read("one")).count(), 3);
    assert!(run.read("one").contains("2. R3d4x3g7#"), "{}", run.read("one"));
}

#[test]
fn a_failure_is_named_and_writes_nothing() {
    let old = "1. d4 *";
    for (game, script, flags, cause) in [
        ("1. e4 *\n\n1. e4 (1. e5) *", "", "", "in: line 3: ply 1: 'e5' is illegal"),
        ("1. e4 *\n[Variant \"lich\"] 1. e4 *", "", "", "in: line 2: the variant is `lich`, not `chess`"),
        ("[Event \"forfeit\"] 1-0\n1. e4 e4 *", "", "", "in: line 2: ply 2: 'e4' is illegal"),
        ("1. e4 *", "", "-engine -engine", "takes one engine"),
        ("1. e4 *", "", "-out -", "not to standard output"),
        ("{nothing}", "", "", "in: it holds no game"),
        ("1. e4 *", "moves=2b82c6", "", "the engine answered '2b82c6', which is no legal move"),
        ("1. e4 *", "go => exit 3", "", "the engine gave no move"),
        ("1. e4 *", "go => say bestmove e7e5", "", "the engine gave no score"),
        ("1. e4 *", "", "-each option.Lost=1", "does not have option 'Lost'"),
        ("1. e4 *", "", "-each tc=1+1", "tc= is for games"),
        ("1. e4 *", "", "-rounds 2", "-rounds: this command has no such flag"),
    ] {
        let run = with_mock("analyse in -out out", script).file("in", game).file("out", old);
        run.refuse(flags, cause);
        assert_eq!(run.read("out"), old);
    }
    let run = Match::new("analyse in").file("in", old).file("notes", "mine");
    run.refuse("", "-out FILE");
    run.refuse("-out notes", "not a PGN file");
    assert!(run.succeed("-help").stdout.contains("dragonfish-match suite"));
}

#[test]
fn an_interrupt_ends_it_at_once() {
    let run = with_mock("analyse in -out out", "go => append asked yes | sleep 1000").file("in", "1. e4 *");
    let child = run.spawn("");
    eventually("the engine was asked", || run.path("asked").exists());
    interrupt(&child);
    assert_eq!((Output::of(child).status, run.path("out").exists()), (Some(130), false));
}
