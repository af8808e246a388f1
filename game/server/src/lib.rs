//! Starts and runs a Driftlands session, with no engine.
//!
//! | To | See |
//! |---|---|
//! | Run a whole dedicated server | [`run`] |
//! | Read the command line | [`Flags`] |
//! | List, create and delete the player's worlds | [`Worlds`] |
//! | Start, tick, moderate and end a session | [`Session`] and [`Mode`] |
//! | Give a headless game what a server has | [`Console`], [`Report`], [`signals`] and [`output`] |
//!
//! A game with a window need not depend on this crate: `driftlands` re-exports what it uses.
#![warn(missing_docs)]

mod console;
mod dedicated;
mod flags;
mod mode;
pub mod output;
mod report;
mod session;
pub mod signals;
mod start;
mod worlds;

pub use clap;
pub use console::{Console, Moderation};
pub use dedicated::{cycles_are_complete, ending_on_stop, run, run_with, server_flags};
pub use driftlands_project::{Project, SaveFile};
pub use driftlands_rules as rules;
pub use flags::Flags;
pub use mode::{Mode, split_invitation};
pub use report::{Report, link_text, path_text};
pub use session::{Session, SessionEvent};
pub use worlds::{DeletedWorld, WorldEntry, WorldName, Worlds};
