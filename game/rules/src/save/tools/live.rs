//! Shows a running world's values as `lands save show` shows those of a save.

use super::edit::preview;
use crate::{ValueId, World};

impl World {
    /// How the JSON of a value begins, for a debug display that knows none of the game's types.
    pub fn value_preview(&self, id: &ValueId) -> Option<String> {
        self.values.get(id).map(preview)
    }
}
