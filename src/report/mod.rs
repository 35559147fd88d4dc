//! What finished games add up to, during a match and afterwards.
//!
//! [`Totals`] takes games one at a time, from the runner or from journals, and every figure derives
//! from it. [`Merged`] reads journals for a [`Summary`]; [`page`] and [`chart`] build HTML reports.

pub mod chart;
mod format;
mod games;
mod html;
mod merge;
pub mod page;
mod standings;
mod summary;
mod text;
mod totals;

pub use format::Format;
pub use games::{Listing, ListingError, Row};
pub use merge::{MAX_PLAYERS, MergeError, Merged};
pub use standings::{Standing, Standings};
pub use summary::Summary;
pub use totals::{Duel, Entry, Totals};
