//! What the manual and the crate's guide of release 0.1.0 (commit ef857ae) show.

pub mod adventure;
mod chime;
mod guide_rules;
mod guide_start;
mod harness;
mod names;
mod traps;
mod tutorial;
mod woodcutting;
