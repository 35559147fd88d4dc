//! The runner, tested through its binary against scripted engines and the real one.

mod command_line;
mod harness;
mod openings;
mod records;
mod referee;
mod resuming;
mod schedule;
mod setup;
mod untrusted;
