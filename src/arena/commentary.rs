//! What a match prints: cutechess's lines.

use std::io;

use super::config::Config;
use super::schedule::Pairing;
use crate::host::console::Console;
use crate::record::GameRecord;
use crate::record::journal::Header;
use crate::report::{Duel, Standings, Totals};
use crate::stats::{Estimate, GameCounts};

/// Words the events of one match.
pub(super) struct Commentary<'a> {
    pub console: &'a Console,
    pub header: &'a Header,
    pub config: &'a Config,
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
        let is_due = totals.games().checked_rem(self.config.output.score_interval) == Some(0);
        if is_due { self.score(totals) } else { Ok(()) }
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
        if totals.games().checked_rem(self.config.output.score_interval) != Some(0) {
            self.score(totals)?;
        }
        self.console.print(duel.elo_line())?;
        match self.config.output.as_fastchess {
            true => self.console.print(self.fastchess_block(&duel))?,
            false => self.console.print(duel.pairs_line())?,
        }
        self.header.sprt.iter().try_for_each(|sprt| self.console.print(sprt.status_line(duel.sample())))
    }

    fn fastchess_block(&self, duel: &Duel) -> String {
        let (Estimate { elo, normalized_elo, los }, games) = (duel.estimate(), duel.games);
        let percent = |share: f64| format!("{:.2} %", 100.0 * share);
        let GameCounts { wins, losses, draws } = games;
        let control = self.config.players[0].limits.control;
        let mut lines = vec![
            format!("Results of {} ({control}):", self.versus([0, 1])),
            format!("Elo: {elo:.2}, nElo: {normalized_elo:.2}"),
            format!("LOS: {}, DrawRatio: {}", percent(los), percent(games.draw_ratio())),
            format!(
                "Games: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {:.1} ({})",
                games.total(),
                games.points(),
                percent(games.score())
            ),
        ];
        lines.extend((duel.pairs.total() > 0).then(|| format!("Ptnml(0-2): {:?}", duel.pairs.0)));
        lines.extend(self.header.sprt.map(|sprt| {
            let (lower, upper) = sprt.bounds();
            format!("LLR: {:.2} ({lower:.2}, {upper:.2})", sprt.llr(duel.sample()))
        }));
        let rule = "-".repeat(50);
        format!("{rule}\n{}\n{rule}", lines.join("\n"))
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
            self.console.print(format_args!("Duplicate games: {duplicates}; they add no evidence"))?;
        }
        Ok(())
    }

    fn versus(&self, [white, black]: [usize; 2]) -> String {
        format!("{} vs {}", self.header.players[white], self.header.players[black])
    }
}
