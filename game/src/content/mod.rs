//! Loading and unloading the content of lands.
//!
//! Start at `store`: it keeps a land loaded while some slot has a [`Hold`] on it. Each load is a
//! `job` on a thread, which reads loose files through `load` or a pack through `pack_files`.
//! `unload` frees a land that no slot holds. The other modules work around the engine.

mod atlas;
pub mod duplicate_tiles;
mod guard;
mod job;
pub mod load;
mod mount;
mod pack_files;
mod project_io;
pub mod shared;
pub mod size;
mod store;
pub mod tile_chunks;
mod unload;
mod unpack;
mod upload;

pub use guard::{ReaderPanics, guard_readers};
pub use job::{Content, Job};
pub use mount::{mount, mount_with};
pub use pack_files::PackFiles;
pub use store::{Hold, Store};
