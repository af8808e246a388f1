//! Turns a map of Tiled or LDtk into an island: [`convert()`] takes a [`Request`], and gives an
//! [`ImportedIsland`] as plain data. It needs no engine, and writes nothing.
//!
//! A module uses only those that are below it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `convert`, `island` | Runs the steps; their result |
//! | `art` | Step 5 lays the pieces out as an atlas and tile map layers |
//! | `plan` | Step 4 chooses the walkable ground, the docks and the markers |
//! | `ground`, `background`, `mainland` | The floors; whether the background colour is one; the piece that is walked on |
//! | `home`, `template`, `markers` | Home's piers; a land's counts; its marker layers |
//! | `request`, `atlas` | What is asked for; where each tile goes |
//! | `bake` | Step 3 cuts all that is drawn into pieces of one tile, and finds the walls and objects |
//! | `purposes`, `roles` | Step 2 decides what each object and each layer is for |
//! | `read` | Step 1 parses each editor's files into the one model of a map |
//! | `passages` | Opens the doorways that rounding to cells has shut |
//! | `objects`, `kinds`, `walls`, `shapes` | The ids and properties of objects; their kinds; which tiles block; the cells under an outline |
//! | `patch` | A part of one cell |
//! | `pieces`, `sampler`, `pictures`, `picture_file` | The distinct tiles; resampling; reading pictures |
//! | `conventions`, `map` | What names usually mean; the model |
//! | `options`, `notes`, `geometry` | What the user says; what the user is told; rectangles and grids |
//!
//! A step fails with a clause, such as "its tiles have no size", that completes the sentence
//! "MAP cannot be imported: ".
//!
//! This crate serves `driftlands-pipeline` of the same version, and has no API of its own.

mod art;
mod atlas;
mod background;
mod bake;
mod conventions;
mod convert;
mod geometry;
mod ground;
mod home;
mod island;
mod kinds;
mod mainland;
mod map;
mod markers;
mod notes;
mod objects;
mod options;
mod passages;
mod patch;
pub mod picture_file;
mod pictures;
mod pieces;
mod plan;
mod purposes;
mod read;
mod request;
mod roles;
mod sampler;
mod shapes;
pub mod template;
mod walls;

pub use art::Layer;
pub use atlas::{Atlas, KeptTile, TileAnimation};
pub use convert::convert;
pub use geometry::flip_y;
pub use island::ImportedIsland;
pub use kinds::{KindNames, Kinds};
pub use markers::{BandMarkers, Markers};
pub use notes::{Notes, quoted};
pub use options::ImportOptions;
pub use read::{WangSheet, is_ldtk};
pub use request::{Error, Previous, Request};
pub use roles::{LayerRole, ROLES};
