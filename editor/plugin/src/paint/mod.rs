//! The Paint tab: terrain brushes, stamps, objects and markers.
//!
//! `driftlands-terrain` chooses the tiles. Here `layers` lets it write to the scene, `stroke` turns
//! one press of the mouse into one undo step, and `objects` and `markers` make the other commands.
//! `following` adds to any of them what it does to the markers. `select` has the Select tool's edits.

mod atlas;
mod following;
mod layers;
pub mod markers;
mod model;
pub mod objects;
pub mod select;
mod stroke;

pub use atlas::Atlas;
pub use following::{LandBefore, with_markers};
pub use layers::SceneLayers;
pub use model::{PaintAction, PaintModel, Tool, has_brushes};
pub use stroke::{Cursor, Stroke};
