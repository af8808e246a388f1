//! The types of the games that wrote the saves, as they were in release 0.1.0 (commit ef857ae).

pub mod expedition;
pub mod sample;
