//! The command line, and the files of the page.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::server::{BOARD, MOCK, Server};

#[test]
fn a_bad_command_line_names_its_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (arguments, status, cause) in [
        (["--port", "many"], 2, "many"),
        (["--colour", "red"], 2, "--colour"),
        (["--port", &port], 1, "cannot listen on port"),
        (["--agent", "missing.uci"], 1, "agent missing.uci"),
        (["--port=0", "./missing-engine"], 1, "missing-engine"),
    ] {
        let output = Command::new(BOARD).arg("--no-open").args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn engines_of_one_name_are_told_apart() {
    let setup = Server::start(&[MOCK, MOCK]).post("setup", json!({})).json();
    assert_eq!([&setup["engines"][0]["name"], &setup["engines"][1]["name"]], ["Mock", "Mock (2)"]);
}

#[test]
fn every_kind_of_piece_has_its_drawing_and_its_rules() {
    let server = Server::start(&[]);
    let layouts = server.post("setup", json!({})).json()["layouts"].take();
    for layout in layouts.as_array().unwrap() {
        let drawings = server.get(&format!("/{}/pieces.svg", layout["family"].as_str().unwrap())).text();
        for kind in layout["kinds"].as_array().unwrap() {
            assert!(drawings.contains(&format!("id=\"piece-{}\"", kind["letter"].as_str().unwrap())));
        }
    }
    for kind in dragonfish::dragonchess::Kind::ALL {
        let mut told = layouts[0]["kinds"].as_array().unwrap().iter();
        assert!(told.any(|told| told["name"] == kind.to_string() && told["letter"] == json!(kind.letter())));
    }
}
