//! Whole games in the lines that outside arenas send, judged as they judge them and by our rules.

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Outcome, Score, Side, Timeline};

use crate::positions::{position_of, random_game};
use crate::process::Engine;

/// The winner; `None` in a draw.
type Verdict = Option<Side>;

/// Each side's skill level: wins for either, and aimless games.
const PAIRINGS: [[u8; 2]; 4] = [[2, 0], [0, 2], [1, 1], [0, 0]];

/// Plays every pairing in an arena, from the start, with Scarlet to move, and on the brink of a draw.
fn assert_verdicts_follow_the_rules(play: impl Fn([u8; 2], &str, Side) -> (Vec<String>, Verdict)) {
    let opening = position_of(&random_game(3, 5));
    let nearly_drawn = Position::from_fen(&Position::start().fen().replace(" 0 1", " 99 80")).unwrap();
    let mut verdicts = Vec::new();
    for start in [Position::start(), opening, nearly_drawn] {
        let text =
            if start == Position::start() { "startpos".to_owned() } else { format!("fen {}", start.fen()) };
        for skills in PAIRINGS {
            let (moves, verdict) = play(skills, &text, start.side_to_move());
            let mut game = Timeline::new(start.clone());
            for played in &moves {
                assert_eq!(game.outcome(), None, "{moves:?}");
                game.play(game.position().parse_move(played).unwrap());
            }
            match game.outcome().expect("the arena ends a game only when the rules do") {
                Outcome::Checkmate { winner } => assert_eq!(verdict, Some(winner), "{moves:?}"),
                Outcome::Draw(_) => assert_eq!(verdict, None, "{moves:?}"),
            }
            verdicts.push(verdict);
        }
    }
    assert!([Some(Side::White), Some(Side::Black), None].iter().all(|kind| verdicts.contains(kind)));
}

/// Cute Games takes a reply only from a line of exactly two words, and waits until one comes.
fn second_word(engine: &mut Engine, commands: String, first: &str) -> String {
    engine.send(commands);
    let line = engine.read_to(first).pop().unwrap();
    let [_, second] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("'{line}' would hang it") };
    second.to_owned()
}

fn cute_games(skills: [u8; 2], start: &str, _: Side) -> (Vec<String>, Verdict) {
    let mut engines = skills.map(|skill| {
        let mut engine = Engine::start();
        assert_eq!(engine.ask("ugi").last().unwrap(), "ugiok");
        engine.tell(format!("setoption name hash value 1\nsetoption name Skill Level value {skill}"));
        engine.tell("uginewgame");
        engine
    });
    let mut moves = Vec::new();
    loop {
        let keyword = if moves.is_empty() { "" } else { " moves " };
        let position = format!("position {start}{keyword}{}", moves.join(" "));
        let query =
            |engine: &mut _, what| second_word(engine, format!("{position}\nquery {what}"), "response");
        let mover = &mut engines[usize::from(query(&mut engines[0], "p1turn") != "true")];
        mover.tell(&position);
        if query(mover, "gameover") == "true" {
            let [result, other] = engines.each_mut().map(|engine| query(engine, "result"));
            assert_eq!(result, other);
            let results = [("p1win", Some(Side::White)), ("p2win", Some(Side::Black)), ("draw", None)];
            return (moves, results.iter().find(|(name, _)| *name == result).unwrap().1);
        }
        let go = "go p1time 60000000 p2time 60000000 p1inc 10 p2inc 10";
        moves.push(second_word(mover, go.to_owned(), "bestmove"));
    }
}

fn variantfishtest(skills: [u8; 2], start: &str, mut side: Side) -> (Vec<String>, Verdict) {
    let variant = "setoption name UCI_Variant value dragonchess";
    let mut engines = skills.map(|skill| {
        let mut engine = Engine::start();
        let lists_variant = |line: &String| line.contains("UCI_Variant") && line.contains(" var dragonchess");
        assert!(engine.ask("uci").iter().any(lists_variant));
        engine.tell(format!("{variant}\nsetoption name Skill Level value {skill}"));
        engine.tell(format!("ucinewgame\nsetoption name clear hash value true\n{variant}"));
        engine
    });
    let mut moves = Vec::new();
    loop {
        let go = "go wtime 60000000 btime 60000000 winc 10 binc 10";
        let answer = engines[side].search(format!("position {start} moves {}\n{go}", moves.join(" ")));
        moves.extend(answer.best.clone());
        match (answer.last().score.unwrap(), answer.last().moves.iter().count()) {
            (Score::Centipawns(0), 0 | 1) => return (moves, None),
            (Score::Mate(0), 0) => return (moves, Some(!side)),
            (Score::Mate(1), _) => return (moves, Some(side)),
            _ => assert!(answer.best.is_some() && answer.last().time.is_some(), "{answer:?}"),
        }
        side = !side;
    }
}

#[test]
fn cute_games_gets_the_results_of_the_rules() {
    assert_verdicts_follow_the_rules(cute_games);
}

#[test]
fn variantfishtest_gets_the_results_of_the_rules() {
    assert_verdicts_follow_the_rules(variantfishtest);
}
