//! The tide: which land docks where, and when, as a pure function of the world seed.
//!
//! A [`Plan`] holds the timings, and the lands that each socket (a place to dock) draws from. A
//! [`Schedule`] joins a plan to a seed, and can then tell any [`Docking`], which is one visit of a
//! land to a socket. Read it to show a timetable or a countdown:
//!
//! ```
//! use driftlands_rules::{harness::sample_definitions, tide::Schedule};
//!
//! let definitions = sample_definitions(|_| {});
//! let schedule = Schedule::new(7, definitions.plan());
//! for docking in schedule.upcoming(0, 0).take(3) {
//!     println!("{} docks at {} ms", docking.template, docking.dock_ms);
//! }
//! ```
//!
//! Instants are in world time: whole milliseconds, which pass only while the world is hosted.
//! This module depends on no other, so a socket is a plain index here.

mod client_clock;
mod docking;
mod host_clock;
mod live_time;
mod paced;
mod pacing;
mod plan;
mod random;
mod schedule;
mod speed;
mod template_id;

#[doc(hidden)]
pub use client_clock::ClientClock;
pub use docking::{Docking, DockingId};
#[doc(hidden)]
pub use host_clock::{Edge, EdgeKind, HostClock};
pub(crate) use live_time::LiveTime;
pub use pacing::{Pace, Pacing, Repeats};
pub use plan::{Plan, SocketPlan, Timing, Weighted};
pub(crate) use random::{DICE_SALT, LAYOUT_SALT, VARIETY_SALT, weighted};
pub use random::{SplitMix64, mix, scale};
pub use schedule::Schedule;
pub(crate) use schedule::{Epoch, FirstDocking, PastVisit};
pub use speed::Speed;
pub use template_id::TemplateId;
