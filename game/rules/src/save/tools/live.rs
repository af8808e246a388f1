//! Shows a running world's values as `lands save show` shows those of a save.

use super::edit::preview;
use crate::{Owner, ValueId, World};

impl World {
    /// What `lands save` calls a [lasting](Self::lasting) owner, such as `land:crag/shrine`.
    #[doc(hidden)]
    pub fn lasting_name(&self, owner: Owner) -> String {
        let saved = self.saved_lasting_owner(owner);
        saved.map(|it| it.to_string()).unwrap_or_default()
    }

    /// How the JSON of a value begins, for a debug display that knows none of the game's types.
    pub fn value_preview(&self, id: &ValueId) -> Option<String> {
        self.values.get(id).map(preview)
    }
}
