//! The listener and its routes.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
#[cfg(unix)]
use std::os::fd::OwnedFd as OwnedSocket;
#[cfg(windows)]
use std::os::windows::io::OwnedSocket;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use tiny_http::{Method, Request};

use super::Config;
use super::error::{Refusal, StartError};
use super::http::{self, BODY_LIMIT, FILE_LIMIT, Stream, read_json, read_text};
use super::roster::{self, Roster};
use super::search::Search;
use super::seats::Seats;
use super::{assets, fresh_number};
use crate::game::Variant;
use crate::host::agent;
use crate::host::interrupt::Interrupt;
use crate::view::{Handler, Presentation};

/// Browsers keep a page's storage by port, so the same port brings back the last game.
const USUAL_PORT: u16 = 8288;
/// How often idle engines are looked for.
const SWEEP: Duration = Duration::from_secs(60);
const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);

/// The board of one game, listening on loopback.
pub struct Server<G> {
    listener: tiny_http::Server,
    variant: Variant,
    port: u16,
    interrupt: Interrupt,
    roster: Roster,
    seats: Seats,
    handler: Handler<G>,
}

enum Answer<'a, G: Presentation> {
    File(&'static str, &'static str),
    Json(Vec<u8>),
    Search(Box<Search<'a, G>>),
}

impl<G: Presentation> Server<G> {
    /// Tries each engine, loads the agents and opens the port.
    pub fn bind(config: &Config, interrupt: Interrupt) -> Result<Self, StartError> {
        let roster = Roster::new(config, G::suits, &interrupt)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let wanted = config.port.unwrap_or(USUAL_PORT);
        let socket = match bind(wanted) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && config.port.is_none() => bind(0),
            socket => socket,
        };
        let socket = socket.map_err(|error| StartError::Port(wanted, error))?;
        // Connections inherit this, though only a stream has the method. Without it, an answer of two
        // writes waits 40 ms between them.
        TcpStream::from(OwnedSocket::from(socket.try_clone()?)).set_nodelay(true)?;
        let port = socket.local_addr()?.port();
        let listener = tiny_http::Server::from_listener(socket, None).map_err(io::Error::other)?;
        let (seats, handler) = (Seats::default(), Handler::new(config.variant, fresh_number()));
        Ok(Self { listener, variant: config.variant, port, interrupt, roster, seats, handler })
    }

    /// The address of the page.
    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the interrupt is triggered, and then ends the engines.
    pub fn run(self) {
        let server = Arc::new(self);
        let acceptor = Arc::clone(&server);
        thread::spawn(move || {
            loop {
                if let Err(error) = acceptor.accept() {
                    log::warn!("cannot take a request: {error}");
                }
                acceptor.seats.sweep();
            }
        });
        server.interrupt.sleep(FOR_EVER);
        server.seats.close();
    }

    fn accept(self: &Arc<Self>) -> io::Result<()> {
        if let Some(request) = self.listener.recv_timeout(SWEEP)? {
            let server = Arc::clone(self);
            thread::Builder::new().spawn(move || {
                server.serve(request).unwrap_or_else(|error| log::debug!("the page has gone: {error}"));
            })?;
        }
        Ok(())
    }

    fn serve(&self, mut request: Request) -> io::Result<()> {
        match http::admit(&request).and_then(|()| self.route(&mut request)) {
            Ok(Answer::File(media, text)) => http::respond(request, 200, media, text.as_bytes()),
            Ok(Answer::Json(body)) => http::respond(request, 200, "application/json", &body),
            Ok(Answer::Search(search)) => search.run(Stream::open(request)?),
            Err(refusal) => {
                let message = refusal.to_string();
                http::respond(request, refusal.status(), "text/plain; charset=utf-8", message.as_bytes())
            }
        }
    }

    /// Everything but a file takes `POST`, for which browsers always name the origin.
    fn route(&self, request: &mut Request) -> Result<Answer<'_, G>, Refusal> {
        let path = request.url().split('?').next().unwrap_or_default().to_owned();
        match (request.method(), path.as_str()) {
            (Method::Get | Method::Head, path) => assets::find::<G>(path)
                .map(|(media, text)| Answer::File(media, text))
                .ok_or(Refusal::NotFound),
            (Method::Post, "/api/setup") => answer(json!({
                "variant": self.variant.name,
                "layout": G::LAYOUT,
                "engines": self.roster.describe_engines(),
                "agents": self.roster.describe_agents(),
            })),
            (Method::Post, "/api/search") => Ok(Answer::Search(
                Search::new(read_json(request)?, self.variant, &self.roster, &self.seats)?.into(),
            )),
            (Method::Post, "/api/agent") => {
                answer(roster::values(&agent::parse(&read_text(request, BODY_LIMIT)?)?))
            }
            (Method::Post, path) => {
                let question = path.strip_prefix("/api/").ok_or(Refusal::NotFound)?;
                let limit = if question == "library" { FILE_LIMIT } else { BODY_LIMIT };
                Ok(Answer::Json(self.handler.answer(question, read_text(request, limit)?)?))
            }
            _ => Err(Refusal::NotFound),
        }
    }
}

fn answer<'a, G: Presentation>(value: impl Serialize) -> Result<Answer<'a, G>, Refusal> {
    Ok(Answer::Json(serde_json::to_vec(&value)?))
}
