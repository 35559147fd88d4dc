//! `selfplay` and `train`.

use std::fs;
use std::path::Path;
use std::process::Command;

use dragonfish::dragonchess::network::Network;

/// What the runner printed: to standard output if it succeeded, and otherwise to standard error.
pub fn run(directory: &Path, line: &str) -> Result<String, String> {
    let mut command = Command::new(crate::support::RUNNER);
    let output = command.args(line.split(' ')).current_dir(directory).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn play(directory: &Path, flags: &str) -> Result<String, String> {
    run(directory, &format!("selfplay -nodes 200 -concurrency 1 {flags}"))
}

/// The number after the last `label`.
fn number_after(text: &str, label: &str) -> f64 {
    text.rsplit_once(label).unwrap().1.split([' ', '\n', ',']).next().unwrap().parse().unwrap()
}

#[test]
fn self_play_that_is_cut_off_anywhere_resumes_to_the_same_file() {
    let directory = tempfile::tempdir().unwrap();
    let (place, cut) = (directory.path(), directory.path().join("cut"));
    play(place, "-out whole -games 3 -srand 7").unwrap();
    let whole = fs::read(place.join("whole")).unwrap();
    for length in [24, 27, 40, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&cut, &whole[..length]).unwrap();
        play(place, "-out cut -games 3").unwrap();
        assert!(fs::read(&cut).unwrap() == whole, "cut at {length}");
    }
    fs::write(&cut, [&whole[..], &[0; 100]].concat()).unwrap();
    play(place, "-out cut -games 3").unwrap();
    assert!(fs::read(&cut).unwrap() == whole, "after the zeros of a crash");
}

#[test]
fn a_file_of_another_run_or_kind_is_refused_and_left_alone() {
    let directory = tempfile::tempdir().unwrap();
    let place = directory.path();
    play(place, "-out games -games 2 -srand 7").unwrap();
    let mut damaged = fs::read(place.join("games")).unwrap();
    // The first game claims to reach past the end of the file, as if it were the last and cut short.
    let mut overlong = damaged.clone();
    overlong.truncate(24 + 12 + 4 * usize::from(u16::from_le_bytes([damaged[30], damaged[31]])));
    overlong.splice(24..24, [0, 0, 0, 0, 0, 0, 144, 1]);
    fs::write(place.join("overlong"), overlong).unwrap();
    damaged[40] ^= 1;
    fs::write(place.join("damaged"), damaged).unwrap();
    fs::write(place.join("notes"), "my notes").unwrap();

    for (file, line, cause) in [
        ("games", "selfplay -out games -nodes 200 -srand 8", "another seed"),
        ("games", "selfplay -out games -nodes 300", "another -nodes"),
        ("games", "selfplay -out games -nodes 200 -network none", "another evaluation"),
        ("games", "selfplay -out games -network notes", "not a Dragonfish network"),
        ("games", "selfplay -out games -shard 1/2", "-srand"),
        ("games", "train -data games -out games", "not a network"),
        ("games", "train -data games -out new", "too few games"),
        ("games", "train -data games -out nowhere/new", "cannot write"),
        ("damaged", "selfplay -out damaged -nodes 200 -srand 7", "byte 24 is damaged"),
        ("damaged", "train -data damaged -out new", "byte 24 is damaged"),
        ("overlong", "selfplay -out overlong -nodes 200 -srand 7", "byte 24 is damaged"),
        ("notes", "selfplay -out notes", "not a file of self-play games"),
    ] {
        let before = fs::read(place.join(file)).unwrap();
        let error = run(place, line).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
        assert!(fs::read(place.join(file)).unwrap() == before, "{line}");
    }
}

#[test]
fn shards_train_the_same_network_as_one_run_and_it_learns() {
    let directory = tempfile::tempdir().unwrap();
    let place = directory.path();
    run(place, "selfplay -nodes 200 -concurrency 2 -out whole -games 40 -srand 3").unwrap();
    for shard in 1..=2 {
        play(place, &format!("-out part{shard} -games 40 -srand 3 -shard {shard}/2")).unwrap();
    }
    let log = run(place, "train -data whole -out whole.nnue -epochs 12").unwrap();
    run(place, "train -data part2 part1 part2 -out parts.nnue -epochs 12").unwrap();
    let [whole, parts] = ["whole.nnue", "parts.nnue"]
        .map(|name| Network::from_bytes(&fs::read(place.join(name)).unwrap()).unwrap());
    assert!(whole == parts);

    let first_epoch = log.lines().find(|line| line.starts_with("Epoch 1 ")).unwrap();
    assert!(number_after(&log, "loss ") < 0.8 * number_after(first_epoch, "loss "), "{log}");
    assert!(number_after(&log, "rounding moves a score by ") < 30.0, "{log}");
}

/// Users keep their games, so the first version of the format must always be read.
#[test]
fn a_stored_file_of_version_1_is_read() {
    let header = [b"DFSP".as_slice(), &1_u32.to_le_bytes(), &[0; 16]].concat();
    // A square is 128 for each level below it, 8 for each file and 1 for each rank.
    let [first, second, illegal] = [(304, 283), (311, 284), (311, 304)].map(|(from, to)| from | to << 9);
    let game = |number: u32, second_move: u32| {
        let plies = [first | 50 << 18, second_move | (-50_i32 << 18) as u32].map(u32::to_le_bytes);
        let body = [number.to_le_bytes(), [1, 0, 2, 0], plies[0], plies[1]].concat();
        [body.as_slice(), &crc32fast::hash(&body).to_le_bytes()].concat()
    };
    let directory = tempfile::tempdir().unwrap();
    let train = |second_move| {
        let games = (0..40).flat_map(|number| game(number, second_move));
        fs::write(directory.path().join("games"), header.iter().copied().chain(games).collect::<Vec<_>>())
            .unwrap();
        run(directory.path(), "train -data games -out network -epochs 1")
    };
    assert!(train(second).unwrap().starts_with("39 games with 78 positions; 1 held out"));
    assert!(train(illegal).unwrap_err().contains("illegal move"));
}
