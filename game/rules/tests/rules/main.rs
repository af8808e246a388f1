//! The tests of the rules, one module a behaviour. They share a binary, which keeps linking short.

mod clocks;
mod drain;
mod enemies;
mod epochs;
mod events;
mod garbage;
mod hello;
mod json;
mod jumps;
mod known;
mod late_join;
mod layout;
mod ledger;
mod lifecycle;
mod loads;
mod peers;
mod placement;
mod positions;
mod save_bytes;
mod saves;
mod schedule;
mod snaps;
mod unfit_state;
mod util;
mod validation;
mod vectors;
