//! The hello: who may come in, and where a player who joins or reconnects is put.

use super::{HostState, players::Player, stays::StayId};
use crate::{
    Owner, PlayerId, Pose, Snap, limits,
    protocol::{self, Install, Join, PeerId, Progress, Resume, Update, Welcome, fit_for_log, wire},
};
use std::mem;

/// The most names of differing content that one refusal lists.
const LISTED_DIFFERENCES: usize = 8;
const JOINED_ELSEWHERE: &str = "the same player joined again from elsewhere";
pub(super) const BANNED: &str = "this player is banned from the world";
pub(super) const REMOVED: &str = "this player was removed from the world";

impl HostState {
    /// Lets `player` into the world. An error is the reason to turn them away.
    pub(super) fn handle_hello(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        version: u32,
        content: &[u8],
    ) -> Result<(), String> {
        let resume = self.read_hello(version, content)?;
        if self.banned.contains(&player) {
            return Err(BANNED.into());
        }
        if !self.admits_new_players && !self.knows(player) {
            return Err("the world admits no new players; ask its host to let you in".into());
        }
        match self.player_index(player) {
            Some(index) if self.players[index].peer.is_none() => {
                let reason = "this identity is the host's own player; join with another";
                self.kick_for_identity(peer, reason);
                return Ok(());
            }
            None if self.players.len() >= limits::PLAYERS => {
                let limit = limits::PLAYERS;
                return Err(format!("the world is full: the limit is {limit} players"));
            }
            _ => {}
        }
        match resume {
            // A restarted host has its lands back only after its first tick. A client that was
            // welcomed before that would unload them.
            Some(_) if self.untold_start.is_some() => {
                self.early_hellos.retain(|(other, _)| *other != peer);
                self.early_hellos.push((peer, content.to_vec()));
            }
            Some(resume) => self.resume_stay(peer, player, resume)?,
            None => self.start_stay(peer, player),
        }
        Ok(())
    }

    /// Whether `player` is here, was lately, or has left values in the world.
    fn knows(&self, player: PlayerId) -> bool {
        let values = &self.machine.world.values;
        self.recent_players.contains(player) || values.of(Owner::Player(player)).next().is_some()
    }

    /// Answers the hellos that waited for the first tick.
    pub(super) fn handle_early_hellos(&mut self) {
        for (peer, content) in mem::take(&mut self.early_hellos) {
            if let Some(player) = self.player_waiting_at(peer)
                && let Err(reason) = self.handle_hello(peer, player, protocol::VERSION, &content)
            {
                self.kick(peer, &reason);
            }
        }
    }

    /// Checks that a joiner has this release, this game and this content, and gives what it says of
    /// an earlier connection.
    fn read_hello(&self, version: u32, content: &[u8]) -> Result<Option<Resume>, String> {
        if version != protocol::VERSION {
            return Err(format!(
                "the host speaks protocol version {} and this game speaks {version}; both need the same release",
                protocol::VERSION
            ));
        }
        let ours = &self.install;
        let join: Join = protocol::decode(content)?;
        let theirs = join.install;
        if theirs.game_name != ours.game_name || theirs.game_version != ours.game_version {
            return Err(format!(
                "the host plays {} and this is {}; both need the same game and version",
                describe_game(ours),
                describe_game(&theirs)
            ));
        }
        let mut differences = ours.content.differences(&theirs.content);
        if differences.is_empty() {
            return Ok(join.resume);
        }
        if differences.len() > LISTED_DIFFERENCES {
            let unlisted = differences.split_off(LISTED_DIFFERENCES);
            differences.push(format!("{} more", unlisted.len()));
        }
        let differences = differences.join(", ");
        Err(format!(
            "this install's content differs from the host's in {differences}"
        ))
    }

    fn start_stay(&mut self, peer: PeerId, player: PlayerId) {
        self.kick_older_connection(player);
        let stay = self.begin_stay(player);
        let snap = self.first_snap();
        let index = self.add_player(player, Some((peer, stay)), pose_after(snap));
        self.welcome(index, stay, Some(snap));
        self.push_notice_about(player, "joined");
    }

