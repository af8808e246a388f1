//! Version 2 of the save's body: version 1's, followed by the project that the world belongs to.
//!
//! Postcard stores fields by position, so these types are the format. Once they are released,
//! never edit them: a new version gets a new file. `tests/rules/save_bytes.rs` pins the bytes.

use super::{ProjectStamp, Save, v1};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    base: v1::Body,
    project: Option<Project>,
}

#[derive(Serialize, Deserialize)]
struct Project {
    id: String,
    name: String,
}

/// Whether `save` holds anything that version 1 has no place for.
pub(super) fn is_needed_for(save: &Save) -> bool {
    save.project.is_some()
}

impl From<Save> for Body {
    fn from(mut save: Save) -> Self {
        let project = save
            .project
            .take()
            .map(|ProjectStamp { id, name }| Project { id, name });
        Self {
            base: save.into(),
            project,
        }
    }
}

impl From<Body> for Save {
    fn from(body: Body) -> Self {
        let mut save = Self::from(body.base);
        save.project = body
            .project
            .map(|Project { id, name }| ProjectStamp { id, name });
        save
    }
}
