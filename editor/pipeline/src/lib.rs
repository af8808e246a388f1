//! The content pipeline of Driftlands: it makes, checks, packs and ships the lands of a project.
//!
//! Start at [`Pipeline`], which has a method for each command. The `lands` program and the editor's
//! Lands panel are both thin layers over it. To check a land that is open in an editor and not yet
//! saved, use [`SceneSnapshot`]. Every change to a project goes through [`EditLock`].
//!
//! A *land* is an island that docks at the *home* island for a while, and [`Island`] names either.
//! Each is painted as a Fyrox prefab, and *exported* to a `cells.json` that says where one can walk.
//! A land's *pack* is the one file that a shipped game loads it from. A *finding* is one mistake in
//! the project, with how to fix it.

#![warn(missing_docs)]

mod art;
mod canvas;
mod checks;
mod cli;
mod commands;
mod edits;
mod error;
mod exact_text;
mod files;
mod formats;
mod git;
mod island;
mod kind_art;
mod markers;
mod pipeline;
mod progress;
mod removal;
#[doc(hidden)]
pub mod scaffold;
mod sheet_file;
mod snapshot;
#[doc(hidden)]
pub mod terrains;
#[doc(hidden)]
pub mod thumbnails;
mod worker;

#[doc(hidden)]
pub use art::follow::art_sources;
pub use art::{
    biome::BiomeChange,
    follow::{ArtStatus, SheetState},
    record::followed_sheet,
};
pub use canvas::BAND_COLOURS;
pub use cli::lands_main;
pub use commands::{
    art::{Follow, Followed, can_restore_art},
    export::Exported,
    import::ImportPreview,
    new_land::LandArt,
    pack::{Packed, Packing},
    play::{PlayEvent, PlayOptions},
    resolve::{Resolution, merge_island},
    ship::{LeftOut, ShipOptions, Shipment},
};
pub use driftlands_import::{ImportOptions, LayerRole, ROLES};
#[doc(hidden)]
pub use edits::sheet_draft::SheetDraft;
pub use edits::{
    created::{Created, LandStatus},
    declare::Declared,
    kind_fields::KindEdit,
    lock::EditLock,
    nearest_filter::prepare_nearest_filter,
    new_kind::{NewKind, prepare_kind_following},
    remedies::prepare_remedy,
    settings::Settings,
    transaction::{Applied, Transaction},
};
#[doc(hidden)]
pub use edits::{project_id::prepare_project_id, world};
pub use error::Error;
pub use exact_text::exact_text;
pub use formats::budget::{Budget, Charge, megabytes};
pub use formats::import_record::ImportSource;
pub use formats::merge::{Conflict, Merged, Side, merge_scene};
pub use formats::report::{Asset, Atlas, AtlasFormat, Bc3Error};
pub use formats::visitor_tree::stable_scene;
pub use island::Island;
pub use kind_art::{
    ArtOptions, KindArt,
    record::{kind_sources, stale_kinds},
};
#[doc(hidden)]
pub use markers::{MarkerChanges, Markers};
pub use pipeline::Pipeline;
pub use progress::Progress;
pub use snapshot::{SceneSnapshot, Verdict};
pub use worker::{Worker, run_worker_if_asked};
