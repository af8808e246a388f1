//! The content pipeline of Driftlands: it makes, checks, packs and ships the lands of a project.
//!
//! Start at [`Pipeline`], which has a method for each command. The `lands` program and the editor's
//! Lands panel are both thin layers over it. To check a land that is open in an editor and not yet
//! saved, use [`Draft`].
//!
//! A *land* is an island that docks at the *home* island for a while, and [`Island`] names either.
//! Each is painted as a Fyrox prefab, and *exported* to a `cells.json` that says where one can walk.
//! A land's *pack* is the one file that a shipped game loads it from. A *finding* is one mistake in
//! the project, with how to fix it.

#![warn(missing_docs)]

mod cancel;
mod canvas;
mod checks;
mod cli;
mod commands;
mod config_file;
mod draft;
mod error;
mod files;
mod formats;
mod import;
mod island;
mod lock;
mod markers;
mod nearest_filter;
mod pipeline;
#[doc(hidden)]
pub mod scaffold;
mod settings;
#[doc(hidden)]
pub mod terrains;
mod transaction;
mod worker;
#[doc(hidden)]
pub mod world;

pub use cli::lands_main;
pub use commands::{
    budget::{Budget, Charge, megabytes},
    create::{Created, LandStatus},
    export::Exported,
    layout::BAND_COLOURS,
    new_land::LandArt,
    pack::{Packed, Packing},
    ship::{ShipOptions, Shipment},
};
#[doc(hidden)]
pub use config_file::try_pin_project_id;
pub use draft::{Draft, Verdict};
pub use error::Error;
pub use formats::report::{Asset, Atlas, AtlasFormat, Bc3Error};
pub use import::{ImportOptions, ImportPreview, ImportSource};
pub use island::Island;
#[doc(hidden)]
pub use markers::Markers;
pub use nearest_filter::try_set_nearest_filter;
pub use pipeline::{Pipeline, Progress};
pub use settings::Settings;
pub use worker::{Worker, run_worker_if_asked};
