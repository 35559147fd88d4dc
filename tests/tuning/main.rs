//! The tuner, tested through the runner's binary against the real engine.

#[path = "../support/mod.rs"]
#[allow(dead_code, reason = "each suite uses a part")]
mod support;

mod evolution;
mod learning;
mod refusals;
mod resuming;
mod run;
mod search;
mod training;
