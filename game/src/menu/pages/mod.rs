//! What each page says. These functions build no widget.

mod fatal;
mod join;
mod pause;
mod players;
mod worlds;

pub use fatal::fatal;
pub use join::join;
pub use pause::pause;
pub use players::players;
pub use worlds::{deleted, main, new_world, world};
