//! Driftlands for Fyrox: a tide brings islands ("lands") to the home island, and takes them away.
//!
//! Open a [`Project`], make a [`Driftlands`] from it, start a session, and call
//! [`Driftlands::update`] once a frame. The window, camera, player and menus stay yours, and a
//! failure is a value for you to show.
//!
//! ```no_run
//! use driftlands::{Driftlands, Frame, Project, rules::{HostOptions, NoGame, PlayerId}};
//! # fn run(context: &mut fyrox::plugin::PluginContext, scene: fyrox::core::pool::Handle<fyrox::scene::Scene>) {
//! // In `Plugin::init`:
//! let project = Project::find(None).expect("the content passes its checks");
//! let mut lands = Driftlands::new(project, context.resource_manager);
//! lands.host(NoGame, &HostOptions::new(7, Some(PlayerId(0))));
//!
//! // In `Plugin::update`:
//! lands.update(Frame::new(context, scene));
//! while let Some(land) = lands.poll_event() {
//!     println!("{} {}", land.event.template, land.event.kind.name());
//! }
//! # }
//! ```
#![warn(missing_docs)]

mod autosave;
mod content;
mod driftlands;
mod event;
mod frame;
mod io;
mod land_net;
#[doc(hidden)]
pub mod pack;
mod prefab;
mod project;
mod remotes;
mod save_file;
mod session;
mod space;
mod stage;

pub use driftlands::Driftlands;
#[cfg(feature = "quic")]
#[doc(inline)]
pub use driftlands_net::quic as net;
#[doc(inline)]
pub use driftlands_net::{Arrival, Transport};
pub use driftlands_rules as rules;
pub use event::LandEvent;
pub use frame::Frame;
pub use io::mount;
pub use land_net::LandNet;
pub use project::Project;
pub use save_file::SaveFile;
pub use space::{from_world, to_world};
pub use stage::LandView;

/// What `driftlands-pipeline` shares with this crate. It is not part of the API, and the two crates
/// must be of the same version.
#[doc(hidden)]
pub mod tooling {
    pub use crate::content::load::{Dependency, Loaded, dependencies, load};
    pub use crate::content::{PackFiles, duplicate_tiles, guard_readers, size::resident_bytes};
    pub use crate::io::mount_with;
    pub use crate::pack;
    pub use crate::prefab::*;
    pub use crate::project::{
        SHIPPED_PACKS, land_ids, read_definition, read_definitions, read_file, read_sources,
    };
    pub use crate::stage::{collider_bytes, land_shader};
}
