//! The command line, and the files of the page.

use std::fs;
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
fn every_file_of_the_page_and_every_piece_is_in_the_binary() {
    let server = Server::start(&[]);
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/board")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension != "ts") {
            assert_eq!(
                server.get(&format!("/{}", path.file_name().unwrap().display())).status,
                200,
                "{path:?}"
            );
        }
    }
    let (drawings, setup) = (server.get("/pieces.svg").text(), server.post("setup", json!({})).json());
    let kinds = setup["layout"]["kinds"].as_array().unwrap();
    for kind in dragonfish::dragonchess::Kind::ALL {
        assert!(drawings.contains(&format!("id=\"piece-{}\"", kind.letter())));
        assert!(
            kinds
                .iter()
                .any(|told| told["name"] == kind.to_string() && told["letter"] == json!(kind.letter()))
        );
    }
}
