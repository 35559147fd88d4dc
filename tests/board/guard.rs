//! What a request cannot do.

use serde_json::json;

use crate::server::{MOCK, Server};

#[test]
fn only_the_own_page_is_served() {
    let server = Server::start(&[]);
    let own = server.host.as_str();
    let named = own.replace("127.0.0.1", "localhost");
    let rebound = own.replace("127.0.0.1", "127.0.0.1.example.com");
    for (headers, status) in [
        (format!("Host: {own}\r\nOrigin: http://{own}"), 200),
        (format!("Host: {named}\r\nOrigin: http://{named}"), 200),
        (format!("Host: {own}\r\nOrigin: http://example.com"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
        (format!("Host: {rebound}\r\nOrigin: http://{rebound}"), 403),
        (format!("Host: {rebound}"), 403),
        ("Accept: */*".to_owned(), 403),
    ] {
        for line in ["GET /", "POST /api/setup"] {
            assert_eq!(
                server.send(&format!("{line} HTTP/1.1\r\n{headers}"), b"").status,
                status,
                "{headers}"
            );
        }
    }
    // A link or an image on another site sends no origin.
    assert_eq!(server.get("/api/setup").status, 404);
    assert!(server.get("/").head.contains("frame-ancestors 'none'"));
}

#[test]
fn no_request_names_a_program_or_a_file() {
    let server = Server::start(&[MOCK]);
    let file = server.directory.path().join("agent.uci");
    std::fs::write(&file, "setoption name Seed value 1\n").unwrap();
    for (fields, cause) in [
        (json!({ "engine": MOCK }), "no engine called"),
        (json!({ "agent": file }), "no agent called"),
        (json!({ "options": { "Log File": file } }), "takes a number, true or false"),
        (json!({ "options": { "Log File": 1 } }), "no number or switch called 'Log File'"),
        (json!({ "options": { "Seed value 1\nquit": 1 } }), "no number or switch"),
        (json!({ "line": { "moves": ["2g22g3\nquit"] } }), "ply 1:"),
    ] {
        let message = server.search(fields).refusal(400);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(server.heard(""), ["uci", "quit"]);
    for path in ["/Cargo.toml", "/../Cargo.toml", "/../../tests/board/package.json", "/types.d.ts"] {
        assert_eq!(server.get(path).status, 404);
    }
}

#[test]
fn what_is_too_large_is_refused_before_it_is_read() {
    let server = Server::start(&[]);
    for (route, limit) in [("position", 64), ("open?chess", 1024)] {
        let head =
            format!("POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}", (limit << 20) + 1);
        assert_eq!(server.send(&head, b"").status, 413);
    }
    let moves = ["2b12c3", "2b82c6", "2c32b1", "2c62b8"].repeat(5001);
    assert_eq!(server.post("position", json!({ "moves": moves[..20_000] })).status, 200);
    assert!(server.post("position", json!({ "moves": moves })).refusal(400).contains("20000 plies"));
}

#[cfg(unix)]
#[test]
fn idle_connections_beyond_the_limit_of_open_files_do_no_lasting_harm() {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -n 64 && exec "$0" "$@""#, crate::server::BOARD]);
    let server = Server::start_by(shell, &[]);
    let idle: Vec<_> = (0..150).map(|_| std::net::TcpStream::connect(&server.host).unwrap()).collect();
    drop(idle);
    assert_eq!(server.get("/").status, 200);
    assert_eq!(server.search(json!({ "milliseconds": 10 })).last().unwrap()["type"], "best");
}
