//! What the search must achieve: mates, won endings, and skill levels in order.

use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Outcome, Score, Side};
use dragonfish::search::SKILL_ELO;

use crate::process::Engine;
use crate::self_play::play_out;

/// Whether the mover can force mate within `moves`, by trying everything.
pub fn can_mate(position: &mut impl Game, moves: i32) -> bool {
    position.legal_moves().into_iter().any(|attack| {
        let undo = position.make(attack);
        let mates = is_lost(position, moves - 1);
        position.unmake(undo);
        mates
    })
}

/// Whether the mover is mated now, or within `moves` of the opponent's whatever it does.
pub fn is_lost(position: &mut impl Game, moves: i32) -> bool {
    if moves == 0 || position.count_moves() == 0 {
        return position.in_check() && position.count_moves() == 0;
    }
    position.legal_moves().into_iter().all(|defence| {
        let undo = position.make(defence);
        let fails = can_mate(position, moves);
        position.unmake(undo);
        fails
    })
}

/// Takes positions from the ends of self-play games until `wanted` of each length are checked.
fn assert_mates_are_found(mut wanted: [u32; 3]) {
    let (mut player, mut solver) = (Engine::start(), Engine::start());
    for seed in 0.. {
        player.tell(format!("setoption name Skill Level value 3\nsetoption name Seed value {seed}"));
        let (positions, outcome) = play_out(&mut player, Position::start(), ["go depth 3"; 2]);
        let winners_turns = positions.into_iter().rev().skip(1).step_by(2).take(3);
        for mut position in winners_turns.filter(|_| matches!(outcome, Outcome::Checkmate { .. })) {
            let Some(length) = (1..=3).find(|&moves| can_mate(&mut position, moves)) else { break };
            let Some(left) = wanted[length as usize - 1].checked_sub(1) else { continue };
            wanted[length as usize - 1] = left;

            let setup = format!("ucinewgame\nposition fen {}", position.fen());
            for limit in length..=3 {
                let answer = solver.search(format!("{setup}\ngo mate {limit}"));
                assert_eq!(answer.last().score, Some(Score::Mate(length)), "go mate {limit} in {position:?}");
                let mut after = position.clone();
                after.make(position.parse_move(&answer.best.unwrap()).unwrap());
                assert!(is_lost(&mut after, length - 1), "the move does not mate in {position:?}");
            }
        }
        if wanted == [0; 3] {
            return;
        }
    }
}

#[test]
fn go_mate_finds_mates_at_their_true_distance() {
    assert_mates_are_found([4, 4, 3]);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn go_mate_finds_two_hundred_mates() {
    assert_mates_are_found([50, 75, 75]);
}

#[test]
fn go_mate_ends_when_there_is_no_mate() {
    let answer = Engine::start().search("position startpos\ngo mate 2");
    assert!(matches!(answer.last().score, Some(Score::Centipawns(_))));
}

#[test]
fn won_endings_are_won_in_time() {
    const EMPTY: &str = "12/12/12/12/12/12/12/12";
    let mut engine = Engine::start();
    for pieces in ["KPO9", "KMP9", "KMC9", "KMOO8"] {
        let start = Position::from_fen(&format!("{EMPTY}|12/12/12/6k5/12/12/12/{pieces}|{EMPTY} w")).unwrap();
        let (positions, outcome) = play_out(&mut engine, start, ["go nodes 20000", "go nodes 2000"]);
        assert_eq!(outcome, Outcome::Checkmate { winner: Side::White }, "{pieces}");
        assert!(positions.len() <= 100, "{pieces}");
    }
}

#[test]
fn a_higher_skill_level_beats_a_much_lower_one() {
    let mut engine = Engine::start();
    for levels in [[3, 0], [5, 1]] {
        let turns = levels.map(|level| format!("setoption name Skill Level value {level}\ngo depth 9"));
        let (_, outcome) = play_out(&mut engine, Position::start(), [&turns[0], &turns[1]]);
        assert_eq!(outcome, Outcome::Checkmate { winner: Side::White }, "{levels:?}");
    }
}

#[test]
fn a_limited_elo_plays_as_the_skill_level_that_has_it() {
    let game = |options: String| {
        let mut engine = Engine::start();
        engine.tell(options);
        play_out(&mut engine, Position::start(), ["go depth 3"; 2]).0
    };
    let limited = |elo| {
        game(format!("setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}"))
    };
    let level = game("setoption name Skill Level value 3\nsetoption name UCI_Elo value 0".into());
    assert_eq!(limited(SKILL_ELO[3]), level);
    assert_ne!(limited(SKILL_ELO[3].midpoint(SKILL_ELO[4])), level);
}

#[test]
fn a_random_move_that_mates_is_reported_as_mate() {
    let setup = "setoption name Skill Level value 0\nposition startpos moves 3g13d4 3g83a2";
    let answer = Engine::start().search(format!("{setup}\ngo movetime 10 searchmoves 3d43g7"));
    assert_eq!(answer.last().score, Some(Score::Mate(1)));
}
