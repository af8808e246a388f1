//! What a host or a client hands out.

use crate::{DockingId, Finding, TemplateId};
use serde::Serialize;
use std::fmt;

/// A step in a docking's life, as this machine saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event")]
#[non_exhaustive]
pub enum EventKind {
    /// This machine began to load the land.
    PreloadStarted,
    /// The land exists for gameplay.
    LandNetSpawned,
    /// The land is in place and collidable here.
    #[serde(rename_all = "camelCase")]
    LandActivated {
        /// The hash of the land instance, equal on every machine.
        #[serde(serialize_with = "hex")]
        layout_hash: u64,
        /// World time since `LandNetSpawned`: 0 on a machine that was ready.
        late_ms: u64,
    },
    /// The land is closed, and its gate shut.
    SoftClosed,
    /// Everyone on the land is being set down at home. Raised on the host.
    SoftCloseDeposit,
    /// The grace is over: stragglers are teleported and enemies swept. Raised on the host.
    EvictionExpired,
    /// The land no longer exists for gameplay.
    LandNetDespawned,
    /// The land's nodes are about to leave the scene. Raised only where `LandActivated` was.
    LandTornDown,
    /// The slot let go of its content and is empty.
    Released,
}

fn hex<S: serde::Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

impl EventKind {
    /// The name that `report.json` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::PreloadStarted => "PreloadStarted",
            Self::LandNetSpawned => "LandNetSpawned",
            Self::LandActivated { .. } => "LandActivated",
            Self::SoftClosed => "SoftClosed",
            Self::SoftCloseDeposit => "SoftCloseDeposit",
            Self::EvictionExpired => "EvictionExpired",
            Self::LandNetDespawned => "LandNetDespawned",
            Self::LandTornDown => "LandTornDown",
            Self::Released => "Released",
        }
    }
}

/// A lifecycle event. It serialises as an entry of `report.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Event {
    /// World time, on this machine's clock.
    pub time_ms: u64,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// To which docking.
    #[serde(flatten)]
    pub docking: DockingId,
    /// Of which template.
    pub template: TemplateId,
}

/// Something for the engine to carry out. Effects must be carried out in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Tell the game, after doing what the event implies:
    ///
    /// | Event | Do |
    /// |---|---|
    /// | `PreloadStarted` | Take a hold, load, and build offshore. Answer with `handle_loaded` and `handle_built`, or `handle_load_failed` |
    /// | `LandNetSpawned`, `LandNetDespawned` | Add or remove the `LandNet` node. The spawn comes before `PreloadStarted` if no slot was free |
    /// | `LandActivated` | Snap the land into place and make it collidable. Answer with `handle_published` after the physics sync |
    Event(Event),
    /// Take the colliders away at once, then the rest, then drop the hold. Answer with `handle_released`.
    TearDown(DockingId),
}

/// Why a session is over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This machine chose to stop.
    Left,
    /// The host stopped cleanly.
    HostLeft,
    /// Something went wrong, here or on the host.
    Failed(Box<Finding>),
}

impl Ending {
    /// A failure under `rule`.
    pub fn failed(rule: &str, message: impl Into<String>) -> Self {
        Self::Failed(Box::new(Finding::error(rule, message)))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left => f.write_str("You left the world."),
            Self::HostLeft => f.write_str("The host ended the session."),
            Self::Failed(finding) => f.write_str(&finding.message),
        }
    }
}
