//! What the host remembers of each client, so that it can reconnect with no command lost or
//! carried out twice.
//!
//! A visit lasts from a client's first hello until it says goodbye, over any number of connections
//! and restarts of the host. It is saved together with the world that its commands changed.

use super::HostState;
use crate::{
    PlayerId, Pose, Refusal,
    protocol::{KEPT_COMMANDS, Progress, Update},
    save::{SavedGuests, SavedVisit},
    stored::Stored,
};
use std::{collections::VecDeque, mem};

/// The most visits that are remembered. It is well above the number of players.
const KEPT_VISITS: usize = 256;
/// How many entity ids a restarted host skips. A client that comes back may name an entity that was
/// spawned after the last save, and that id must not be another entity's.
const SKIPPED_ENTITY_IDS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct VisitId {
    pub player: PlayerId,
    /// The world time at which it began, or a little later. So it is new after a restart too.
    pub number: u64,
}

impl VisitId {
    fn of(saved: &SavedVisit) -> Self {
        Self {
            player: PlayerId(saved.player),
            number: saved.number,
        }
    }
}

#[derive(Debug)]
pub(super) struct Visit {
    pub id: VisitId,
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

impl Visit {
    fn new(id: VisitId) -> Self {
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
pub(super) struct Visits {
    /// Oldest first.
    all: Vec<Visit>,
    last_forgotten: Option<u64>,
}

impl Visits {
    pub fn get_mut(&mut self, id: VisitId) -> Option<&mut Visit> {
        self.all.iter_mut().find(|visit| visit.id == id)
    }

    /// Refuses every reconnect of `player`, and says whether they had a visit to go on with.
    pub fn mark_removed(&mut self, player: PlayerId) -> bool {
        let mut had_visit = false;
        for visit in &mut self.all {
            if visit.id.player == player && !visit.was_removed {
                visit.was_removed = true;
                had_visit = true;
            }
        }
        had_visit
    }

    pub fn remove(&mut self, id: VisitId) {
        self.all.retain(|visit| visit.id != id);
    }
}

impl HostState {
    pub(super) fn begin_visit(&mut self, player: PlayerId) -> VisitId {
        let mut number = self.machine.world.now_ms;
        for visit in &self.visits.all {
            if visit.id.player == player {
                number = number.max(visit.id.number.saturating_add(1));
            }
        }
        let id = VisitId { player, number };
        self.add_visit(id);
        id
    }

    /// The visit that a client asks to go on with, or `None` if it may have been forgotten. One
    /// that began after the host's last save starts afresh: none of its commands is in this world.
    pub(super) fn visit_to_resume(&mut self, id: VisitId) -> Option<&mut Visit> {
        if self.visits.get_mut(id).is_none() && self.visits.last_forgotten < Some(id.number) {
            self.add_visit(id);
        }
        self.visits.get_mut(id)
    }

    fn add_visit(&mut self, id: VisitId) {
        let is_absent = |visit: &Visit| self.player_index_of_visit(visit.id).is_none();
        if self.visits.all.len() >= KEPT_VISITS
            && let Some(index) = self.visits.all.iter().position(is_absent)
        {
            let number = self.visits.all.remove(index).id.number;
            self.visits.last_forgotten = self.visits.last_forgotten.max(Some(number));
        }
        self.visits.all.push(Visit::new(id));
    }

    /// Tells the client of visit `id` that its commands have come at least as far as `progress`.
    pub(super) fn report_progress(&mut self, id: VisitId, mut progress: Progress) {
        let Some(visit) = self.visits.get_mut(id) else {
            return;
        };
        progress.done_through = progress.done_through.max(visit.progress.done_through);
        progress.saved_through = progress.saved_through.max(visit.progress.saved_through);
        if mem::replace(&mut visit.progress, progress) != progress
            && let Some(index) = self.player_index_of_visit(id)
        {
            self.send_update(index, &Update::Progress(progress));
        }
    }

    /// Tells each client that the commands which `guests` records are done, and whether they are saved.
    pub(super) fn report_progress_of(&mut self, guests: &SavedGuests, are_saved: bool) {
        for saved in &guests.visits {
            let progress = Progress {
                done_through: saved.last_resolved,
                saved_through: if are_saved { saved.last_resolved } else { 0 },
            };
            self.report_progress(VisitId::of(saved), progress);
        }
    }

    pub(super) fn saved_guests(&self) -> SavedGuests {
        let mut saved = SavedGuests {
            last_forgotten_visit: self.visits.last_forgotten,
            banned: self.banned.iter().map(|player| player.0).collect(),
            ..SavedGuests::default()
        };
        for visit in &self.visits.all {
            saved.last_entity_id = self.last_entity_id;
            let mut refusals = Vec::new();
            for (command, refusal) in &visit.refusals {
                let reason = Stored::encode(refusal).expect("a refusal is plain data");
                refusals.push((*command, reason));
            }
            saved.visits.push(SavedVisit {
                player: visit.id.player.0,
                number: visit.id.number,
                last_resolved: visit.last_resolved,
                refusals,
                was_removed: visit.was_removed,
            });
        }
        saved
    }

    pub(super) fn restore_guests(&mut self, saved: &SavedGuests) {
        self.banned = saved.banned.iter().copied().map(PlayerId).collect();
        self.visits.last_forgotten = saved.last_forgotten_visit;
        if !saved.visits.is_empty() {
            self.last_entity_id = saved.last_entity_id.wrapping_add(SKIPPED_ENTITY_IDS);
        }
        for saved in &saved.visits {
            let mut visit = Visit::new(VisitId::of(saved));
            visit.last_resolved = saved.last_resolved;
            visit.progress = Progress {
                done_through: saved.last_resolved,
                saved_through: saved.last_resolved,
            };
            visit.was_removed = saved.was_removed;
            for (command, reason) in &saved.refusals {
                // A later release may have reasons that this one lacks.
                let refusal = reason.decode_whole().unwrap_or(Refusal::Disconnected);
                visit.remember_refusal(*command, refusal);
            }
            self.visits.all.push(visit);
        }
    }
}
