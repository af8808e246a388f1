//! The order in which one machine may raise one docking's events.

use driftlands_rules::EventKind;

/// What has been raised so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    pub held: bool,
    /// The machine's frame in which the land spawned.
    pub spawned: Option<u64>,
    /// The same for its activation.
    activated: Option<u64>,
    closed: bool,
    deposited: bool,
    expired: bool,
    despawned: bool,
    torn_down: bool,
}

impl History {
    pub fn has_land_net(&self) -> bool {
        self.spawned.is_some() && !self.despawned
    }

    pub fn is_activated(&self) -> bool {
        self.activated.is_some() && !self.torn_down
    }

    /// The engine syncs its physics one frame after an activation.
    pub fn has_collision(&self, frame: u64) -> bool {
        self.is_activated() && self.activated < Some(frame)
    }

    /// Takes the next event, and says whether it may come now.
    pub fn accept(&mut self, kind: EventKind, frame: u64, is_host: bool, has_ended: bool) -> bool {
        let first = |flag: &mut bool| !std::mem::replace(flag, true);
        match kind {
            EventKind::PreloadStarted => !self.despawned && first(&mut self.held),
            EventKind::LandNetSpawned => self.spawned.replace(frame).is_none(),
            EventKind::LandActivated { .. } => {
                self.held && self.has_land_net() && self.activated.replace(frame).is_none()
            }
            EventKind::SoftClosed => self.has_land_net() && first(&mut self.closed),
            EventKind::SoftCloseDeposit => {
                is_host && self.closed && !self.despawned && first(&mut self.deposited)
            }
            EventKind::EvictionExpired => {
                self.deposited && !self.despawned && first(&mut self.expired)
            }
            EventKind::LandNetDespawned => {
                let is_due = has_ended || if is_host { self.expired } else { self.closed };
                self.spawned.is_some() && is_due && first(&mut self.despawned)
            }
            EventKind::LandTornDown => {
                self.is_activated() && self.despawned && first(&mut self.torn_down)
            }
            EventKind::Released => !self.is_activated() && std::mem::take(&mut self.held),
            _ => false,
        }
    }
}
