//! The games that a network learns from. They stay in their files; only where each lies is kept.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::data::{DataError, Reader, Record};

/// One game in so many is held out, up to [`MOST_HELD_OUT`].
pub const HELD_OUT: u32 = 40;
const MOST_HELD_OUT: usize = 2000;

/// Where a game lies.
#[derive(Clone, Copy)]
pub struct Place {
    file: usize,
    offset: u64,
}

/// Open files of games.
pub struct Corpus(Vec<Reader>);

/// The games of a corpus. Each comes once, in an order that is the same however they were spread
/// over the files.
#[derive(Default)]
pub struct Index {
    pub training: Vec<Place>,
    pub held_out: Vec<Place>,
    /// In the games for training.
    pub positions: u64,
}

impl Corpus {
    /// Reads all the files once, so that damage shows before any work is done.
    pub fn open(paths: &[PathBuf]) -> Result<(Self, Index), DataError> {
        let (mut readers, mut games) = (Vec::new(), BTreeMap::new());
        for (file, path) in paths.iter().enumerate() {
            let mut reader = Reader::open(path)?;
            while let (offset, Some(game)) = (reader.offset(), reader.next().transpose()?) {
                if !game.replay(|_, _, _| ()) {
                    return Err(reader.illegal(&game));
                }
                games.insert((game.number, reader.header()), (Place { file, offset }, game.positions()));
            }
            readers.push(reader);
        }
        // By number, so that a network that goes on from another has not seen these games either.
        let mut index = Index::default();
        for ((number, _), (place, positions)) in games {
            if number % HELD_OUT == HELD_OUT - 1 && index.held_out.len() < MOST_HELD_OUT {
                index.held_out.push(place);
            } else {
                index.training.push(place);
                index.positions += positions;
            }
        }
        Ok((Self(readers), index))
    }

    pub fn read(&mut self, places: &[Place]) -> Result<Vec<Record>, DataError> {
        places.iter().map(|place| self.0[place.file].game_at(place.offset)).collect()
    }
}
