//! The scored positions of self-play files, one game in memory at a time.

use std::collections::VecDeque;
use std::path::PathBuf;

use crate::dragonchess::{Move, Position};
use crate::game::{Game, Timeline};
use crate::training::data::{DataError, Reader, Record};

/// A position with its labels, which are for the side to move.
pub struct Sample {
    /// The game before the move.
    pub timeline: Timeline<Position>,
    /// The move that the search chose.
    pub played: Move,
    /// The search's score, in the evaluation's own centipawns.
    pub score: i32,
    /// 1 if the side went on to win, −1 if it lost, and 0 for a draw.
    pub result: i8,
}

/// The samples of several files, in the order in which they are stored.
pub struct Samples {
    reader: Option<Reader>,
    unread: VecDeque<PathBuf>,
    waiting: VecDeque<Sample>,
}

impl Samples {
    /// Checks that each file is one of self-play games.
    pub fn open(paths: Vec<PathBuf>) -> Result<Self, DataError> {
        paths.iter().try_for_each(|path| Reader::open(path).map(drop))?;
        Ok(Self { reader: None, unread: paths.into(), waiting: VecDeque::new() })
    }

    /// Tells whether there was more to read.
    fn read_on(&mut self) -> Result<bool, DataError> {
        let Some((game, reader)) = self.reader.as_mut().and_then(|reader| Some((reader.next()?, reader)))
        else {
            self.reader = self.unread.pop_front().map(|path| Reader::open(&path)).transpose()?;
            return Ok(self.reader.is_some());
        };
        let game = game?;
        // The random plies have no score, but their positions may recur.
        let (opening, game) = (game.opening, Record { opening: 0, ..game });
        let mut timeline = Timeline::new(Position::start());
        let is_legal = game.replay(|index, position, played| {
            if index >= opening.into() {
                let result = game.result * position.side_to_move().sign() as i8;
                let score = game.plies[index].score();
                self.waiting.push_back(Sample { timeline: timeline.clone(), played, score, result });
            }
            timeline.play(played);
        });
        if is_legal { Ok(true) } else { Err(reader.illegal(&game)) }
    }
}

impl Iterator for Samples {
    type Item = Result<Sample, DataError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.is_empty() {
            match self.read_on() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => {
                    self.waiting.clear();
                    return Some(Err(error));
                }
            }
        }
        self.waiting.pop_front().map(Ok)
    }
}
