//! The forms that a report takes.

use super::{Summary, html};

/// A form of the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For a terminal.
    Text,
    /// For scripts.
    Json,
    /// One self-contained page with charts.
    Html,
}

impl Format {
    /// The whole report.
    pub fn render(self, summary: &Summary) -> String {
        match self {
            Self::Text => summary.to_string(),
            Self::Json => {
                serde_json::to_string_pretty(summary).expect("the keys are words or numbers") + "\n"
            }
            Self::Html => html::render(summary),
        }
    }
}
