//! What a machine asks of the engine side: lifecycle events, teardowns, and the session's end.

use crate::{DockingId, Finding, TemplateId};
use serde::Serialize;
use std::fmt;

/// A step in the life of a land that visits, as this machine saw it. They come in this order,
/// except that a machine that loads slowly activates late, or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event")]
#[non_exhaustive]
pub enum EventKind {
    /// This machine began to load the land.
    PreloadStarted,
    /// The land has docked, and exists for gameplay, whether or not it has loaded here.
    LandNetSpawned,
    /// The land is in place and can be walked on here. Add your own visuals for it now.
    #[serde(rename_all = "camelCase")]
    LandActivated {
        /// The hash of where its nodes, scatter and enemies fell. It is equal on every machine.
        #[serde(serialize_with = "hex")]
        layout_hash: u64,
        /// World time since `LandNetSpawned`: 0 on a machine that was ready.
        late_ms: u64,
    },
    /// The land has closed: its gate is shut, and commands about it are refused.
    SoftClosed,
    /// Everyone on the land is being teleported home, with time for a fade. Host only.
    SoftCloseDeposit,
    /// The land's time is up: anyone still on it is teleported at once, and its enemies are
    /// removed. Host only.
    EvictionExpired,
    /// The land no longer exists for gameplay.
    LandNetDespawned,
    /// The land is about to leave the scene: remove what you added for it. Raised only where
    /// `LandActivated` was.
    LandTornDown,
    /// This machine has let go of the land's content. It is unloaded unless another socket has it.
    Released,
}

fn hex<S: serde::Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}

impl EventKind {
    /// The variant's name, such as `LandActivated`, as `report.json` has it.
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

/// One step in the life of one visiting land. It serialises as an entry of `report.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DockingEvent {
    /// World time, on this machine's clock.
    pub time_ms: u64,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// The visit that it happened to.
    #[serde(flatten)]
    pub docking: DockingId,
    /// The land's template.
    pub template: TemplateId,
}

/// Something for the engine side to do, from [`Driver::poll_effect`](crate::Driver::poll_effect).
/// Carry effects out in order. A game that uses the `driftlands` plugin never sees one.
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
    Event(DockingEvent),
    /// Take the colliders away at once, then the rest, then drop the hold. Answer with `handle_released`.
    TearDown(DockingId),
}

/// Why a session is over. Its text is fit to show to the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// This machine chose to stop.
    Left,
    /// This host stopped in order to start again, as for an update. Its clients try to reconnect,
    /// and those that are not set to do so end with [`HostLeft`](Self::HostLeft).
    Restarting,
    /// The host stopped cleanly.
    HostLeft,
    /// Something went wrong, here or on the host.
    Failed(Box<Finding>),
}

impl Ending {
    /// An ending for a failure of your own. `rule` is a name for code to match on, such as
    /// `net.gone`, and `message` is for the player.
    pub fn failed(rule: &str, message: impl Into<String>) -> Self {
        Self::Failed(Box::new(Finding::error(rule, message)))
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Left => f.write_str("You left the world."),
            Self::Restarting => f.write_str("The world has stopped, and its players wait for it."),
            Self::HostLeft => f.write_str("The host ended the session."),
            Self::Failed(finding) => f.write_str(&finding.message),
        }
    }
}
