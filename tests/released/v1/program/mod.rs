//! A game and its tests, written against the public API of release 1 (commit fd74355).
//!
//! It uses nothing else in the repository, so only a change to the library can break it.

mod app;
mod checks;
pub mod files;
mod game;
mod pipe;
mod script;
