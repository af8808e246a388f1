//! The one way to write a file, to lock one, and to read one. Each waits a moment for a file that
//! Windows says is in use.

mod access;
mod folder;
mod in_use;
mod lock;
mod read;
mod write;

pub(crate) use access::Access;
pub use folder::absolute;
pub(crate) use folder::create_parent;
pub(crate) use in_use::is_in_use;
pub use lock::FileLock;
pub(crate) use read::too_large;
pub use read::{read, read_text};
pub(crate) use write::{Replacement, create_secret};
pub use write::{remove, rename, temporary_path, write, write_durably};
