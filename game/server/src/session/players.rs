//! A host's players: who is here, and who may come.

use super::Session;
use crate::worlds::CLOSED;
use driftlands_net::LinkStats;
use driftlands_project::files;
use driftlands_rules::{Game, Host, PlayerId, PlayerStatus};
use std::path::PathBuf;

const CLOSED_TEXT: &str = "While this file is here, the world beside it admits no new players.\n";

impl<G: Game> Session<G> {
    /// Everyone who is in the hosted world. A client gets none.
    pub fn players(&self) -> impl Iterator<Item = PlayerStatus> {
        self.as_host().into_iter().flat_map(Host::players)
    }

    /// The players who may not join the hosted world.
    pub fn banned(&self) -> impl Iterator<Item = PlayerId> {
        self.as_host().into_iter().flat_map(Host::banned)
    }

    /// The figures of the connection of one of the [`players`](Self::players), if there are any.
    pub fn link_to(&self, player: &PlayerStatus) -> Option<LinkStats> {
        self.transport.as_ref()?.link_stats(player.peer?)
    }

    /// Ends the session of a player on a client, and says whether there was one. They can join again.
    pub fn remove_player(&mut self, player: PlayerId) -> bool {
        self.moderate(|host| host.remove_player(player))
    }

    /// Removes `player` and refuses them from now on, and says whether it did. The ban is in the
    /// save by the time that this returns, unless a notice says that the world cannot be saved.
    pub fn ban(&mut self, player: PlayerId) -> bool {
        self.moderate(|host| host.ban(player))
    }

    /// Lets `player` join again, and says whether they were banned.
    pub fn unban(&mut self, player: PlayerId) -> bool {
        self.moderate(|host| host.unban(player))
    }

    /// Makes a change to who may play, and saves it before the caller can confirm it to anyone.
    fn moderate(&mut self, change: impl FnOnce(&mut Host<G>) -> bool) -> bool {
        let is_running = self.machine().ending().is_none();
        let has_changed = is_running && self.as_host_mut().is_some_and(change);
        if has_changed {
            self.save_now();
        }
        has_changed
    }

    /// Whether this is a host that a player may join for the first time.
    pub fn admits_new_players(&self) -> bool {
        self.as_host().is_some_and(Host::admits_new_players)
    }

    /// With `false`, only those may join who are here, were lately, or have values in the world.
    /// It says whether this is a host. A saved world keeps the choice, in a file beside its save.
    pub fn set_admits_new_players(&mut self, admits: bool) -> bool {
        let Some(host) = self.as_host_mut() else {
            return false;
        };
        host.set_admits_new_players(admits);
        let Some(marker) = self.lock_marker() else {
            return true;
        };
        let outcome = if admits {
            files::remove(&marker)
        } else {
            files::write_durably(&marker, CLOSED_TEXT.as_bytes())
        };
        if let Err(cause) = outcome {
            self.notify(format!(
                "Who may join is changed only until the host stops, because {} cannot be changed: {cause}.",
                marker.display()
            ));
        }
        true
    }

    /// Locks the world if it was locked when it was last hosted.
    pub(super) fn restore_lock(&mut self) {
        if self.lock_marker().is_some_and(|marker| marker.exists())
            && let Some(host) = self.as_host_mut()
        {
            host.set_admits_new_players(false);
        }
    }

    /// It is `None` once the session has let go of its save, which another host may have by now.
    fn lock_marker(&self) -> Option<PathBuf> {
        self.autosave.as_ref()?;
        Some(self.save_path.as_ref()?.with_added_extension(CLOSED))
    }
}
