//! What a match prints: cutechess's lines, and on a terminal a progress bar below them.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::journal::Header;
use super::pool::Trace;
use super::process::Direction;
use super::record::GameRecord;
use super::report::{Standings, Totals};
use super::schedule::Pairing;

/// Where the dialogue with the engines is logged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebugLog {
    /// Among the other lines.
    Console,
    /// At the end of a file.
    File(PathBuf),
}

/// Standard output, a line at a time. No line is blank, and into a pipe all are ASCII.
#[derive(Clone, Debug)]
pub struct Console {
    bar: ProgressBar,
    is_terminal: bool,
}

impl Default for Console {
    fn default() -> Self {
        Self { bar: ProgressBar::hidden(), is_terminal: io::stdout().is_terminal() }
    }
}

impl Console {
    /// Prints text, with an escape for each character that is not fit to print.
    pub fn print(&self, text: impl Display) -> io::Result<()> {
        let mut lines = String::new();
        for character in text.to_string().chars() {
            if matches!(character, '\n' | ' '..='~') || (self.is_terminal && !character.is_control()) {
                lines.push(character);
            } else {
                write!(lines, "{}", character.escape_default()).expect("a String takes any text");
            }
        }
        lines.push('\n');
        self.bar.suspend(|| io::stdout().write_all(lines.as_bytes()))
    }

    /// Shows the progress bar, if this is a terminal.
    pub fn show_progress(&self, done: u64, total: u64) {
        self.bar.set_length(total);
        self.show("{wide_bar} {pos}/{len} games, {eta} left", done);
    }

    /// Nobody knows the length of a sequential test, so its state stands in for the bar.
    pub(super) fn show_test_progress(&self, done: u64) {
        self.show("{pos} games  {wide_msg}", done);
    }

    fn show(&self, template: &str, done: u64) {
        self.bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        self.bar.set_position(done);
        self.bar.reset_eta();
        self.bar.set_draw_target(ProgressDrawTarget::stdout());
    }

    /// Counts a game on the progress bar.
    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Removes the progress bar.
    pub fn hide_progress(&self) {
        self.bar.finish_and_clear();
    }

    /// Logs each line as cutechess does: `MILLISECONDS >NAME(ID): LINE`, with `<` for an answer.
    pub fn trace(&self, log: &DebugLog) -> io::Result<Trace> {
        let file = match log {
            DebugLog::Console => None,
            DebugLog::File(path) => {
                Some(File::options().append(true).create(true).open(path).map_err(|error| {
                    io::Error::new(error.kind(), format!("log {}: {error}", path.display()))
                })?)
            }
        };
        let (console, began) = (self.clone(), Instant::now());
        Ok(Arc::new(move |name, id, direction, line| {
            let arrow = if direction == Direction::Sent { '>' } else { '<' };
            let line = format!("{} {arrow}{name}({id}): {line}", began.elapsed().as_millis());
            let written = match file.as_ref() {
                Some(mut file) => file.write_all((line + "\n").as_bytes()),
                None => console.print(line),
            };
            written.unwrap_or_else(|error| log::warn!("cannot write the debug log: {error}"));
        }))
    }
}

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
            self.console.bar.set_message(sprt.status_line(totals.duel(0, 1).sample()));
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
