//! The World tab: what it shows and can be asked for, and what it draws in the viewport.
//!
//! | Part | Job |
//! |---|---|
//! | `model` | What the tab shows, and what can be asked for there |
//! | `fields` | Turns what is typed into edits of the config |
//! | `forecast` | The dockings and the shares that the config gives |
//! | `handles` | Turns the mouse on home into edits of the sockets |
//! | `picture` | What is drawn: the handles, or the islands around a docked land |
//! | `art`, `render` | Loads those islands' tiles, and puts a picture on the screen |

mod art;
mod fields;
mod forecast;
mod handles;
mod model;
mod picture;
mod render;
mod sockets;

pub use art::ArtCache;
pub use fields::{TideField, WorldField};
pub use forecast::land_colour;
pub use model::{WorldAction, WorldModel, WorldPage};
pub use picture::Picture;
pub use render::WorldRenderer;
pub use sockets::{socket_colour, sockets};
