//! Games to put to an engine, found by the rules alone so that they exist for every variant.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::game::{Game, Outcome, Timeline};
use crate::protocol::{Command, MoveList};

/// Moves from the start position, and where they lead.
#[derive(Clone)]
pub struct Sample<G: Game> {
    moves: Vec<G::Move>,
    game: Timeline<G>,
}

impl<G: Game> Sample<G> {
    pub fn start() -> Self {
        Self { moves: Vec::new(), game: Timeline::new(G::start()) }
    }

    fn of(moves: &[G::Move]) -> Self {
        let mut game = Timeline::new(G::start());
        moves.iter().for_each(|&legal| game.play(legal));
        Self { moves: moves.to_vec(), game }
    }

    /// Random moves until the game is over.
    fn finished(seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut sample = Self::start();
        while sample.game.outcome().is_none() {
            let legal = *sample.position().legal_moves().choose(&mut random).expect("the game goes on");
            sample.moves.push(legal);
            sample.game.play(legal);
        }
        sample
    }

    /// Unfinished games of growing length, with either side to move.
    pub fn varied() -> impl Iterator<Item = Self> {
        (0..12).map(|seed| {
            let moves = Self::finished(seed).moves;
            Self::of(&moves[..(1 + 25 * seed as usize).min(moves.len() - 1)])
        })
    }

    /// A game that has ended in mate.
    pub fn mated() -> Self {
        let is_mate = |sample: &Self| matches!(sample.game.outcome(), Some(Outcome::Checkmate { .. }));
        (0..).map(Self::finished).find(is_mate).expect("the seeds never run out")
    }

    /// The same game one ply earlier.
    pub fn taken_back(&self) -> Self {
        Self::of(&self.moves[..self.moves.len() - 1])
    }

    /// A game in which the start position stands for the third time.
    pub fn repeated() -> Self {
        let start = G::start();
        let after = |position: &G, legal| {
            let mut next = position.clone();
            next.make(legal);
            (next.ply_clock() > 0).then_some(next)
        };
        let mut lines = vec![(Vec::new(), start.clone())];
        for ply in 0..4 {
            let extend = |(line, position): &(Vec<G::Move>, G)| -> Vec<_> {
                let moves = position.legal_moves().into_iter();
                moves
                    .filter(|&legal| ply < 2 || undoes(legal, line[ply - 2]))
                    .filter_map(|legal| Some(([line.as_slice(), &[legal]].concat(), after(position, legal)?)))
                    .collect()
            };
            lines = lines.iter().flat_map(extend).collect();
        }
        let cycle = lines.iter().find(|(_, position)| position.key() == start.key());
        Self::of(&cycle.expect("each side can move a piece out and back").0.repeat(2))
    }

    pub fn position(&self) -> &G {
        self.game.position()
    }

    /// The `position` command that gives the moves.
    pub fn by_moves(&self) -> Command {
        Command::Position { fen: None, moves: self.moves.iter().collect() }
    }

    /// The `position` command that gives the final FEN.
    pub fn by_fen(&self) -> Command {
        Command::Position { fen: Some(self.position().fen()), moves: MoveList::default() }
    }
}

/// Whether one move names the two squares of the other in reverse.
fn undoes<M: ToString>(later: M, earlier: M) -> bool {
    let earlier = earlier.to_string();
    let (origin, target) = earlier.split_at(earlier.len() / 2);
    later.to_string() == [target, origin].concat()
}
