//! A project's definitions: the JSON files that describe its world, and their Rust types.
//!
//! | File | Type | Holds |
//! |---|---|---|
//! | `data/land-dock.json` | [`Config`] | The timings, where lands dock, and which lands may come |
//! | `data/lands/<id>/template.json` | [`Template`] | How many nodes and enemies one kind of land has |
//! | `data/lands/<id>/cells.json` | [`Cells`] | That land's ground and markers |
//! | `data/home/cells.json` | [`Cells`] | The ground of home, the island that never leaves |
//! | `data/kinds/<id>.json` | [`Kind`] | What one kind of object, enemy or node is, and its properties |
//!
//! [`Sources`] holds the files as they were read. [`Sources::validate`] checks them and gives
//! [`Definitions`], which a host or a client plays on.

mod band;
mod cells;
mod config;
mod definitions;
mod former_id;
mod hashes;
mod id;
mod kind;
mod object;
mod object_index;
pub mod paths;
mod read_json;
mod sources;
mod template;
mod write_json;

pub use band::{Band, BandNode, NodeKind};
pub use cells::{Cells, Dock};
pub use config::{Config, PoolEntry, Seconds, Socket, Tide};
pub use definitions::{Definitions, LandDefinition};
pub(crate) use former_id::FormerId;
pub(crate) use hashes::{ContentHashes, hash};
pub use id::{id_problem, new_id_problem, reserved_name_problem};
pub use kind::{Kind, KindProperty, PropertyType, Role};
pub use object::{OUT_OF_REACH, Object, Property};
pub(crate) use object_index::{IndexedObject, ObjectIndex, object_key};
pub use read_json::{decode_text, parse};
pub use sources::{LandSource, Sources};
pub use template::{Enemies, EnemyKind, Template, Traversal};
pub use write_json::to_json;

/// The version of the definition files that this build writes, and the newest that it reads.
pub const VERSION: u32 = 1;
