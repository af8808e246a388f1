//! The validation rules that need prefabs or pictures. Each returns findings.

pub mod cells;
pub mod cross_land;
pub mod layer_names;
pub mod layers;
pub mod ui_art;
