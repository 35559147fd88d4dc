//! The board's server, through the real binary. The tests of its page are in `browser/`.

mod engines;
mod games;
mod guard;
mod lessons;
mod server;
mod start;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "each suite uses a part")]
mod support;
