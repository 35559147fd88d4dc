//! The engine, tested through its process.

mod arenas;
mod bad_input;
mod commands;
mod embedded;
mod endurance;
mod lifetime;
mod limits;
mod lines;
mod mates;
mod network;
mod options;
mod ordering;
mod positions;
mod process;
mod scores;
mod self_play;
mod specification;
mod strength;
mod ugi;
mod weights;
