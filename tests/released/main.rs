//! Opens the data that is frozen in `v1/` and `v2/`, and builds and runs the programs of `v2/`. `README.md` has the rule for them.
//!
//! The files beside this one may change. This one keeps rustfmt and the lints away from the frozen code.

mod checksums;
mod compare;
mod describe;
mod starters;
mod v1_programs;
mod v1_saves;
mod v2_files;
mod v2_programs;
mod v2_saves;

// A starter's editor and executor import the game by the name of its package, and the manual's script from its root.
extern crate self as my_game;
pub use v2_starter::{Game, fyrox};

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen")]
#[path = "v2/program/mod.rs"]
mod v2_program;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen")]
#[path = "v2/manual/mod.rs"]
mod v2_manual;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen")]
#[path = "v2/starter/game/src/lib.rs"]
mod v2_starter;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v2/starter/editor/src/main.rs"]
mod v2_starter_editor;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v2/starter/executor/src/main.rs"]
mod v2_starter_executor;

#[rustfmt::skip]
#[allow(warnings, clippy::all, clippy::pedantic, reason = "frozen, and only compiled")]
#[path = "v2/starter/lands/src/main.rs"]
mod v2_starter_lands;
