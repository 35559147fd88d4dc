//! The lines of UCI and UGI as values, for both ends of the pipe. `protocol.md` specifies them.
//!
//! A [`Command`] goes to an engine and a [`Reply`] comes back. Both parse from one line and print
//! as one line, without the line feed. Moves and FEN stay text, so nothing here knows the rules.
//! [`process`] joins them to an [`Engine`](crate::engine::Engine).
//!
//! ```
//! use dragonfish::protocol::{Command, Go, Reply};
//!
//! let go = Command::Go(Go { depth: Some(3), ..Go::default() });
//! assert_eq!(go.to_string(), "go depth 3");
//! assert_eq!(Command::parse("go\tdepth  3\r\n")?, Some(go));
//!
//! let answer = Reply::BestMove { best: Some("2g22g3".into()), ponder: None };
//! assert_eq!(Reply::parse("bestmove 2g22g3"), Some(answer));
//! # Ok::<(), dragonfish::protocol::Refusal>(())
//! ```
//!
//! `vampirc-uci` reads the commands without arguments, and prints the
//! handshake and `info`. It knows only 8×8 squares and panics on large numbers, so `nom` reads
//! everything that carries numbers, moves or free text.

pub mod agent;
mod command;
mod go;
mod info;
mod move_list;
mod option;
pub mod process;
mod refusal;
mod reply;
mod setting;
mod ugi;
mod words;

pub use command::{Command, MAX_LINE_BYTES};
pub use go::Go;
pub use info::Info;
pub use move_list::MoveList;
pub use refusal::{Refusal, Subject, SyntaxError};
pub use reply::Reply;
pub use setting::{Setting, values_of};
pub use ugi::{Dialect, Query};

pub use crate::engine::OptionDeclaration;
pub use crate::game::Bound;
