//! A designer's own sheet, as it is set up with the mouse.
//!
//! A [`Setup`] says where things are in the picture, and a [`SetupEditor`] changes it by clicks.
//! [`compose`] makes a land's atlas and definition from the two.

mod block;
mod compose;
mod editor;
mod layouts;
mod picture;
mod setup;
mod wang;

pub use compose::compose;
pub use editor::{SetupEditor, Tool};
pub use layouts::Layout;
pub use picture::{Picture, Pixel};
pub use setup::{Block, CoastSetup, Grid, Item, Place, Setup, StampSetup, TerrainSetup, VERSION};
pub use wang::WangTile;
