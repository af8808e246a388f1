//! What the host remembers of each client, so that it can reconnect with no command lost or
//! carried out twice.
//!
//! A stay lasts from a client's first hello until it says goodbye, over any number of connections
//! and restarts of the host. It is saved together with the world that its commands changed.

use super::HostState;
use crate::{
    PlayerId, Pose, Refusal,
    protocol::{KEPT_COMMANDS, Progress, Update},
    save::{SavedGuests, SavedStay},
    stored::Stored,
};
use std::{collections::VecDeque, mem};

/// The most stays that are remembered. It is well above the number of players.
const KEPT_STAYS: usize = 256;
/// How many entity ids a restarted host skips. A client that comes back may name an entity that was
/// spawned after the last save, and that id must not be another entity's.
const SKIPPED_ENTITY_IDS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StayId {
    pub player: PlayerId,
    /// The world time at which it began, or a little later. So it is new after a restart too.
    pub number: u64,
}

impl StayId {
    fn of(saved: &SavedStay) -> Self {
        Self {
            player: PlayerId(saved.player),
            number: saved.number,
        }
    }
}

#[derive(Debug)]
pub(super) struct Stay {
    pub id: StayId,
    /// The client's count of its connections, at the newest that said hello.
    pub attempt: u32,
    /// The number of the last command that was carried out or refused.
    pub last_resolved: u64,
    /// What the client has been told of how far its commands are.
    pub progress: Progress,
    /// The refusals that the client may not have heard, each with its command's number.
    pub refusals: VecDeque<(u64, Refusal)>,
    /// Where the host had the player when their connection ended.
    pub last_pose: Option<Pose>,
    /// Whether the host removed the player, who may not have heard of it.
    pub was_removed: bool,
}

impl Stay {
    fn new(id: StayId) -> Self {
        Self {
            id,
            attempt: 0,
            last_resolved: 0,
            progress: Progress::default(),
            refusals: VecDeque::new(),
            last_pose: None,
            was_removed: false,
        }
    }

    pub fn forget_refusals_before(&mut self, command: u64) {
        self.refusals.retain(|(refused, _)| *refused >= command);
    }

    pub fn remember_refusal(&mut self, command: u64, refusal: Refusal) {
        if self.refusals.len() >= KEPT_COMMANDS {
            self.refusals.pop_front();
        }
        self.refusals.push_back((command, refusal));
    }
}

#[derive(Debug, Default)]
pub(super) struct Stays {
    /// Oldest first.
    all: Vec<Stay>,
    last_forgotten: Option<u64>,
}

impl Stays {
    pub fn get_mut(&mut self, id: StayId) -> Option<&mut Stay> {
        self.all.iter_mut().find(|stay| stay.id == id)
    }

    /// Refuses every reconnect of `player`, and says whether they had a stay to go on with.
    pub fn mark_removed(&mut self, player: PlayerId) -> bool {
        let mut had_stay = false;
        for stay in &mut self.all {
            if stay.id.player == player && !stay.was_removed {
                stay.was_removed = true;
                had_stay = true;
            }
        }
        had_stay
    }

    pub fn remove(&mut self, id: StayId) {
        self.all.retain(|stay| stay.id != id);
    }
}

impl HostState {
    pub(super) fn begin_stay(&mut self, player: PlayerId) -> StayId {
        let mut number = self.machine.world.now_ms;
        for stay in &self.stays.all {
            if stay.id.player == player {
                number = number.max(stay.id.number.saturating_add(1));
            }
        }
        let id = StayId { player, number };
        self.add_stay(id);
        id
    }

    /// The stay that a client asks to go on with, or `None` if it may have been forgotten. One
    /// that began after the host's last save starts afresh: none of its commands is in this world.
    pub(super) fn stay_to_resume(&mut self, id: StayId) -> Option<&mut Stay> {
        if self.stays.get_mut(id).is_none() && self.stays.last_forgotten < Some(id.number) {
            self.add_stay(id);
        }
        self.stays.get_mut(id)
    }

    fn add_stay(&mut self, id: StayId) {
        let is_absent = |stay: &Stay| self.player_index_of_stay(stay.id).is_none();
        if self.stays.all.len() >= KEPT_STAYS
            && let Some(index) = self.stays.all.iter().position(is_absent)
        {
            let number = self.stays.all.remove(index).id.number;
            self.stays.last_forgotten = self.stays.last_forgotten.max(Some(number));
        }
        self.stays.all.push(Stay::new(id));
    }

    /// Tells the client of stay `id` that its commands have come at least as far as `progress`.
    pub(super) fn report_progress(&mut self, id: StayId, mut progress: Progress) {
        let Some(stay) = self.stays.get_mut(id) else {
            return;
        };
        progress.done_through = progress.done_through.max(stay.progress.done_through);
        progress.saved_through = progress.saved_through.max(stay.progress.saved_through);
        if mem::replace(&mut stay.progress, progress) != progress
            && let Some(index) = self.player_index_of_stay(id)
        {
            self.send_update(index, &Update::Progress(progress));
        }
    }

    /// Tells each client that the commands which `guests` records are done, and whether they are saved.
    pub(super) fn report_progress_of(&mut self, guests: &SavedGuests, are_saved: bool) {
        for saved in &guests.stays {
            let progress = Progress {
                done_through: saved.last_resolved,
                saved_through: if are_saved { saved.last_resolved } else { 0 },
            };
            self.report_progress(StayId::of(saved), progress);
        }
    }

    pub(super) fn saved_guests(&self) -> SavedGuests {
        let mut saved = SavedGuests {
            last_forgotten_stay: self.stays.last_forgotten,
            banned: self.banned.iter().map(|player| player.0).collect(),
            ..SavedGuests::default()
        };
        for stay in &self.stays.all {
            saved.last_entity_id = self.last_entity_id;
            let mut refusals = Vec::new();
            for (command, refusal) in &stay.refusals {
                let reason = Stored::encode(refusal).expect("a refusal is plain data");
                refusals.push((*command, reason));
            }
            saved.stays.push(SavedStay {
                player: stay.id.player.0,
                number: stay.id.number,
                last_resolved: stay.last_resolved,
                refusals,
                was_removed: stay.was_removed,
            });
        }
        saved
    }

    pub(super) fn restore_guests(&mut self, saved: &SavedGuests) {
        self.banned = saved.banned.iter().copied().map(PlayerId).collect();
        self.stays.last_forgotten = saved.last_forgotten_stay;
        if !saved.stays.is_empty() {
            self.last_entity_id = saved.last_entity_id.wrapping_add(SKIPPED_ENTITY_IDS);
        }
        for saved in &saved.stays {
            let mut stay = Stay::new(StayId::of(saved));
            stay.last_resolved = saved.last_resolved;
            stay.progress = Progress {
                done_through: saved.last_resolved,
                saved_through: saved.last_resolved,
            };
            stay.was_removed = saved.was_removed;
            for (command, reason) in &saved.refusals {
                // A later release may have reasons that this one lacks.
                let refusal = reason.decode_whole().unwrap_or(Refusal::Disconnected);
                stay.remember_refusal(*command, refusal);
            }
            self.stays.all.push(stay);
        }
    }
}
