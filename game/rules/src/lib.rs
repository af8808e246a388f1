//! The rules of Driftlands, with no engine, socket, file, thread or system clock.
//!
//! [`Sources`] are validated into [`Definitions`]. A [`Host`] or a [`Client`] then takes time and
//! messages in and hands [`Effect`]s and messages out. The `driftlands` crate carries the effects
//! out on Fyrox, and [`harness`] carries them out in memory.
#![warn(missing_docs)]

mod client;
pub mod defs;
mod effect;
mod finding;
mod game;
mod grid;
pub mod harness;
mod host;
mod layout;
mod ledger;
pub mod limits;
mod machine;
mod placement;
pub mod protocol;
mod save;
mod slots;
pub mod tide;
mod validate;
mod world;

pub use client::Client;
pub use defs::{Definitions, Sources};
pub use effect::{Effect, Ending, Event, EventKind};
pub use finding::{Cause, Finding, Severity, nearest_name};
pub use game::{Game, NoGame, Order, Refusal};
pub use grid::{Cell, Mask, Point, Side};
pub use host::{Host, HostOptions, Turn};
pub use layout::{EnemySpawn, LandInstance, Pick};
pub use ledger::Ledger;
pub use machine::{Machine, Snap};
pub use placement::PlacementCounts;
pub use save::{Save, SaveError};
pub use slots::{Slot, SlotState};
pub use tide::{Docking, DockingId, Speed, TemplateId};
pub use world::{Entity, EntityId, EntityKind, Land, PlayerId, Pose, World};
