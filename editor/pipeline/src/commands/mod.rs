//! The work behind each command of [`Pipeline`](crate::Pipeline).

pub mod budget;
pub mod create;
pub mod export;
pub mod init;
pub mod layout;
pub mod pack;
pub mod ship;
