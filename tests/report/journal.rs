use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dragonfish::arena::journal::Journal;
use dragonfish::game::Score;
use dragonfish::record::journal::{Header, JournalError, JournalReader};
use dragonfish::record::{GameRecord, MoveLog, Thought};
use serde_json::json;
use tempfile::TempDir;

use crate::fixtures::{duel, header, write_journal};

/// A journal of three games.
fn sample() -> (TempDir, PathBuf, Header, Vec<GameRecord>) {
    let folder = TempDir::new().unwrap();
    let (path, header, games) =
        (folder.path().join("match.jsonl"), header(&["A \"x\" \\ é", "B"]), duel("WDL"));
    write_journal(&path, &header, &games);
    (folder, path, header, games)
}

fn read(path: &Path) -> Result<Vec<GameRecord>, JournalError> {
    JournalReader::open(path)?.collect()
}

/// The message with which a file is refused, after checking that the file is unharmed.
fn refusal(path: &Path, header: &Header) -> String {
    let before = fs::read(path).unwrap();
    let error = Journal::open(path, header, drop).unwrap_err();
    assert_eq!(fs::read(path).unwrap(), before);
    error.fault.to_string()
}

#[test]
fn format_1_stays_readable() {
    let (_folder, path, ..) = sample();
    let text = r#"{"dragonfish_journal":1,"seed":9,"players":["A","B"],"shard":[1,3],"configuration":{}}
        {"number":2,"round":1,"players":[1,0],"started":5,"fen":"F","verdict":{"result":"0-1","ending":"illegal_move","detail":"x"},"moves":{"played":"a b c d","notes":"book -35/12/20 M-2/1/0 /0/1500"}}"#;
    fs::write(&path, text).unwrap();
    assert_eq!(Header::stored(&path).unwrap().unwrap().shard, Some([1, 3]));

    let game = &read(&path).unwrap()[0];
    assert_eq!(game.verdict.to_string(), "0-1 {White makes an illegal move: x}");
    let thought = |score, depth, time| Some(Thought { score, depth, time: Duration::from_millis(time) });
    let moves = [
        ("a", None),
        ("b", thought(Some(Score::Centipawns(-35)), 12, 20)),
        ("c", thought(Some(Score::Mate(-2)), 1, 0)),
        ("d", thought(None, 0, 1500)),
    ];
    assert_eq!(game.moves.iter().collect::<Result<Vec<_>, _>>().unwrap(), moves);

    let mut rebuilt = MoveLog::default();
    moves.into_iter().for_each(|(played, thought)| rebuilt.push(played, thought));
    assert_eq!(rebuilt, game.moves);
}

#[test]
fn a_journal_cut_at_any_byte_resumes_to_the_same_file() {
    let (_folder, path, header, games) = sample();
    let whole = fs::read(&path).unwrap();
    for cut in 0..=whole.len() {
        fs::write(&path, &whole[..cut]).unwrap();
        assert!(Header::stored(&path).unwrap().is_none_or(|stored| stored == header));
        let mut replayed = Vec::new();
        let mut journal = Journal::open(&path, &header, |game| replayed.push(game)).unwrap();
        let whole_lines = whole.iter().take(cut + 1).filter(|&&byte| byte == b'\n').count();
        assert_eq!(replayed, games[..whole_lines.saturating_sub(1)], "cut at {cut}");
        games[replayed.len()..].iter().for_each(|game| journal.append(game).unwrap());
        assert_eq!(fs::read(&path).unwrap(), whole, "cut at {cut}");
    }
}

#[test]
fn a_journal_saved_by_an_editor_resumes() {
    let (_folder, path, header, _) = sample();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{feff}\r\n{} ", text.replace('\n', "\r\n\r\n"))).unwrap();
    let games = duel("WDLW");
    write_journal(&path, &header, &games[3..]);
    assert_eq!(read(&path).unwrap(), games);
}

#[test]
fn another_match_is_refused_by_the_setting_that_differs() {
    let (_folder, path, header, _) = sample();
    let other = Header { configuration: json!({"limits": [{"nodes": 200}]}), ..header.clone() };
    assert!(refusal(&path, &other).contains("configuration.limits[0].nodes was 100 and is now 200"));
    assert!(refusal(&path, &Header { seed: 8, ..header.clone() }).contains("seed was 7 and is now 8"));
    assert!(refusal(&path, &Header { shard: Some([1, 2]), ..header }).contains("shard was null"));
}

#[test]
fn other_files_are_refused_and_kept() {
    let (_folder, path, header, _) = sample();
    let good = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        ("my notes".to_owned(), "not a journal"),
        ("[Event \"?\"]\n".to_owned(), "not a journal"),
        ("{\"seed\":7}\n".to_owned(), "not a journal"),
        (good.replace("\"seed\"", ""), "line 1 is damaged"),
        (good.replace("journal\":1", "journal\":2"), "format 2"),
        (good.replace("{\"number\":2,", ""), "line 3 is damaged"),
        (good.replace("[1,0]", "[1,2]"), "line 3 is damaged: 1 and 2 are not"),
        (good + &"x".repeat(16 << 20), "line 5 is damaged: it is longer than 16 MiB"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(refusal(&path, &header).contains(cause), "{cause}");
    }
}

#[test]
fn a_second_writer_is_refused_but_not_a_reader() {
    let (_folder, path, header, games) = sample();
    let _first = Journal::open(&path, &header, drop).unwrap();
    assert_eq!(refusal(&path, &header), "another runner is writing to it");
    assert_eq!(read(&path).unwrap(), games);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let error = Journal::open(Path::new("/dev/full"), &header(&["A", "B"]), drop).unwrap_err();
    assert!(
        matches!(&error.fault, dragonfish::record::journal::Fault::Io(cause) if cause.kind() == std::io::ErrorKind::StorageFull),
        "{error}"
    );
}
