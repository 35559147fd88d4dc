//! What a match prints: cutechess's lines.

use std::io;

use super::schedule::Pairing;
use crate::host::console::Console;
use crate::record::GameRecord;
use crate::record::journal::Header;
use crate::report::{Standings, Totals};

/// Words the events of one match.
pub(super) struct Commentary<'a> {
    pub console: &'a Console,
    pub header: &'a Header,
    pub total_games: u64,
}

impl Commentary<'_> {
    pub fn started(&self, pairing: &Pairing) -> io::Result<()> {
        let (number, players) = (pairing.number, self.versus(pairing.players));
        self.console.print(format_args!("Started game {number} of {} ({players})", self.total_games))
    }

    pub fn finished(&self, game: &GameRecord, totals: &Totals) -> io::Result<()> {
        if let Some(sprt) = self.header.sprt {
            self.console.set_state(sprt.status_line(totals.duel(0, 1).sample()));
        }
        self.console.advance();
        let players = self.versus(game.players);
        self.console.print(format_args!("Finished game {} ({players}): {}", game.number, game.verdict))?;
        self.score(totals)
    }

    /// The score, if there are just two players.
    pub fn score(&self, totals: &Totals) -> io::Result<()> {
        match self.header.players.as_slice() {
            [first, second] => self.console.print(totals.duel(0, 1).score_line(first, second)),
            _ => Ok(()),
        }
    }

    pub fn ratings(&self, totals: &Totals) -> io::Result<()> {
        if self.header.players.len() > 2 {
            return self.console.print(Standings::new(&self.header.players, totals));
        }
        let duel = totals.duel(0, 1);
        self.console.print(duel.elo_line())?;
        self.console.print(duel.pairs_line())?;
        self.header.sprt.iter().try_for_each(|sprt| self.console.print(sprt.status_line(duel.sample())))
    }

    /// The ratings, and whatever casts doubt on them.
    pub fn summary(&self, totals: &Totals) -> io::Result<()> {
        self.ratings(totals)?;
        for (player, name) in self.header.players.iter().enumerate() {
            if let forfeits @ 1.. = totals.forfeits(player) {
                self.console.print(format_args!("Forfeits by {name}: {forfeits}"))?;
            }
        }
        if let duplicates @ 1.. = totals.duplicates() {
            self.console.print(format_args!(
                "Duplicate games: {duplicates}; they add no evidence, so the intervals are too narrow"
            ))?;
        }
        Ok(())
    }

    fn versus(&self, [white, black]: [usize; 2]) -> String {
        format!("{} vs {}", self.header.players[white], self.header.players[black])
    }
}
