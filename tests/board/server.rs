//! A running `dragonfish-board`, and just enough of an HTTP client.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

pub use crate::support::{BOARD, MOCK};
use crate::support::{eventually, interrupt, interruptible};

/// An engine that thinks until it is stopped, and exits on `go` if it finds a file `die` or `keep-dying`.
const MOCK_SCRIPT: &str = include_str!("mock.txt");
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Server {
    child: Child,
    pub host: String,
    /// Where the mock engine keeps its files.
    pub directory: TempDir,
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_by(Command::new(BOARD), arguments)
    }

    pub fn start_by(mut command: Command, arguments: &[&str]) -> Self {
        let directory = TempDir::new().unwrap();
        command.args(["--port", "0", "--no-open"]).args(arguments).env("MOCK", directory.path());
        interruptible(command.env("MOCK_SCRIPT", MOCK_SCRIPT));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix('/'));
        Self { child, host: format!("127.0.0.1:{}", port.unwrap()), directory }
    }

    /// Sends a request line and headers as they are, and then a body.
    pub fn send(&self, head: &str, body: &[u8]) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
            .write_all(&[format!("{head}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat())
            .unwrap();
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        Response { status: head[0][9..12].parse().unwrap(), head: head.join("\n"), reader }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), b"")
    }

    pub fn upload(&self, route: &str, body: &[u8]) -> Response {
        let (host, length) = (&self.host, body.len());
        let headers = format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}");
        self.send(&format!("POST /api/{route} HTTP/1.1\r\n{headers}"), body)
    }

    pub fn post(&self, route: &str, body: Value) -> Response {
        self.upload(route, body.to_string().as_bytes())
    }

    /// Sends a user's file, while the board shows Dragonchess.
    pub fn open(&self, file: impl AsRef<[u8]>) -> Response {
        self.upload("open?dragonchess", file.as_ref())
    }

    /// Orders a search of the start position by the first engine, but for the given fields.
    pub fn search(&self, fields: Value) -> Response {
        let engine = &self.post("setup", json!({})).json()["engines"][0]["name"];
        let mut order = json!({ "ticket": 1, "game": "1", "engine": engine, "line": {} });
        let all = order.as_object_mut().unwrap();
        all.extend(fields.as_object().unwrap().clone());
        let ticket = all.remove("ticket");
        self.post("search", json!({ "seat": "test", "ticket": ticket, "order": order }))
    }

    /// The lines that mock engines have been sent that begin with `prefix`.
    pub fn heard(&self, prefix: &str) -> Vec<String> {
        let input = fs::read_to_string(self.directory.path().join("input")).unwrap();
        input.lines().filter(|line| line.starts_with(prefix)).map(str::to_owned).collect()
    }

    pub fn await_line(&self, prefix: &str) {
        eventually(&format!("the engine got {prefix}"), || !self.heard(prefix).is_empty());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        interrupt(&self.child);
        assert!(self.child.wait().unwrap().success() || thread::panicking());
    }
}

pub struct Response {
    pub status: u16,
    pub head: String,
    reader: BufReader<TcpStream>,
}

impl Response {
    /// The next chunk of a chunked body; the last is empty.
    fn chunk(&mut self) -> Vec<u8> {
        let mut size = String::new();
        self.reader.read_line(&mut size).unwrap();
        let size = usize::from_str_radix(size.trim(), 16).unwrap();
        let mut chunk = vec![0; size + 2];
        self.reader.read_exact(&mut chunk).unwrap();
        chunk.truncate(size);
        chunk
    }

    pub fn text(mut self) -> String {
        let mut bytes = Vec::new();
        if self.head.contains("Transfer-Encoding: chunked") {
            bytes = std::iter::repeat_with(|| self.chunk())
                .take_while(|chunk| !chunk.is_empty())
                .flatten()
                .collect();
        } else {
            self.reader.read_to_end(&mut bytes).unwrap();
        }
        String::from_utf8(bytes).unwrap()
    }

    pub fn json(self) -> Value {
        let (status, text) = (self.status, self.text());
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }

    /// The message of a refusal with this status.
    pub fn refusal(self, status: u16) -> String {
        assert_eq!(self.status, status);
        self.text()
    }
}

/// The events of a search.
impl Iterator for Response {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        assert_eq!(self.status, 200);
        let chunk = std::iter::repeat_with(|| self.chunk()).find(|chunk| chunk != b"\n")?;
        (!chunk.is_empty()).then(|| serde_json::from_slice(&chunk).unwrap())
    }
}
