//! The rules and the evaluation, through the library.

mod evaluation;
mod exchange;
mod network;
mod notation;
mod obvious;
mod perft;
mod properties;
mod samples;
