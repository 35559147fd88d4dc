//! The listener and its routes.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::error::{Refusal, StartError};
use super::http::{Connection, Request};
use super::roster::Roster;
use super::search::{Search, Ticket};
use super::seats::Seats;
use super::{Config, assets, fresh_number};
use crate::host::interrupt::Interrupt;
use crate::view::{Handler, with_game};

/// Browsers keep a page's storage by port, so the same port brings back the games.
const USUAL_PORT: u16 = 8288;
/// The largest body, unless it is a user's file.
const BODY_LIMIT: usize = 64 << 20;
const FILE_LIMIT: usize = 1 << 30;
/// How often idle engines are looked for.
const SWEEP: Duration = Duration::from_secs(60);
const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);
/// How long to wait when the system has no descriptor or thread left for a connection.
const RESPITE: Duration = Duration::from_millis(50);

/// The board, listening on loopback.
pub struct Server {
    listener: TcpListener,
    port: u16,
    interrupt: Interrupt,
    roster: Roster,
    seats: Seats,
    handler: Handler,
}

impl Server {
    /// Tries each engine, loads the agents and opens the port.
    pub fn bind(config: &Config, interrupt: Interrupt) -> Result<Self, StartError> {
        let roster = Roster::new(config, &interrupt)?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let wanted = config.port.unwrap_or(USUAL_PORT);
        let listener = match bind(wanted) {
            Err(error) if error.kind() == ErrorKind::AddrInUse && config.port.is_none() => bind(0),
            listener => listener,
        };
        let listener = listener.map_err(|error| StartError::Port(wanted, error))?;
        let handler = Handler::new(roster.offer(config.variant), fresh_number());
        Ok(Self {
            port: listener.local_addr()?.port(),
            listener,
            interrupt,
            roster,
            seats: Seats::default(),
            handler,
        })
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
                    log::debug!("cannot take a connection: {error}");
                    thread::sleep(RESPITE);
                }
            }
        });
        let sweeper = Arc::clone(&server);
        thread::spawn(move || {
            loop {
                thread::sleep(SWEEP);
                sweeper.seats.sweep();
            }
        });
        server.interrupt.sleep(FOR_EVER);
        server.seats.close();
    }

    fn accept(self: &Arc<Self>) -> io::Result<()> {
        let ((stream, _), server) = (self.listener.accept()?, Arc::clone(self));
        let serve =
            move || server.serve(stream).unwrap_or_else(|error| log::debug!("the page has gone: {error}"));
        thread::Builder::new().spawn(serve).map(drop)
    }

    fn serve(&self, stream: TcpStream) -> io::Result<()> {
        let mut connection = Connection::new(stream)?;
        loop {
            let request = connection.receive()?;
            match request.admit().and_then(|()| self.answer(&request, &mut connection)) {
                Ok(()) if request.is_last() => return Ok(()),
                Ok(()) => {}
                Err(Refusal::Io(error)) => return Err(error),
                Err(refusal) => {
                    let message = refusal.to_string();
                    return connection.respond(
                        &request,
                        refusal.status(),
                        "text/plain; charset=utf-8",
                        message.as_bytes(),
                    );
                }
            }
        }
    }

    /// Everything but a file takes `POST`, for which browsers always name the origin.
    fn answer(&self, request: &Request, connection: &mut Connection) -> Result<(), Refusal> {
        let question = request.target.strip_prefix("/api/");
        let is_file = question.is_some_and(|question| question.starts_with("open?"));
        let body = connection.body(request, if is_file { FILE_LIMIT } else { BODY_LIMIT })?;
        Ok(match (request.method.as_str(), question) {
            ("GET" | "HEAD", None) => {
                let path = request.target.split('?').next().unwrap_or_default();
                let (media, bytes) = assets::find(path).ok_or(Refusal::NotFound)?;
                connection.respond(request, 200, media, bytes)
            }
            ("POST", Some("search")) => {
                let ticket: Ticket = serde_json::from_slice(&body)?;
                with_game!(ticket.order.line.rules()?, G => {
                    Search::<G>::new(ticket, &self.roster, &self.seats)?.run(connection.stream()?)
                })
            }
            ("POST", Some(question)) => connection.respond(
                request,
                200,
                "application/json",
                self.handler.answer(question, body)?.as_bytes(),
            ),
            _ => return Err(Refusal::NotFound),
        }?)
    }
}
