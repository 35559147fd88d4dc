//! The tuner, tested through the runner's binary against the real engine.

#[allow(dead_code, reason = "the runner's own tests use the rest")]
#[path = "../arena/harness.rs"]
mod harness;

mod evolution;
mod refusals;
mod resuming;
mod run;
mod training;