    fn resume_stay(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        resume: Resume,
    ) -> Result<(), String> {
        if resume.world_id != self.origin.world_id {
            return Err("it has another world now; join that one afresh".into());
        }
        let id = StayId {
            player,
            number: resume.stay,
        };
        let is_later_stay = |other: &Player| {
            other.id == player && other.stay.is_some_and(|stay| stay.number > id.number)
        };
        if self.players.iter().any(is_later_stay) {
            self.kick_for_identity(peer, JOINED_ELSEWHERE);
            return Ok(());
        }
        let Some(stay) = self.stay_to_resume(id) else {
            return Err("it no longer remembers this stay; join afresh".into());
        };
        if stay.was_removed {
            return Err(REMOVED.into());
        }
        if resume.attempt <= stay.attempt {
            return Err("a later connection has replaced this one".into());
        }
        stay.attempt = resume.attempt;
        let last_pose = stay.last_pose;

        let present = self.player_index_of_stay(id);
        let hosts_pose = present.map(|index| self.player_pose(index)).or(last_pose);
        let (pose, snap) = self.place_to_resume(resume.pose.into(), hosts_pose);
        let index = if let Some(index) = present {
            self.replace_connection(index, peer);
            self.set_player_pose(index, pose);
            index
        } else {
            self.kick_older_connection(player);
            self.add_player(player, Some((peer, id)), pose)
        };
        self.welcome(index, id, snap);
        self.push_notice_about(player, "is back");
        Ok(())
    }

    /// Drops the connection that `player` already has, which may just not have timed out yet.
    fn kick_older_connection(&mut self, player: PlayerId) {
        if let Some(index) = self.player_index(player)
            && let Some(old_peer) = self.players[index].peer
        {
            self.kick_for_identity(old_peer, JOINED_ELSEWHERE);
        }
    }

    /// Where a player who reconnects goes on, and the snap that takes them there if they must move.
    fn place_to_resume(&self, claimed: Pose, hosts_pose: Option<Pose>) -> (Pose, Option<Snap>) {
        let world = &self.machine.world;
        // They have missed a teleport if the host has counted more of them.
        let missed = hosts_pose.filter(|pose| pose.has_more_snaps_than(claimed));
        let mut pose = missed.unwrap_or(claimed);
        let is_in_world = world.definitions().is_near_world(pose.at);
        let land = pose.on.and_then(|id| world.land(id));
        let is_open = pose.on.is_none() || land.is_some_and(|land| !land.is_closed());
        // A host that has restarted knows no pose of theirs, and its save may lack their bridge.
        let is_adrift = hosts_pose.is_none() && !world.can_set_down_on(pose.at.cell());
        if !is_in_world || !is_open || is_adrift || self.is_lost_ground(pose.at) {
            pose.at = self.deposit_point(pose.on.map_or(0, |id| id.socket));
            pose.on = None;
            pose.snaps = pose.snaps.wrapping_add(1);
        } else if missed.is_none() {
            return (pose, None);
        }
        let snap = Snap {
            to: pose.at,
            soft: false,
            is_push: false,
            sequence: pose.snaps,
        };
        (pose, Some(snap))
    }

    /// The snap that puts a new player at home.
    pub(super) fn first_snap(&self) -> Snap {
        Snap {
            to: self.deposit_point(0),
            soft: false,
            is_push: false,
            sequence: 0,
        }
    }

    /// Queues the whole world for the client of the player at `index`.
    fn welcome(&mut self, index: usize, stay: StayId, snap: Option<Snap>) {
        let mut last_command = self.last_queued_command(stay);
        let mut refusals = Vec::new();
        let mut progress = Progress::default();
        if let Some(stay) = self.stays.get_mut(stay) {
            last_command = last_command.max(stay.last_resolved);
            progress = stay.progress;
            for (command, refusal) in &stay.refusals {
                refusals.push((*command, refusal.clone().into()));
            }
        }
        self.players[index].last_command = last_command;

        let world = &self.machine.world;
        let snapshot = world.snapshot(|id| {
            self.recent_players.is_sent_to(id, stay.player) && !world.is_away(id.owner)
        });
        let welcome = Welcome {
            world_id: self.origin.world_id,
            schedule: wire::Schedule::from(&world.schedule),
            now_ms: world.now_ms,
            playing_ms: world.playing_ms,
            speed_permille: self.clock.speed().permille,
            your_entity: self.players[index].entity.0,
            snapshot_changes: snapshot.len(),
            stay: stay.number,
            snap: snap.map(Into::into),
            last_command,
            refusals,
            progress,
        };
        self.send_update(index, &Update::Welcome(welcome));
        self.players[index].send_queue.push_snapshot(snapshot);
    }
}

/// The pose of a player who has followed `snap` to home.
pub(super) fn pose_after(snap: Snap) -> Pose {
    Pose {
        at: snap.to,
        snaps: snap.sequence,
        ..Pose::default()
    }
}

fn describe_game(install: &Install) -> String {
    let version = install.game_version;
    match fit_for_log(&install.game_name).as_str() {
        "" => format!("an unnamed game at protocol version {version}"),
        name => format!("`{name}` at protocol version {version}"),
    }
}
