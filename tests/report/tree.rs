use dragonfish::chaos::Position;
use dragonfish::game::{Game, Score};
use dragonfish::record::epd::{self, Epd};
use dragonfish::record::pgn::read::games;
use dragonfish::record::review::Judgement;
use dragonfish::record::{GameTree, Mark, NodeId, Step};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::fixtures::seeded;

fn read<G: Game>(text: &str) -> GameTree<G> {
    let [game] = &games(text).collect::<Vec<_>>()[..] else { panic!("not one game: {text}") };
    game.as_ref().unwrap().tree().unwrap_or_else(|error| panic!("{error} in {text}"))
}

/// The moves of a game as we write them, on one line.
fn movetext(tree: &GameTree<Position>) -> String {
    tree.to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn an_annotated_game_is_written_back_whole() {
    let moves = "{Opening words} 1. d4!? $14 {solid} ({or} 1. c4 $1 e5 (1... c5 2. Nf3) 2. g3) (1. b3??) \
                 {still} 1... d5 2. -- {threat} 2... e5 {last words} 0-1";
    let tags = "[White \"A \\\"b\\\"\"]\n[Zeta \"1\"]\n[Alpha \"2\"]\n[Zeta \"3\"]\n";
    let tree = read::<Position>(&format!("{tags}\n{moves}"));
    assert_eq!(movetext(&tree), moves);
    let text = tree.to_string();
    assert!(tags.split_at(tags.find("[Zeta").unwrap()).1.lines().eq(text.lines().skip(8).take(3)), "{text}");
    assert!(text.contains("[White \"A \\\"b\\\"\"]\n[Black \"?\"]\n[Result \"0-1\"]"), "{text}");
}

#[test]
fn what_other_tools_write_is_understood() {
    for (written, clean) in [
        ("1. d4 d5 1/2 {agreed}\n", "1. d4 d5 {agreed} 1/2-1/2"),
        ("1.d4± d5 =+ 2.c4!+- N e6+= *", "1. d4 $16 d5 $15 2. c4! $18 $146 e6 $14 *"),
        ("1. ♘f3 e7 - e5 2. ♘xe5 ♛e7 *", "1. Nf3 e5 2. Nxe5 Qe7 *"),
        ("1. d4 Z0 2. c4 0000 1–0", "1. d4 -- 2. c4 -- 1-0"),
        ("1. e4 f5 2. Qh5+!! g6 ?", "1. e4 f5 2. Qh5+!! g6? *"),
        ("1. d4 ; a } brace\nd5 *", "1. d4 ; a } brace 1... d5 *"),
        ("1. d4 ( {only words} ) 1. ... d5 *", "1. d4 {only words} 1... d5 *"),
        ("[Result \"1-0\"]\n[Site \"C:\\games\\\"]\n1. d4", "1. d4 1-0"),
    ] {
        assert_eq!(movetext(&read(written)), clean);
    }
}

#[test]
fn a_malformed_game_hides_no_later_one() {
    for broken in ["[Event x]\n[Site \"y\"]\n\n1. d4 *", "1. d4 {open", "1. d4 (1. c4", "1. d4 ) d5 *"] {
        let text = format!("{broken}\n\n[Event \"next\"]\n[Site \"z\"]\n\n1. c4 *");
        let found: Vec<_> =
            games(&text).map(|game| game.ok().map(|game| (game.tags.len(), game.plies))).collect();
        assert_eq!(found, [None, Some((2, 1))], "{broken}");
    }
}

fn random_trees_read_back<G: Game>() {
    let comments = ["", "plain", "two\n\nparagraphs (1-0)", "a } brace", "[%clk 0:01:02]", "é { ; \" %"];
    let mut random = seeded(8);
    for _ in 0..60 {
        let (mut tree, mut node) = (GameTree::new(G::VARIANTS[0], G::start()), NodeId::ROOT);
        for size in 1..50 {
            if random.random_bool(0.3) {
                node = tree.node_id(random.random_range(0..size)).unwrap_or(node);
            }
            let position = tree.timeline(node).position().clone();
            let Some(&legal) = position.legal_moves().choose(&mut random) else { continue };
            let passes = random.random_bool(0.05) && !position.in_check();
            node = tree.add(node, if passes { Step::Pass } else { Step::Move(legal) });
            let is_variation = tree[tree[node].parent().unwrap()].children()[0] != node;
            let notes = &mut tree[node].notes;
            for _ in 0..random.random_range(0..3) {
                notes.marks.push(Mark::new(random.random_range(0..20)));
                notes.comments.push(comments.choose(&mut random).unwrap().to_string());
                notes.introduction.extend(is_variation.then(|| "instead".to_owned()));
            }
        }
        let outline = |tree: &GameTree<G>| {
            let row = |(node, step, before): (NodeId, _, G)| {
                let notes = tree[node].notes.clone();
                let marks: Vec<_> = notes.marks.iter().map(|mark| mark.code()).collect();
                (before.fen(), step, tree[node].children().len(), notes.introduction, marks, notes.comments)
            };
            tree.walk().map(row).collect::<Vec<_>>()
        };
        assert!(outline(&tree).len() > 30);
        assert_eq!(outline(&read(&tree.to_string())), outline(&tree), "{tree}");
    }
}

#[test]
fn random_trees_of_both_games_read_back() {
    random_trees_read_back::<Position>();
    random_trees_read_back::<dragonfish::dragonchess::Position>();
}

#[test]
fn no_comment_is_read_back_as_a_tag_or_an_escape() {
    let parts = ["\n", "\n", " ", "\0", "\u{feff}", "%", "[", "[A \"", "[B\0\"b\"]", "\"]", "word"];
    let words = |comments: &[String]| comments.concat().replace(['\n', ' ', '\0', '\u{feff}'], "");
    let mut random = seeded(9);
    for _ in 0..2000 {
        let mut tree = read::<Position>("1. e4 *");
        let node = tree.node_id(1).unwrap();
        let mut comment = || (0..5).map(|_| *parts.choose(&mut random).unwrap()).collect::<String>();
        tree[node].notes.comments = vec![comment(), comment()];
        let back = read::<Position>(&tree.to_string());
        assert_eq!(words(&back[node].notes.comments), words(&tree[node].notes.comments));
    }
}

#[test]
fn a_games_last_word_is_the_same_whether_it_is_counted_or_played() {
    let game = games("1. e4 12% note\n[Event \"next\"]").next().unwrap().unwrap();
    assert_eq!(game.plies, 2);
    assert!(game.tree::<Position>().unwrap_err().to_string().contains("ply 2"));
}

#[test]
fn no_depth_or_length_overflows_the_stack() {
    let nested = format!(
        "e4 {}{}",
        "e5 Nf3 (Nc3 Nc6 ".to_owned() + &"Nb1 (Nb1 Nb8 Nc3 (Nc3 Nc6 ".repeat(15_000),
        ")".repeat(30_001)
    );
    let long = "Nf3 Nf6 Ng1 Ng8 ".repeat(25_000);
    for (text, nodes) in [(nested, 90_005), (long.clone(), 100_000)] {
        let tree = read::<Position>(&read::<Position>(&text).to_string());
        assert_eq!(tree.clone().walk().count(), nodes);
    }
    let error = games(&long.repeat(3)).next().unwrap().unwrap().tree::<Position>().unwrap_err();
    assert!(error.to_string().contains("at most 200000 moves"), "{error}");
}

#[test]
fn long_runs_of_marks_and_of_open_comments_are_read_through() {
    let marked = read::<Position>(&format!("1. e4 {} *", "!".repeat(400_000)));
    assert_eq!(marked[marked.node_id(1).unwrap()].notes.marks.len(), 200_000);
    assert_eq!(games(&" [Event \"x\"]\n1. e4 {open\n".repeat(50_000)).filter(Result::is_err).count(), 50_000);
}

#[test]
fn lines_are_promoted_and_removed() {
    let mut tree = read::<Position>("1. e4 (1. d4 d5 (1... f5)) (1. c4) e5 *");
    let [king_pawn, dutch] = [1, 4].map(|index| tree.node_id(index).unwrap());
    tree.promote(dutch);
    assert_eq!(movetext(&tree), "1. d4 (1. e4 e5) (1. c4) 1... f5 (1... d5) *");
    assert_eq!(tree.play(NodeId::ROOT, tree[king_pawn].step().unwrap()), king_pawn);
    tree.remove(king_pawn);
    tree[dutch].notes.set_evaluation(Score::Mate(-2));
    tree[dutch].notes.set_evaluation(Score::Centipawns(-35));
    assert_eq!(tree[dutch].notes.evaluation(), Some(Score::Centipawns(-35)));
    assert_eq!(movetext(&tree), "1. d4 (1. c4) 1... f5 {[%eval -0.35]} (1... d5) *");
}

#[test]
fn epd_keeps_its_operations() {
    let line = "4k3/8/8/8/8/8/8/R3K3 w Q - hmvc 7; bm Ra7 Ra6; id \"x\"; c0 \"two words; more\";";
    let text = format!("# note\r\n\r\n{line}\r\n4k3/8/8/8/8/8/8/R3K3 b - - 3 9 ;D1 5");
    let found: Vec<_> = epd::lines(&text).map(|(number, epd)| (number, epd.to_string())).collect();
    assert_eq!(found, [(3, line.into()), (4, "4k3/8/8/8/8/8/8/R3K3 b - - hmvc 3; fmvn 9; D1 5;".into())]);
    assert_eq!(Epd::parse(line).position::<Position>().unwrap().ply_clock(), 7);
    assert_eq!(
        Epd::parse("k7/8/8/8/8/8/8/KR6 w - - 0 1 [0.5]; \"fmvn x\"").to_string(),
        "k7/8/8/8/8/8/8/KR6 w - -"
    );
    assert_eq!(Epd::parse("\"k7/8/8/8/8/8/8/KR6 w - -\" bm Rb7;").operands("bm"), ["Rb7"]);
    let short = Epd::parse("k7/8/8/8/8/8/8/KR6 w; bm Rb7;");
    assert_eq!(Epd::parse(&short.to_string()), short);
}

#[test]
fn a_move_is_judged_by_the_expected_result_that_it_loses() {
    use Judgement::{Blunder, Inaccuracy, Mistake};
    use Score::{Centipawns, Mate};
    for (before, after, judgement) in [
        (Centipawns(0), Centipawns(30), None),
        (Centipawns(0), Centipawns(40), Some(Inaccuracy)),
        (Centipawns(100), Centipawns(0), Some(Mistake)),
        (Centipawns(0), Mate(3), Some(Blunder)),
        (Mate(1), Mate(0), None),
        (Mate(2), Centipawns(-800), None),
        (Centipawns(i32::MIN), Centipawns(i32::MAX), None),
    ] {
        assert_eq!(Judgement::of(before, after), judgement, "{before}, {after}");
    }
}
