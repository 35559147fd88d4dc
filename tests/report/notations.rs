//! The notations in which Dragonchess games are published.

use dragonfish::dragonchess::{Move, Position, Square};
use dragonfish::game::Game;
use dragonfish::record::pgn::read::games;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::fixtures::seeded;
use crate::support::Match;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Jackman,
    Paper,
    Letters,
    Short,
    Spaced,
}

impl Style {
    const ALL: [Self; 5] = [Self::Jackman, Self::Paper, Self::Letters, Self::Short, Self::Spaced];

    fn square(self, square: Square) -> String {
        let (level, cell) = (usize::from(square.level().number()), &square.to_string()[1..]);
        match self {
            Self::Jackman | Self::Paper => format!("{}{cell}", 4 - level),
            Self::Letters => format!("{cell}{}", ["L", "M", "U"][level - 1]),
            Self::Short | Self::Spaced => square.to_string(),
        }
    }

    /// The shortest form that tells the move from all others, as a careful player writes it.
    fn write(self, position: &Position, legal: Move) -> String {
        let alike: Vec<Move> = position
            .legal_moves()
            .into_iter()
            .filter(|other| other.kind() == legal.kind() && *other != legal)
            .collect();
        let (piece, gap) = (legal.kind().letter(), if self == Self::Spaced { " " } else { "" });
        let promotion = if legal.is_promotion() { "=H" } else { "" };
        if let Some(victim) = legal.victim().filter(|_| self == Self::Jackman)
            && alike.iter().all(|other| other.victim() != Some(victim))
        {
            return format!("{piece}x{}{promotion}", victim.letter());
        }
        let files: Vec<u8> = alike
            .iter()
            .filter(|other| other.target() == legal.target())
            .map(|other| other.origin().cell().file())
            .collect();
        let (origin, step) = match self {
            Self::Jackman if !files.is_empty() => (format!("/{}", self.square(legal.origin())), "-"),
            _ if self == Self::Paper || files.contains(&legal.origin().cell().file()) => {
                (self.square(legal.origin()), "-")
            }
            _ if files.is_empty() => (String::new(), ""),
            _ if self == Self::Spaced => (self.square(legal.origin()), ""),
            _ => (legal.origin().to_string()[1..2].to_owned(), ""),
        };
        let link = if legal.victim().is_some() { "x" } else { step };
        let parts = [piece.to_string(), origin, link.to_owned(), self.square(legal.target()) + promotion];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(gap)
    }

    fn game(self, moves: &[Move]) -> String {
        let (mut position, mut text) = (Position::start(), String::new());
        for (ply, &legal) in moves.iter().enumerate() {
            text.extend((ply % 2 == 0).then(|| format!("{}.", ply / 2 + 1)));
            text += &(self.write(&position, legal) + if ply % 7 == 6 { "\n" } else { " " });
            position.make(legal);
        }
        text
    }
}

/// The main line in the protocol's notation, as both the tree and the replay have it.
fn read(text: &str) -> Result<String, String> {
    let game = games(text).next().unwrap().unwrap();
    let words = |moves: Vec<Move>| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
    let replay =
        game.replay::<Position>().map(|replay| words(replay.moves.iter().map(|ply| ply.legal).collect()));
    let tree = game
        .tree::<Position>()
        .map(|tree| words(tree.walk().filter_map(|(_, step, _)| step.legal()).collect()));
    assert_eq!(replay, tree);
    replay.map_err(|error| error.to_string())
}

#[test]
fn random_games_read_back_from_every_notation() {
    let mut random = seeded(10);
    for _ in 0..60 {
        let (mut position, mut moves) = (Position::start(), Vec::new());
        for _ in 0..random.random_range(20..500) {
            let Some(&legal) = position.legal_moves().choose(&mut random) else { break };
            position.make(legal);
            moves.push(legal);
        }
        let expected = moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        for style in Style::ALL {
            let text = style.game(&moves);
            assert_eq!(read(&text).as_ref(), Ok(&expected), "{style:?}: {text}");
        }
    }
}

