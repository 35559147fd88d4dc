//! What the programs write, and what they refuse to write over.

use std::fs;

use dragonfish::record::pgn::read::games;

use crate::support::{MATE, Match};

fn played() -> Match {
    let run = Match::mocks(&[MATE, MATE]).flags("-rounds 1 -srand 5");
    run.play("-journal j -pgnout games.pgn");
    run
}

#[test]
fn no_command_adds_an_engines_errors_to_a_file_of_another_kind() {
    let game = "1. e4 *";
    let run = Match::new("").file("in.pgn", game);
    for command in ["-engine -engine", "tune", "analyse in.pgn -out out.pgn", "book -out out.epd"] {
        run.refuse(&format!("{command} -each nodes=1 stderr=in.pgn"), "it is a PGN file, not a text file");
    }
    assert_eq!(run.read("in.pgn"), game);
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let run = played()
        .file("net", b"DFNN\x01\0\0\0")
        .file("self-play", b"DFSP\x01\0\0\0")
        .file("book", "8/8/8/8/8/k7/8/K6R w - -\n")
        .file("agent", "# mine\nsetoption name Hash value 1\n")
        .file("engines.json", "[{\"name\": \"x\"}]")
        .file("index.html", "<!DOCTYPE html><p>My page</p>")
        .file("notes", "1. Buy milk\n");
    let outputs = [("html", "page"), ("json", "figures"), ("csv", "table"), ("pgn", "games.pgn")];
    let report = run.beside("report j");
    outputs.iter().for_each(|(flag, own)| drop(report.succeed(&format!("-{flag} {own}"))));
    let others = ["j", "net", "self-play", "book", "agent", "engines.json", "index.html", "notes"];
    for name in others.into_iter().chain(outputs.map(|(_, own)| own)) {
        let before = fs::read(run.path(name)).unwrap();
        for (flag, own) in outputs {
            match name == own {
                true => drop(report.succeed(&format!("-{flag} {name}"))),
                false => report.refuse(&format!("-{flag} {name}"), &format!("cannot write {name}: it ")),
            }
        }
        if name != "games.pgn" {
            run.refuse(&format!("-pgnout {name}"), name);
            run.refuse(&format!("-pgnout file={name} append=false"), name);
        }
        assert_eq!(fs::read(run.path(name)).unwrap(), before, "{name}");
    }
    assert_eq!(fs::read_dir(run.path("")).unwrap().count(), others.len() + outputs.len());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let run = played().file("page", "");
    std::os::unix::fs::symlink("page", run.path("link")).unwrap();
    run.beside("report j -html link").succeed("");
    let before = run.read("page");
    assert!(before.ends_with("</html>"));

    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" report j -html page";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, crate::support::RUNNER]).current_dir(run.path("")).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write page"), "{output:?}");
    assert_eq!((run.read("page"), fs::read_dir(run.path("")).unwrap().count()), (before, 4));
}

#[test]
fn matches_that_share_a_seed_and_a_second_share_a_pgn_file() {
    let run = played();
    // The other match differs only in a name.
    fs::write(run.path("k"), run.read("j").replacen("[\"A\",\"B\"]", "[\"C\",\"B\"]", 1)).unwrap();
    let other =
        run.beside("-openings plies=0 -each nodes=1 -rounds 1").mock(MATE, "name=C").mock(MATE, "name=B");
    for _ in 0..2 {
        other.play("-journal k -pgnout games.pgn");
        let text = run.read("games.pgn");
        let whites: Vec<_> =
            games(&text).map(|game| game.unwrap().tag("White").unwrap().to_owned()).collect();
        assert_eq!(whites, ["A", "B", "C", "B"]);
    }
}

#[test]
fn games_whose_identity_has_no_checksum_are_not_written_again() {
    let run = played();
    let shorten = |line: &str| match line.starts_with("[GameId") {
        true => format!("{}\"]\n", line.rsplit_once('-').unwrap().0),
        false => format!("{line}\n"),
    };
    let whole: String = run.read("games.pgn").lines().map(shorten).collect();
    let run = run.file("games.pgn", &whole[..whole.len() - 30]);
    run.play("-journal j -pgnout games.pgn");
    assert_eq!(run.read("games.pgn"), whole);
}

#[test]
fn a_name_that_looks_like_a_number_or_a_date_stays_text() {
    let run = Match::new("-openings plies=0 -each nodes=1").mock(MATE, "name=0.10").mock(MATE, "name=1-2");
    run.play("-journal j");
    assert!(run.beside("report j -csv -").succeed("").stdout.contains(",\"'0.10\",\"'1-2\","));
}

#[test]
fn a_report_lists_each_game_once() {
    let run = Match::new("-openings plies=0 -each nodes=1 -rounds 2").mock(MATE, "name==1+1");
    let run = run.mock(MATE, "").word("name=Zoë \"x\", y");
    run.play("-journal j -pgnout games.pgn");
    run.beside("report j j -csv table -pgn copy.pgn").succeed("");
    assert_eq!(run.read("copy.pgn"), run.read("games.pgn"));

    let table = run.read("table");
    let rows: Vec<_> = table.split_terminator("\r\n").collect();
    let header =
        "\u{feff}match,game,round,white,black,result,white_points,ending,plies,duplicate,started,fen,moves";
    assert_eq!((rows.len(), rows[0]), (5, header));
    assert!(rows[1].starts_with("1,1,1,\"'=1+1\",\"Zoë \"\"x\"\", y\",1-0,1,mate,3,false,20"), "{table}");
    assert!(
        rows[4].contains(",mate,3,true,") && rows[4].ends_with("Z,\"\",\"3g13d4 3g83a2 3d43g7\""),
        "{table}"
    );
}
