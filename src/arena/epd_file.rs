//! The file that takes each game's last position.

use std::io;
use std::path::Path;

use crate::game::Game;
use crate::host::append::AppendFile;
use crate::host::output::{Kind, Output, OutputError};
use crate::record::GameRecord;
use crate::record::epd::Epd;

pub struct EpdFile {
    output: Output,
    file: AppendFile,
}

impl EpdFile {
    /// Opens or creates the file, and empties it unless `append` is set.
    pub fn open(path: &Path, append: bool) -> Result<Self, OutputError> {
        let output = Output::new(path, Kind::Epd)?;
        if !append {
            output.replace(io::empty())?;
        }
        Ok(Self { file: output.grow()?, output })
    }

    /// Adds a game that the referee has just checked.
    pub fn append<G: Game>(&mut self, game: &GameRecord) -> Result<(), OutputError> {
        let start = game.fen.as_deref().map(G::from_fen).transpose().expect("the game wrote this FEN");
        let mut position = start.unwrap_or_else(G::start);
        for text in game.moves.text().split_terminator(' ') {
            position.make(position.parse_move(text).expect("the referee took this move"));
        }
        self.file
            .append(format!("{}\n", Epd::of(&position)).as_bytes())
            .map_err(|error| self.output.error(error))
    }
}
