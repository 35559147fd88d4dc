//! Times `dragonfish-match report` on large journals, and the PGN reader on a large file.

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use dragonfish::arena::journal::Journal;
use dragonfish::dragonchess::Position;
use dragonfish::game::{Game, Score, Side};
use dragonfish::record::journal::Header;
use dragonfish::record::pgn::{read, write::PgnWriter};
use dragonfish::record::{Ending, GameRecord, MoveLog, Thought, Verdict};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PLIES: usize = 160;

/// A random game of ordinary length.
fn random_game(random: &mut impl RngExt) -> GameRecord {
    let (mut position, mut moves) = (Position::start(), MoveLog::default());
    for _ in 0..PLIES {
        let Some(&legal) = position.legal_moves().choose(random) else { return random_game(random) };
        let score = Some(Score::Centipawns(random.random_range(-900..900)));
        moves.push(legal, Some(Thought { score, depth: 12, time: Duration::from_millis(120) }));
        position.make(legal);
    }
    let verdict = Verdict::loss(Side::BOTH[random.random_range(0..2)], Ending::Adjudication);
    GameRecord { number: 1, round: 1, players: [0, 1], started: 0, verdict, fen: None, moves }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let samples: Vec<_> = (0..101).map(|_| random_game(&mut random)).collect();
    let header = Header { players: vec!["A".into(), "B".into()], ..Header::default() };

    for games in [1000, 100_000] {
        let folder = tempfile::tempdir()?;
        let mut journal = Journal::open(&folder.path().join("games"), &header, drop)?;
        for (number, sample) in (1..=games).zip(samples.iter().cycle()) {
            let players = if number % 2 == 1 { [0, 1] } else { [1, 0] };
            journal.append(&GameRecord {
                number,
                round: u64::div_ceil(number, 2),
                players,
                ..sample.clone()
            })?;
        }
        let mut report = Command::new(env!("CARGO_BIN_EXE_dragonfish-match"));
        report.current_dir(&folder).args(["report", "games", "-json", "json", "-html", "html"]);
        let began = Instant::now();
        assert!(report.output()?.status.success());
        println!("report of {games} games: {:.2?}", began.elapsed());
        for listing in ["-csv", "-pgn"] {
            let mut report = Command::new(report.get_program());
            report.current_dir(&folder).args(["report", "games", listing, &listing[1..]]);
            let began = Instant::now();
            assert!(report.output()?.status.success());
            println!("the same with {listing}: {:.2?}", began.elapsed());
        }
    }

    let writer = PgnWriter {
        variant: "dragonchess",
        players: vec![("A".into(), "-".into()); 2],
        ..PgnWriter::default()
    };
    let written = samples[..100].iter().map(|game| writer.write::<Position>(game));
    let text = written.collect::<Result<String, _>>()?.repeat(100);
    let began = Instant::now();
    let games = read::games(&text).collect::<Result<Vec<_>, _>>()?;
    println!("splitting {} games of PGN: {:.2?}", games.len(), began.elapsed());
    let began = Instant::now();
    games.iter().try_for_each(|game| game.replay::<Position>().map(drop))?;
    println!("replaying one: {:.2?}", began.elapsed() / games.len() as u32);
    Ok(())
}
