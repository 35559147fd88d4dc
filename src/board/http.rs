//! Who may ask, how much they may send, and the forms of an answer.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tiny_http::{Header, Request, Response};

use super::error::Refusal;

/// The largest body, unless it is a PGN file.
pub const BODY_LIMIT: usize = 16 << 20;

/// The largest PGN file.
pub const FILE_LIMIT: usize = 1 << 30;

/// The page runs only its own scripts, and no other site may frame it or embed its files.
const HEADERS: [(&str, &str); 4] = [
    ("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

/// Refuses other sites: by `Origin` if they call us, by `Host` if they point their own name at us.
pub fn admit(request: &Request) -> Result<(), Refusal> {
    let header = |name| {
        let found = request.headers().iter().find(|header| header.field.equiv(name));
        found.map(|header| header.value.as_str())
    };
    let host = header("Host").ok_or(Refusal::Foreign)?;
    let name = host.rsplit_once(':').map_or(host, |(name, _port)| name);
    let is_local = matches!(name, "127.0.0.1" | "localhost");
    let is_own = header("Origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    if is_local && is_own { Ok(()) } else { Err(Refusal::Foreign) }
}

/// Reads a body of at most `limit` bytes.
pub fn read_text(request: &mut Request, limit: usize) -> Result<String, Refusal> {
    let declared = request.body_length().unwrap_or(0);
    if declared > limit {
        return Err(Refusal::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(declared);
    if request.as_reader().take(limit as u64 + 1).read_to_end(&mut bytes)? > limit {
        return Err(Refusal::TooLarge(limit));
    }
    Ok(String::from_utf8(bytes)?)
}

pub fn read_json<T: DeserializeOwned>(request: &mut Request) -> Result<T, Refusal> {
    Ok(serde_json::from_str(&read_text(request, BODY_LIMIT)?)?)
}

pub fn respond(request: Request, status: u16, media: &str, body: &[u8]) -> io::Result<()> {
    let headers = HEADERS.into_iter().chain([("Content-Type", media)]);
    let headers =
        headers.map(|(name, value)| Header::from_bytes(name, value).expect("our headers are ASCII"));
    request.respond(Response::new(status.into(), headers.collect(), body, Some(body.len()), None))
}

/// An answer of JSON lines, each sent as soon as it is known. The library's own would hold them back.
pub struct Stream(Box<dyn Write + Send>);

impl Stream {
    pub fn open(request: Request) -> io::Result<Self> {
        let mut writer = request.into_writer();
        writer.write_all(
            b"HTTP/1.1 200 OK\r\nContent-Type: application/jsonl\r\nTransfer-Encoding: chunked\r\n",
        )?;
        for (name, value) in HEADERS {
            write!(writer, "{name}: {value}\r\n")?;
        }
        writer.write_all(b"\r\n")?;
        Ok(Self(writer))
    }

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
        write!(self.0, "{:x}\r\n{text}\r\n", text.len())?;
        self.0.flush()
    }
}
