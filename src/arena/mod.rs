//! The match runner: it plays engines against each other, and records and reports their games.

pub mod journal;
pub mod pgn;
pub mod record;
pub mod report;
