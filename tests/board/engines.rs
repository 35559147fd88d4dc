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
    let order = json!({ "line": line, "milliseconds": 5000, "options": { "Skill Level": 2 } });
    let events: Vec<_> = server.search(order).collect();
    assert!(
        events.iter().any(|event| event["opinion"]["mate"] == 1 && event["steps"][0]["code"] == "3d43g7")
    );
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
    assert_eq!(material(json!({ "WeightSylph": 312.5, "WeightMaterial": 100 }), Value::Null), -312.5);
    assert_eq!(material(json!({}), Value::Null), usual);
    assert_eq!(material(json!({ "WeightSylph": 500 }), json!("gygax")), -100.0);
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
        assert_eq!(next.next().unwrap()["opinion"]["centipawns"], 42);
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
    assert_eq!(first_event()["opinion"]["centipawns"], 42);
}

#[test]
fn an_agent_is_read_as_the_engine_would() {
    let server = Server::start(&[]);
    let values = server.upload("agent", b"\xef\xbb\xbf# mine\r\n\r\nsetoption name WeightMage value 1e2\r\n");
    assert_eq!(values.json(), json!({ "WeightMage": "1e2" }));
    assert!(server.upload("agent", b"\nWeightMage=3\n").refusal(400).starts_with("line 2"));
}