#[test]
fn the_shortest_mate_reads_the_same_in_each_notation() {
    for text in [
        "1. R1d4 Rx1a2 2. R/1d4x1g7#",
        "1. R1d4 R/1g8xS/1a2 2. RxS+ 1-0",
        "1. R1d4 R:1a2 2. R×S+",
        "1. R1g1-1d4 R1g8x1a2 2. R1d4x1g7#",
        "1. Rd4U Rxa2U 2. Rd4Uxg7U",
        "1.R3d4!? Rx3a2?? 2.Rx3g7++",
        "1. 3g1 3d4 R 3g8 x 3a2 2. R3d4 -\n3g7 #",
    ] {
        assert_eq!(read(text).as_deref(), Ok("3g13d4 3g83a2 3d43g7"), "{text}");
    }
}

#[test]
fn what_is_ambiguous_or_illegal_is_named_with_its_remedy() {
    for (text, message) in [
        ("1. W2g3 W2g6 2. C1e1", "add the tag [Level1 \"sky\"] or [Level1 \"underworld\"]"),
        ("1. S3b3", "'S3b3' fits S3a2-3b3 and S3c2-3b3; write the one that is meant"),
        ("1. R1d4 G1i5 2. S1b3", "'S1b3' fits S1a2-1b3 and S1c2-1b3"),
        (
            "1. R1d4 W2g6\n2. R1d8",
            "line 2: ply 3: 'R1d8' is illegal: no piece of Gold can move so (the game was read",
        ),
        ("1. R3g1-3d4 W2g7-2g5", "ply 2: 'W2g7-2g5' is illegal: the Warrior on 2g7 cannot go to 2g5"),
        ("1. e2e3", "'e2e3' is illegal"),
        ("1. e4", "'e4' is not a move such as"),
        ("[Level1 \"top\"] 1. W2g3", "takes `sky` or `underworld`"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_tag_or_a_later_move_settles_the_numbering_and_our_own_records_need_neither() {
    for (text, moves) in [
        ("[Level1 \"sky\"] 1. C1e1", "2e13e1"),
        ("[Level1 \"sky\"] 1. C2e1-1e1", "2e13e1"),
        ("[Level1 \"underworld\"] 1. C1e1", "2e11e1"),
        ("1. C1e1 R1d5", "2e13e1 3g83d5"),
        ("1. C2e1-1e1", "2e11e1"),
        ("1. W2g3", "2g22g3"),
    ] {
        assert_eq!(read(text).as_deref(), Ok(moves), "{text}");
        let saved = games(text).next().unwrap().unwrap().tree::<Position>().unwrap().to_string();
        assert_eq!(read(&saved).as_deref(), Ok(moves), "{saved}");
    }
}

#[test]
fn the_first_moves_are_numbered_as_the_rest_of_the_game_is() {
    let first = |text: &str| {
        let replay = games(text).next().unwrap().unwrap().replay_first::<Position>(1);
        replay.map(|replay| replay.moves[0].legal.to_string()).map_err(|error| error.to_string())
    };
    for rest in ["2. R1g1-1d4", "2. R1g1-1d4 nonsense"] {
        assert_eq!(first(&format!("1. P2h1-1h3 W2g7-2g6 {rest}")).as_deref(), Ok("2h13h3"));
    }
    assert_eq!(first("1. P2h1-1h3 W2g7-2g6 2. nonsense").as_deref(), Ok("2h11h3"));
    assert!(first("1. P2h1-1h3 W2g6").unwrap_err().contains("add the tag"));
    assert_eq!(first("1. W2g3 C1e8").as_deref(), Ok("2g22g3"));
}

#[test]
fn a_book_may_be_in_any_notation() {
    let run = Match::new("-engine name=a -engine name=b -each nodes=1 -maxmoves 1 -rounds 3 -journal j");
    let run = run.file("b.pgn", "1. C1e1 R1d5\n\n1. Ce1L\n\n1. C3e1 R3d5\n");
    run.play("-openings file=b.pgn plies=1");
    let first: Vec<_> =
        run.games("j").iter().step_by(2).map(|game| game.moves.text()[..6].to_owned()).collect();
    assert_eq!(first, ["2e13e1", "2e11e1", "2e13e1"]);
}
