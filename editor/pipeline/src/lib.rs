//! The content pipeline of Driftlands. The `lands` command and the editor panel are both thin
//! layers over these functions.
#![warn(missing_docs)]

mod error;
mod export;
mod files;
mod island;
#[doc(hidden)]
pub mod scaffold;
mod survey;
mod workbench;

pub use error::Error;
pub use export::{Exported, export};
pub use island::Island;
