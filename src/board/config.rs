//! What the board is started with.

use std::path::PathBuf;

use crate::game::Variant;

/// How to serve the board.
#[derive(Debug)]
pub struct Config {
    /// The variant that the page is to open with, if not the one that it showed last.
    pub variant: Option<Variant>,
    /// The port, if not the usual one.
    pub port: Option<u16>,
    /// Whether to leave the browser alone.
    pub no_open: bool,
    /// The only programs that the server runs; if none, our own engine.
    pub engines: Vec<PathBuf>,
    /// The files of further agents.
    pub agents: Vec<String>,
}
