//! The work behind each command of [`Pipeline`](crate::Pipeline), a module for each.
//!
//! Each is given a [`runner`]. [`create`] holds the steps that all commands that make a land share, and
//! [`land_folder`] those of the commands that move one. [`cargo`] and [`process`] build and run the game.

pub mod art;
pub mod budget;
pub mod cargo;
pub mod create;
pub mod diff;
pub mod drafts;
pub mod duplicate;
pub mod export;
pub mod import;
pub mod init;
pub mod kind;
pub mod land_folder;
pub mod layout;
pub mod new_land;
pub mod pack;
pub mod packs_folder;
pub mod play;
pub mod process;
pub mod remove;
pub mod rename;
pub mod resolve;
pub mod runner;
pub mod ship;
