//! In-memory play.
