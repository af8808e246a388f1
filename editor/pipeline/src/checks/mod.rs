//! The validation rules that need prefabs, pictures or measurements. Each returns findings.
//!
//! The rules that need only the JSON definitions are in the `driftlands-rules` crate.

pub mod art;
pub mod atlas;
pub mod budget;
pub mod cells;
pub mod conflicts;
pub mod cross_land;
pub mod drafts;
pub mod fit;
pub mod import_options;
pub mod imports;
pub mod kind_clips;
pub mod kind_names;
pub mod kind_uses;
pub mod layer_names;
pub mod layers;
pub mod pictures;
pub mod terrains;
pub mod ui_art;
