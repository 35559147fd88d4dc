#[path = "../support/mod.rs"]
mod support;

pub use support::*;
