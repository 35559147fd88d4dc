//! A function from a game to a move, behind the engine's own protocol.

use std::io::Read;

use super::Cause;
use super::duel::Chooser;
use super::encoding::Spatial;
use super::playout::{AnyPlayout, Playout, parse_legal};
use crate::either;
use crate::engine::Engine;
use crate::game::{Outcome, Timeline, Variant};
use crate::protocol::process::{self, Guest};
use crate::protocol::{Go, MoveList};

/// A player that is no more than its choice of moves.
pub struct Agent {
    /// Its `id name` and `id author`.
    pub identity: [String; 2],
    /// What chooses its moves.
    pub chooser: Box<Chooser>,
    /// Whether a mate in one is played without asking, as `protocol.md` demands of an engine.
    pub takes_mates: bool,
}

struct Seated {
    agent: Agent,
    game: AnyPlayout,
}

impl Agent {
    /// Answers the commands in `input` on standard output, as [`process::run`] does. `start` is a
    /// new game of the first variant.
    pub fn serve(self, input: impl Read, start: AnyPlayout) {
        let engine = Engine::new(either!(&start, game => game.variant()));
        process::run_for(Some(Box::new(Seated { agent: self, game: start })), input, engine);
    }

    fn choose<G: Spatial>(&self, game: &Playout<G>, listed: &MoveList) -> Result<Option<String>, Cause> {
        if game.timeline().binding_outcome().is_some() {
            return Ok(None);
        }
        let position = game.position();
        let listed: Vec<_> = listed.iter().map(|text| position.parse_move(text)).collect::<Result<_, _>>()?;
        let allowed = if listed.is_empty() { position.legal_moves() } else { listed };
        let mates = |&legal: &G::Move| {
            let mut after = Timeline::new(position.clone());
            after.play(legal);
            matches!(after.outcome(), Some(Outcome::Checkmate { .. }))
        };
        let chosen = match allowed.iter().copied().find(|legal| self.takes_mates && mates(legal)) {
            Some(mate) => mate,
            None => parse_legal(position, &(self.chooser)(G::erase(game.clone()))?)?,
        };
        // The function knows nothing of `searchmoves`.
        Ok(Some(if allowed.contains(&chosen) { chosen } else { allowed[0] }.to_string()))
    }
}

impl Guest for Seated {
    fn identity(&self) -> [String; 2] {
        self.agent.identity.clone().map(|text| text.replace(char::is_control, " "))
    }

    fn follow(&mut self, variant: Variant, fen: Option<&str>, moves: &MoveList) {
        const ACCEPTED: &str = "the engine has accepted this position";
        self.game = AnyPlayout::open(Some(variant.name), fen).expect(ACCEPTED);
        moves.iter().try_for_each(|text| self.game.push_text(text)).expect(ACCEPTED);
    }

    fn choose(&mut self, go: &Go) -> Result<Option<String>, String> {
        either!(&self.game, game => self.agent.choose(game, &go.search_moves))
            .map_err(|error| error.to_string())
    }
}
