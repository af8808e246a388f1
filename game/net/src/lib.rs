//! Carries the messages of a Driftlands session between machines. It needs no engine.
//!
//! [`Transport`] is all that a session asks of a network. The `quic` module, behind the default
//! feature of that name, has the built-in implementations: `Quic`, and with the `iroh` feature
//! `Iroh`, which reaches a host behind a router. A transport moves bytes and never reads
//! them: `driftlands-rules` decides what they mean. [`Lagged`] makes any transport slow and lossy.
//!
//! A game need not depend on this crate. `driftlands` re-exports it as `driftlands::Transport`,
//! `driftlands::Arrival`, `driftlands::LinkStats`, `driftlands::Lagged` and `driftlands::net`.
#![warn(missing_docs)]

mod lagged;
#[cfg(feature = "quic")]
pub mod quic;
mod transport;

pub use lagged::Lagged;
pub use transport::{Arrival, LinkStats, Transport};
