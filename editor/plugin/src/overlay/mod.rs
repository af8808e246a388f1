//! The coloured shapes that are drawn over an island in the viewport.
//!
//! `part` lists what the overlay can show. `drawing` turns that into shapes, and `render` puts
//! the shapes on the screen.

mod drawing;
mod frames;
mod part;
mod render;

pub use drawing::Drawing;
pub use part::{ENEMY_COLOUR, Part};
pub use render::{OverlayMaterial, show, show_cursor};
