//! Just enough HTTP/1.1 for a browser on this machine: who may ask, how much, and the forms of an answer.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde::Serialize;

use super::error::Refusal;

/// The largest request line with its headers, which hold the cookies of all local servers.
const HEAD_LIMIT: u64 = 256 << 10;
const MAX_HEADERS: usize = 100;
/// A connection that stays silent, or deaf, for this long is closed.
const IDLE_LIMIT: Duration = Duration::from_secs(60);

/// The page runs only its own scripts, and no other site may frame it or embed its files.
const HEADERS: &str = "Content-Security-Policy: default-src 'self'; base-uri 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\n";

/// A request whose body is yet to be read.
pub struct Request {
    pub method: String,
    pub target: String,
    headers: Vec<(String, String)>,
}

impl Request {
    fn header(&self, wanted: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map(|(_, value)| value.as_str())
    }

    /// Whether the client wants the connection closed after the answer.
    pub fn is_last(&self) -> bool {
        self.header("Connection").is_some_and(|value| value.eq_ignore_ascii_case("close"))
    }

    /// Refuses other sites: by `Origin` if they call us, by `Host` if they point their own name at us.
    pub fn admit(&self) -> Result<(), Refusal> {
        let host = self.header("Host").ok_or(Refusal::Foreign)?;
        let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
        let is_local = matches!(name, "127.0.0.1" | "localhost");
        let is_own = self.header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
        if is_local && is_own { Ok(()) } else { Err(Refusal::Foreign) }
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        // Otherwise an answer of two writes waits 40 ms between them.
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(IDLE_LIMIT))?;
        stream.set_write_timeout(Some(IDLE_LIMIT))?;
        Ok(Self(BufReader::new(stream)))
    }

    /// The next request; an error once there is none.
    pub fn receive(&mut self) -> io::Result<Request> {
        let (mut head, mut reader) = (Vec::new(), self.0.by_ref().take(HEAD_LIMIT));
        while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        let is_whole = parsed.parse(&head).map_err(io::Error::other)?.is_complete();
        let (method, target) =
            parsed.method.zip(parsed.path).filter(|_| is_whole).ok_or(ErrorKind::UnexpectedEof)?;
        let headers = parsed
            .headers
            .iter()
            .map(|header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into()));
        Ok(Request { method: method.to_owned(), target: target.to_owned(), headers: headers.collect() })
    }

    /// Reads a body of at most `limit` bytes.
    pub fn body(&mut self, request: &Request, limit: usize) -> Result<Vec<u8>, Refusal> {
        let length = request.header("Content-Length").unwrap_or("0").parse::<usize>().ok();
        let length =
            length.filter(|_| request.header("Transfer-Encoding").is_none()).ok_or(Refusal::Length)?;
        if length > limit {
            return Err(Refusal::TooLarge(limit));
        }
        let mut bytes = vec![0; length];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Any status but 200 ends the connection, since the request's body may be unread.
    pub fn respond(&mut self, request: &Request, status: u16, media: &str, body: &[u8]) -> io::Result<()> {
        let (reason, ending) = if status == 200 { ("OK", "") } else { ("Refused", "Connection: close\r\n") };
        let length = body.len();
        let head = format!(
            "HTTP/1.1 {status} {reason}\r\n{HEADERS}{ending}Content-Type: {media}\r\nContent-Length: {length}\r\n\r\n"
        );
        let body = if request.method == "HEAD" { &[] } else { body };
        self.0.get_mut().write_all(&[head.as_bytes(), body].concat())
    }

    /// Begins an answer of JSON lines, each sent as soon as it is known.
    pub fn stream(&mut self) -> io::Result<Stream<'_>> {
        let head = format!(
            "HTTP/1.1 200 OK\r\n{HEADERS}Content-Type: application/jsonl\r\nTransfer-Encoding: chunked\r\n\r\n"
        );
        self.0.get_mut().write_all(head.as_bytes())?;
        Ok(Stream(self.0.get_mut()))
    }
}

pub struct Stream<'a>(&'a mut TcpStream);

impl Stream<'_> {
    pub fn send(&mut self, event: &impl Serialize) -> io::Result<()> {
        self.chunk(&(serde_json::to_string(event)? + "\n"))
    }

    /// Sends a blank line. Only a failed write reveals that the page has gone.
    pub fn probe(&mut self) -> io::Result<()> {
        self.chunk("\n")
    }

    pub fn close(mut self) -> io::Result<()> {
        self.chunk("")
    }

    fn chunk(&mut self, text: &str) -> io::Result<()> {
        self.0.write_all(format!("{:x}\r\n{text}\r\n", text.len()).as_bytes())
    }
}
