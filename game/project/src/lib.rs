//! What Driftlands keeps on the disk. It needs no engine, so a server or a test can open a project.
//!
//! | To | See |
//! |---|---|
//! | Open a project to play it | [`Project`] |
//! | Test a game on it | [`ForProject`] |
//! | Read its definitions, valid or not | [`read_sources`] and [`read_definition`] |
//! | Open a world's save | [`SaveFile`] |
//! | Know a player, or admit one | [`Identity`] and [`JoinCode`] |
//! | Read or write a land's built form | [`pack`] |
//! | Write, lock or read any file | [`files`] |
//!
//! A game need not depend on this crate: `driftlands` re-exports what a game uses of it.
#![warn(missing_docs)]

mod definitions;
pub mod files;
mod harness;
mod identity;
mod join_code;
mod kinds;
mod land_match;
pub mod layers;
pub mod pack;
mod packs_lock;
mod project;
mod save_file;
mod stamp;

pub use definitions::{
    draft_ids, is_draft, land_ids, read_definition, read_definitions, read_sources,
    read_sources_with_drafts,
};
pub use harness::ForProject;
pub use identity::Identity;
pub use join_code::JoinCode;
pub use kinds::{foreign_kind_files, kinds, read_kinds};
pub use packs_lock::{BUILD_REPORT, PACKS_LOCK};
pub use project::{Project, SHIPPED_MANIFEST, SHIPPED_PACKS};
pub use save_file::SaveFile;
pub use stamp::{NO_PROJECT_ID, home_id, project_id};

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
