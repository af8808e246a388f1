//! What `lands save` does: reading and changing a save with none of the game's types.

mod contents;
mod edit;
mod floats;
mod json;
mod lands;
mod live;
mod names;
mod players;
mod stored_json;

pub use contents::SaveContents;
pub use edit::{NewNames, SaveEdit, ValueName};
