//! What the tests share: projects in temporary folders, a real engine stepped by hand, and the real binaries.

pub mod aseprite;
mod binaries;
pub mod bots;
mod disk;
mod fixture;
mod heap;
pub mod limits;
mod nodes;
mod rig;
mod running;
mod stage;
mod window;

pub use binaries::{
    PROGRAMS_ARE_BUILT, Ran, build_programs, command, run, without_package_variables, worker,
};
pub use disk::Disk;
pub use fixture::{Fixture, Sketch, atlas, rectangle};
pub use heap::Heap;
pub use nodes::{add_camera, add_sprite, all_named, named_at};
pub use rig::{FRAME_MS, Rig};
pub use running::Running;
pub use stage::Stage;
pub use window::Window;
