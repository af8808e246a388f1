//! What most games use: `use driftlands::prelude::*;`.
//!
//! The rest is in [the crate's root](crate) and in [`rules`](crate::rules).

#[doc(no_inline)]
pub use crate::{
    Driftlands, Frame, LandEvent, LandNet, LandView, Project, SaveFile, from_world,
    rules::{Finding, prelude::*},
    to_world,
};
