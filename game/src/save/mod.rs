//! Keeping a hosted world on the disk. `file` reads and writes it, `writer` does the writing on a
//! thread, and `autosave` decides when.

mod access;
mod autosave;
mod file;
mod in_use;
mod writer;

pub(crate) use autosave::Autosave;
pub use file::SaveFile;
