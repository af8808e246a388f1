//! The Paint tab: terrain brushes, stamps, objects and markers.
//!
//! `driftlands-terrain` chooses the tiles. Here `layers` lets it write to the scene, `stroke` turns
//! one press of the mouse into one undo step, and `objects` and `markers` make the other commands.

mod atlas;
mod layers;
pub mod markers;
mod model;
pub mod objects;
mod stroke;

pub use atlas::Atlas;
pub use layers::SceneLayers;
pub use model::{PaintAction, PaintModel, Tool, has_brushes};
pub use stroke::{Cursor, Stroke};

use crate::{overlay::OverlayMaterial, pointer::Pointer};
use driftlands::rules::Point;
use fyrox::core::uuid::Uuid;
use std::collections::HashSet;

/// The state of the Paint tab that the panel does not show.
#[derive(Default)]
pub struct PaintTools {
    pub pointer: Pointer,
    /// The mouse is down.
    pub stroke: Option<Stroke>,
    /// Where the cursor is drawn.
    pub hovered: Option<Point>,
    pub cursor_material: OverlayMaterial,
    /// The scene that the tool was chosen in.
    pub scene: Uuid,
    /// The scenes whose camera has been moved out, to make room to paint in.
    pub zoomed_out: HashSet<Uuid>,
}
