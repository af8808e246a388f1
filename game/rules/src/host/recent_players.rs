//! Whose values clients are sent: those of the players who are here or were lately. So what a
//! joiner is sent does not grow with everyone who has ever played.

use super::HostState;
use crate::{Owner, PlayerId, ValueId, limits, protocol::Update, world::Change};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub(super) struct RecentPlayers {
    /// Each with the number of their last coming or going.
    last_seen: BTreeMap<PlayerId, u64>,
    sightings: u64,
}

impl RecentPlayers {
    /// The list that [`to_saved`](Self::to_saved) gave.
    pub fn from_saved(players: &[u64]) -> Self {
        let mut recent = Self::default();
        for &player in &players[players.len().saturating_sub(limits::RECENT_PLAYERS)..] {
            recent.mark_seen(PlayerId(player));
        }
        recent
    }

    /// The one who has been away longest comes first.
    pub fn to_saved(&self, is_here: impl Fn(PlayerId) -> bool) -> Vec<u64> {
        let mut players: Vec<_> = self.last_seen.iter().collect();
        players.sort_by_cached_key(|(player, sighting)| (is_here(**player), **sighting));
        players.into_iter().map(|(player, _)| player.0).collect()
    }

    pub fn contains(&self, player: PlayerId) -> bool {
        self.last_seen.contains_key(&player)
    }

    /// Whether the client of `viewer` has the value `id`.
    pub fn is_sent_to(&self, id: &ValueId, viewer: PlayerId) -> bool {
        match id.viewer {
            Some(only) => only == viewer,
            None => self.is_sent_to_all(id),
        }
    }

    pub fn is_sent_to_all(&self, id: &ValueId) -> bool {
        match id.owner {
            _ if id.viewer.is_some() => false,
            Owner::Player(player) => self.last_seen.contains_key(&player),
            _ => true,
        }
    }

    /// Call it when an absent player gets a value. The list never shrinks, so one who finds room
    /// has no earlier value that clients lack.
    pub fn add_if_room(&mut self, player: PlayerId) {
        if self.last_seen.len() < limits::RECENT_PLAYERS {
            self.last_seen.entry(player).or_insert(0);
        }
    }

    /// Makes `player` the most recent, and says whether they are new to the list.
    pub fn mark_seen(&mut self, player: PlayerId) -> bool {
        self.sightings += 1;
        self.last_seen.insert(player, self.sightings).is_none()
    }
}

impl HostState {
    /// Sends every client the values of a player who is about to enter the world, in place of those
    /// of the one who has been away longest.
    pub(super) fn share_values_of(&mut self, player: PlayerId) {
        if !self.recent_players.mark_seen(player) {
            return;
        }
        self.broadcast_values_of(player, true);
        let last_seen = &self.recent_players.last_seen;
        if last_seen.len() <= limits::RECENT_PLAYERS {
            return;
        }
        let absent = last_seen
            .iter()
            .filter(|(other, _)| self.player_index(**other).is_none());
        if let Some((&oldest, _)) = absent.min_by_key(|(_, sighting)| **sighting) {
            self.recent_players.last_seen.remove(&oldest);
            self.broadcast_values_of(oldest, false);
        }
    }

    fn broadcast_values_of(&mut self, player: PlayerId, are_kept: bool) {
        let mut changes = Vec::new();
        for (id, stored) in self.machine.world.values.of(Owner::Player(player)) {
            if id.viewer.is_none() {
                changes.push(Change::Value {
                    id: id.clone(),
                    value: are_kept.then(|| stored.clone()),
                });
            }
        }
        for change in changes {
            self.broadcast_update(&Update::Change(change.into()));
        }
    }
}
