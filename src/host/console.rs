//! What the programs print, and on a terminal a progress bar below it.

use std::fmt::{Display, Write as _};
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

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
    pub fn show_test_progress(&self, done: u64) {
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

    /// Sets what stands in for the bar of a sequential test.
    pub fn set_state(&self, state: String) {
        self.bar.set_message(state);
    }
}
