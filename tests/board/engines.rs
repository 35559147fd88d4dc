//! Searches, and the lives of the engines behind them.

use std::fs;

use serde_json::{Value, json};

use crate::server::{MOCK, Server};
use crate::support::exit_status;

const AN_HOUR: u32 = 3_600_000;

#[test]
fn a_search_reports_its_lines_and_its_move() {
    let server = Server::start(&[]);
    let line = json!({ "moves": ["3g13d4", "3g83a2"] });
    let order = json!({ "line": line, "milliseconds": 5000, "options": { "Skill Level": 3 } });
    let events: Vec<_> = server.search(order).collect();
    assert!(events.iter().any(|event| event["score"] == 999_999 && event["steps"][0]["code"] == "3d43g7"));
    assert_eq!(events.last().unwrap()["step"]["text"], "R3d4x3g7#");

    let over = json!({ "line": { "moves": ["3g13d4", "3g83a2", "3d43g7"] }, "milliseconds": AN_HOUR });
    assert_eq!(server.search(over).count(), 0);
}

#[test]
fn weights_last_only_while_they_are_asked_for() {
    let server = Server::start(&[]);
    let material = |options: Value, agent: Value| {
        let line = json!({ "moves": ["3g13a7"] });
        let order = json!({ "line": line, "explain": true, "options": options, "agent": agent });
        let report = server.search(order).next().unwrap();
        let mut terms = report["terms"].as_array().unwrap().iter();
        terms.find(|term| term[0] == "Material").unwrap()[1].as_f64().unwrap()
    };
    let usual = material(json!({}), Value::Null);
    assert_eq!(material(json!({ "WeightSylph": 312.5, "WeightMaterial": 100 }), Value::Null), 312.5);
    assert_eq!(material(json!({}), Value::Null), usual);
    assert_eq!(material(json!({ "WeightSylph": 500 }), json!("gygax")), 100.0);
}

#[test]
fn a_search_stops_when_its_page_goes() {
    let server = Server::start(&[MOCK]);
    let mut search = server.search(json!({ "milliseconds": AN_HOUR }));
    // A bound is passed on, and its line is cut where it stops being legal.
    let report = search.next().unwrap();
    assert_eq!((&report["exact"], report["steps"].as_array().unwrap().len()), (&json!(false), 1));
    assert!(server.heard("stop").is_empty());
    drop(search);
    server.await_line("stop");
}

#[test]
fn the_latest_search_has_the_seat_and_each_game_a_new_seed() {
    let server = Server::start(&[MOCK]);
    let search =
        |ticket, game| server.search(json!({ "milliseconds": AN_HOUR, "ticket": ticket, "game": game }));
    let mut running = search(1, "a");
    running.next().unwrap();
    for (ticket, game) in [(2, "a"), (4, "b")] {
        let mut next = search(ticket, game);
        assert_eq!(next.next().unwrap()["score"], 42);
        assert_eq!(running.next(), None);
        running = next;
    }
    assert_eq!(search(3, "a").next(), None);
    assert_eq!([server.heard("go").len(), server.heard("ucinewgame").len()], [3, 2]);
    let seeds = server.heard("setoption name Seed");
    assert!(seeds.len() == 2 && seeds[0] != seeds[1], "{seeds:?}");
}

#[test]
fn an_engine_that_dies_is_reported_and_replaced() {
    let server = Server::start(&[MOCK]);
    fs::write(server.directory.path().join("die"), "").unwrap();
    let first_event = || server.search(json!({ "milliseconds": AN_HOUR })).next().unwrap();
    assert_eq!(first_event()["message"], format!("Mock failed: it ended ({})", exit_status(3)));
    assert_eq!(first_event()["score"], 42);
}

#[test]
fn an_agent_is_read_as_the_engine_would() {
    let server = Server::start(&[]);
    let values = server.open(b"\xef\xbb\xbf# mine\r\n\r\nsetoption name WeightMage value 1e2\r\n");
    assert_eq!(values.json()["values"], json!({ "WeightMage": "1e2" }));
    assert!(server.open("setoption name A value 1\nWeightMage=3\n").refusal(400).starts_with("line 2"));
}

#[test]
fn an_engine_is_told_the_clocks_and_no_null_move() {
    let server = Server::start(&[MOCK]);
    let line = json!({ "moves": ["2a22a3", "--", "2b22b3"] });
    let order = json!({ "line": line, "clock": { "remaining": [60_000, 50_000], "increment": 2000 } });
    assert_eq!(server.search(order).next().unwrap()["score"], -42);
    assert_eq!(server.heard("go"), ["go wtime 60000 btime 50000 winc 2000 binc 2000"]);
    assert!(server.heard("position fen")[0].ends_with(" w - - 1 2 moves 2b22b3"));
}

#[test]
fn the_evaluation_that_some_options_give_is_named() {
    let server = Server::start(&[]);
    let named =
        |variant, values| server.post("evaluation", json!({ "variant": variant, "values": values })).json();
    assert_eq!(named("dragonchess", json!([["Skill Level", "3"]])), "the network");
    assert_eq!(named("dragonchess", json!([["WeightSylph", "250"], ["Use NNUE", "true"]])), "the weights");
    assert_eq!(named("chess", json!([])), "the weights");
}
