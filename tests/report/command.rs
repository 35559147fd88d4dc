use std::fs;
use std::process::{Command, Output};

use dragonfish::game::Side;
use dragonfish::record::GameRecord;
use dragonfish::record::journal::Header;
use dragonfish::stats::{Sprt, SprtModel};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::fixtures::{duel, game, header, write_journal};

/// A folder in which `report` runs.
struct Desk(TempDir);

impl Desk {
    /// Begins with the journal `a`.
    fn with(header: &Header, games: &[GameRecord]) -> Self {
        Self(TempDir::new().unwrap()).and("a", header, games)
    }

    fn and(self, name: &str, header: &Header, games: &[GameRecord]) -> Self {
        write_journal(&self.0.path().join(name), header, games);
        self
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(crate::support::RUNNER);
        command.current_dir(&self.0).arg("report").args(arguments.split_whitespace()).output().unwrap()
    }

    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, journals: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{journals} -json -"))).unwrap()
    }

    fn error(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn tested(players: &[&str]) -> Header {
    Header { sprt: Sprt::new(0.0, 10.0, 0.05, 0.05, SprtModel::Normalized).ok(), ..header(players) }
}

#[test]
fn one_run_writes_text_json_and_a_page() {
    let desk = Desk::with(&tested(&["A", "B"]), &duel("WWWLDW"));
    let text = desk.text("a -json out.json --html out.html");
    for line in [
        "Seed 7: 6 games",
        "Score of A vs B: 4 - 1 - 1  [0.750] 6",
        "Elo difference: 190.8 +/- ",
        "Ptnml(0-2): [0, 0, 1, 1, 1]",
        "SPRT: llr 0.",
        "  mate                         5   83.3%",
        "Plies: shortest 2, median 4, mean 4.5, longest 7",
    ] {
        assert!(text.contains(line), "{line} is not in\n{text}");
    }

    let report: Value = serde_json::from_str(&desk.file("out.json")).unwrap();
    assert_eq!(report["duels"][0]["pairs"], json!([0, 0, 1, 1, 1]));
    assert_eq!(report["endings"], json!({"mate": 5, "repetition": 1}));
    assert_eq!(report["white"], json!({"wins": 3, "losses": 2, "draws": 1}));

    let page = desk.file("out.html");
    assert_eq!(page.matches("<svg").count(), 4);
    assert!(["<script", "href", "src=", "url("].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn shards_add_up_to_the_whole_match_even_if_they_overlap() {
    let (whole, games) = (header(&["A", "B"]), duel("WLDDWWLWD"));
    let shard = |part| Header { shard: Some([part, 3]), programs: vec![Some(part as u32)], ..whole.clone() };
    let desk = Desk::with(&whole, &games).and("1", &shard(1), &games[..3]);
    let desk = desk.and("2", &shard(2), &games[3..6]).and("3", &shard(3), &games[6..]);
    let mut merged = desk.json("3 1 2 1");
    assert_eq!(merged["matches"][0]["shards"], json!([[1, 3], [2, 3], [3, 3]]));
    merged["matches"][0]["shards"] = json!([]);
    assert_eq!(merged, desk.json("a"));
}

#[test]
fn different_matches_join_by_name() {
    let desk = Desk::with(&header(&["A", "B"]), &duel("WWD")).and("b", &header(&["C", "B"]), &duel("LL"));
    let text = desk.text("a b");
    let table = "
             1      2      3
   1 A         -  2.5/3      -
   2 B     0.5/3      -    2/2
   3 C         -    0/2      -";
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(&text).contains(&words(table)), "{text}");
    assert_eq!(desk.json("a b")["duels"][1]["pairs"], json!([0, 0, 0, 0, 1]));
}

#[test]
fn namesakes_within_a_match_stay_apart() {
    let standings = &Desk::with(&header(&["A", "A"]), &duel("LL")).json("a")["standings"];
    assert_eq!([&standings[0]["name"], &standings[1]["name"]], ["A (2)", "A"]);
}

#[test]
fn names_stay_text() {
    let names = ["A \"x\" \\ <script>", "=1+1", "</title></svg>&"];
    for players in [&names[..2], &names[..]] {
        let hostile = Header { configuration: json!(names), ..header(players) };
        let desk = Desk::with(&hostile, &[game(1, [0, 1], Some(Side::White))]);
        assert_eq!(desk.json("a")["standings"][0]["name"], names[0]);
        let page = desk.text("a -html -");
        assert!(page.contains("A &quot;x&quot; \\ &lt;script&gt;") && !page.contains("<script"));
        assert!(!page.contains(names[2]));
    }
}

#[test]
fn each_of_many_players_has_a_colour_of_its_own() {
    let names: Vec<String> = (0..40).map(|player| format!("p{player}")).collect();
    let played: Vec<_> = (0..20).map(|pair| game(pair as u64 + 1, [2 * pair, 2 * pair + 1], None)).collect();
    let page = Desk::with(&Header { players: names, ..header(&[]) }, &played).text("a -html -");
    let legend = page.split("<li style=\"").skip(1).map(|item| item.split_once('"').unwrap().0);
    assert_eq!(legend.collect::<std::collections::HashSet<_>>().len(), 40);
}

#[test]
fn uniform_results_and_no_games_give_numbers() {
    for results in ["", "W", "WWWW", "LLLL", "DDDD"] {
        for players in [&["A", "B"][..], &["A", "B", "C"]] {
            let desk = Desk::with(&tested(players), &duel(results));
            let output = desk.text("a") + &desk.text("a -html -");
            assert!(!output.contains("NaN") && !output.contains("inf"), "{results}: {output}");
            let rows = desk.json("a")["standings"].as_array().unwrap().clone();
            assert_eq!(rows.len(), if results.is_empty() { 0 } else { 2 }, "a player needs games");
            assert!(rows.iter().all(|row| row["elo"]["value"].is_f64() && row["elo"]["margin"].is_f64()));
        }
    }
}

#[test]
fn mistakes_are_named_and_no_journal_is_overwritten() {
    let header = header(&["A", "B"]);
    let crowd = Header { players: (0..1001).map(|player| player.to_string()).collect(), ..header.clone() };
    let desk = Desk::with(&header, &duel("WW")).and("b", &header, &duel("WL")).and("crowd", &crowd, &[]);
    let before = desk.file("a");
    for (arguments, cause) in [
        ("", "name at least one journal"),
        ("a -xml x", "`-xml` is not a flag"),
        ("a -html", "-html needs a file"),
        ("a -html -json x", "-html needs a file"),
        ("a -html x -json x", "`x` is named for two outputs"),
        ("missing", "journal missing: "),
        ("a -json no/folder", "cannot write no/folder"),
        ("-html a b", "cannot write a: it is a journal"),
        ("a b", "journal b: game 2 differs"),
        ("crowd", "at most 1000 players"),
    ] {
        let error = desk.error(arguments);
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(desk.file("a"), before);
    assert!(desk.text("-help").contains("Usage: dragonfish-match report"));
}
