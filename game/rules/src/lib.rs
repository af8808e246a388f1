//! The rules of Driftlands: every decision, with no engine, socket, file, thread or system clock.
//!
//! A tide brings islands ("lands") to the piers ("sockets") of the home island, and takes them
//! away. One visit of a land to a socket is a [`Docking`].
//!
//! | To | See |
//! |---|---|
//! | Write your game's rules | [`Game`], and the [`Turn`] that it changes the world through |
//! | Read what is docked and who is where | [`World`], from [`Machine::world`] |
//! | Test your game with several machines, in virtual time | [`harness`] |
//! | Read or validate a project's JSON | [`defs`], [`Sources`] and [`Finding`] |
//! | Know which land comes when | [`tide`] |
//! | Run a session on another engine | [`Host`] and [`Client`], which take time and messages in, and hand [`Effect`]s and messages out |
//!
//! The `driftlands` crate runs these rules on Fyrox. `use driftlands_rules::prelude::*` imports
//! what a [`Game`] needs.
#![warn(missing_docs)]

mod bytes;
mod client;
pub mod defs;
mod finding;
mod game;
mod grid;
pub mod harness;
mod host;
mod layout;
pub mod limits;
mod machine;
mod migrations;
mod panics;
mod printable;
pub mod protocol;
mod remedy;
mod save;
mod stored;
pub mod tide;
mod validate;
mod ways;
mod work;
mod world;

pub use client::{Client, ConnectionState};
pub use defs::{Definitions, Sources};
pub use finding::{Cause, Finding, Severity, nearest_name};
pub use game::{Game, NoGame, Order, Refusal, Start};
pub use grid::{Cell, Mask, Point, Side};
pub use host::{Displaced, Host, HostOptions, PlayerStatus, Spawn, Turn};
pub use layout::{EnemySpawn, LandInstance, Pick};
pub use machine::{
    DockingEvent, Driver, Effect, Ending, EventKind, Ledger, Machine, Message, Outcome,
    PlacementCounts, Slot, SlotState, Snap, Ticket,
};
pub use migrations::{KeyMigration, Migrations};
pub use printable::printable;
pub use remedy::Remedy;
#[doc(hidden)]
pub use save::{NewNames, SaveContents, SaveEdit, ValueName};
pub use save::{ProjectStamp, Save, SaveError};
pub use tide::{Docking, DockingId, Speed, TemplateId};
pub use ways::Walk;
pub use world::{
    Built, CLIP, CLIP_NAME, Entity, EntityId, EntityKind, Footing, Key, Land, ObjectId, Owner,
    PlacedObject, PlayerId, Pose, TemplateKey, TemplateObjectKey, Thing, Timer, UnreadableValue,
    ValueId, World,
};

/// What a [`Game`] normally imports: `use driftlands_rules::prelude::*`.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        Cell, Displaced, DockingId, Ending, Entity, EntityId, EntityKind, EventKind, Footing, Game,
        HostOptions, Key, Land, Migrations, NoGame, ObjectId, Order, Outcome, Owner, PlacedObject,
        PlayerId, Point, Refusal, Spawn, Start, Thing, Ticket, Timer, Turn, Walk, World,
    };
}
