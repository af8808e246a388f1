//! The players of a save: who they are, forgetting them, and moving their things.

use super::names::player_name;
use crate::{PlayerId, Save, limits};
use std::collections::BTreeSet;

impl Save {
    /// Everyone who has values or a stay, or was here lately.
    pub(super) fn players(&mut self) -> BTreeSet<u64> {
        let mut players = BTreeSet::from_iter(self.recent_players());
        for (_, values) in self.values_by_owner() {
            players.extend(values.iter().filter_map(|value| value.viewer));
        }
        players.extend(self.things.players.iter().map(|(player, _)| *player));
        players.extend(self.things.guests.stays.iter().map(|stay| stay.player));
        players
    }

    /// The one who was here last comes last. A save of version 2 can name a player twice.
    pub(super) fn recent_players(&self) -> Vec<u64> {
        let mut seen = BTreeSet::new();
        let newest_first = self.things.recent_players.iter().rev().copied();
        let distinct = newest_first.filter(|player| seen.insert(*player));
        let mut recent: Vec<u64> = distinct.take(limits::RECENT_PLAYERS).collect();
        recent.reverse();
        recent
    }

    /// Versions 1 and 2 know only of the guests who had not said goodbye.
    pub(super) fn records_recent_players(&self) -> bool {
        self.origin.game_version.is_some()
    }

    /// Drops all that the save has of `players` but their bans, and says how many values went.
    pub(super) fn forget(&mut self, players: &BTreeSet<u64>) -> usize {
        let (count_before, _) = self.value_totals();
        self.things.players.retain(|(id, _)| !players.contains(id));
        for (_, values) in self.values_by_owner() {
            values.retain(|value| value.viewer.is_none_or(|id| !players.contains(&id)));
        }
        self.things
            .recent_players
            .retain(|id| !players.contains(id));
        let guests = &mut self.things.guests;
        // A client that comes back must be refused its stay, and not have it taken for a new one.
        for stay in guests
            .stays
            .extract_if(.., |stay| players.contains(&stay.player))
        {
            guests.last_forgotten_stay = guests.last_forgotten_stay.max(Some(stay.number));
        }
        count_before - self.value_totals().0
    }

    pub(super) fn past_players(&mut self) -> Result<BTreeSet<u64>, String> {
        if !self.records_recent_players() {
            return Err("A save of Driftlands 0.1 does not record who was here last, so this would forget players who still come. \
                Host it with an updated game until those have been back, or name each player with `--forget`."
                .into());
        }
        Ok(&self.players() - &BTreeSet::from_iter(self.recent_players()))
    }

    /// Gives the things of `from` to `to`, and says what happened.
    pub(super) fn move_player(&mut self, from: u64, to: u64) -> Result<String, String> {
        let [from_name, to_name] = [from, to].map(player_name);
        if from == to {
            return Err(format!("Player {from_name} has their own things already."));
        }
        let had_things = self.clone().swap_players(PlayerId(to), PlayerId(from));
        if !self.swap_players(PlayerId(from), PlayerId(to)) {
            return Err(format!("Player {from_name} has no values to give."));
        }
        // Otherwise the next host would be handed the things of player 0, and so undo this.
        if self.origin.host_player == Some(from) {
            self.origin.host_player = Some(to);
        }
        // Forgetting past players must not take what was just given.
        self.things.recent_players.retain(|player| *player != to);
        self.things.recent_players.push(to);

        let mut done = format!("Gave the things of player {from_name} to player {to_name}.");
        if had_things {
            done += &format!(" Those that {to_name} had are kept under {from_name}.");
        }
        Ok(done)
    }
}
