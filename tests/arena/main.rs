//! The runner, tested through its binary against scripted engines and the real one.

mod command_line;
mod compliance;
mod identity;
mod openings;
mod records;
mod referee;
mod resuming;
mod schedule;
mod setup;
mod stand_in;
#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "each suite uses a part")]
mod support;
mod untrusted;
