//! The one way to write a file, to lock one, and to read one. Each waits a moment for a file that
//! Windows says is in use.

mod access;
mod damage;
mod folder;
mod fyrox_text;
mod in_use;
mod link;
mod lock;
mod read;
mod write;

pub(crate) use access::Access;
pub use damage::{Damage, check_whole, conflict_finding, conflict_line};
pub use folder::absolute;
pub(crate) use folder::create_parent;
pub(crate) use in_use::is_in_use;
pub(crate) use link::follow_links;
pub use lock::FileLock;
pub(crate) use read::too_large;
pub use read::{read, read_text};
pub(crate) use write::Replacement;
pub use write::{create_secret, remove, rename, temporary_path, write, write_durably};
