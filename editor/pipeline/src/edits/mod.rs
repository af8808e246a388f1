//! The one way in which a project's files are changed.
//!
//! Take the [`lock`], and prepare a [`transaction`]: that judges the edit, and writes nothing. The
//! lock then applies it, all or none, and gives what takes it back. The other modules prepare edits.

mod checkout;
pub mod created;
pub mod declare;
pub mod journal;
pub mod kind_fields;
pub mod lock;
pub mod nearest_filter;
pub mod new_kind;
pub mod pool;
pub mod project_id;
pub mod remedies;
pub mod settings;
pub mod sheet_draft;
pub mod transaction;
pub mod world;
