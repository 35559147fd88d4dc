//! What finished games add up to, during a match and afterwards.
//!
//! [`Totals`] takes games one at a time, from the runner or from journals, and every figure derives
//! from it. [`command`] is `dragonfish-match report`; [`page`] and [`chart`] build HTML reports.

pub mod chart;
pub mod command;
mod html;
mod merge;
pub mod page;
mod standings;
mod summary;
mod text;
mod totals;

pub use standings::{Standing, Standings};
pub use totals::{Duel, Entry, Totals};
