//! What most games use: `use driftlands::prelude::*;`.
//!
//! The rest is in [the crate's root](crate) and in [`rules`](crate::rules).

#[doc(no_inline)]
pub use crate::{
    Driftlands, Flags, Frame, LandEvent, LandNet, LandView, Mode, Project, SaveFile, WorldName,
    from_world,
    menu::{Menu, MenuEvent},
    rules::{Finding, prelude::*},
    to_world,
};
#[doc(no_inline)]
pub use driftlands_project::ForProject;
