//! Objects and their kinds in the editor.
//!
//! `pictures` and `labels` show each object in the viewport. `model` has the fields that the panel
//! shows, and `edit` the undo step that changes one of an object's.

mod edit;
mod labels;
mod model;
mod pictures;

pub use edit::{EditObjectCommand, ObjectEdit};
pub use labels::Labels;
pub use model::{Field, ObjectAction, ObjectsModel, Selected, Subject};
pub use pictures::Pictures;
