//! Keeping a hosted world on the disk. `writer` does the writing on a thread, and `autosave` decides when.

mod autosave;
mod writer;

pub(crate) use autosave::Autosave;
