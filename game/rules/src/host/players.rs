//! Players' positions and teleports. Each player's own machine moves their body. The host keeps a
//! pose for gameplay, and can only ask the owner to move.

use super::{
    HostState, interest::Interest, joining::pose_after, send_queue::SendQueue, stays::StayId,
};
use crate::{
    DockingId, Entity, EntityId, EntityKind, Land, PlayerId, Point, Pose, Snap,
    protocol::{PeerId, Update},
    world::Change,
};
use std::collections::VecDeque;

/// The most poses of a player that wait to be passed on.
const TRAIL_POSES: usize = 4;

/// A player who is in the world. Methods name one by their index in `HostState::players`.
#[derive(Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    /// `None` for the host's own player.
    pub peer: Option<PeerId>,
    /// It is `None` for them too.
    pub stay: Option<StayId>,
    pub entity: EntityId,
    /// The sequence number of their last command.
    pub last_command: u64,
    /// Their own time stamp on their newest position.
    pub last_position_ms: Option<u64>,
    /// Their latest poses, newest first.
    pub trail: VecDeque<TrailPose>,
    /// The land that they were sent home from, until their body has followed.
    pub leaving: Option<DockingId>,
    /// It stays empty for the host's own player.
    pub send_queue: SendQueue,
    pub interest: Interest,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TrailPose {
    /// By the clock of the player's own machine.
    pub timestamp_ms: u64,
    /// By the host's.
    pub arrived_ms: u64,
    pub pose: Pose,
}

/// A player's coming or going, for the game to be told of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Presence {
    Joined(PlayerId),
    Left(PlayerId),
}

impl HostState {
    /// Puts the host's own player in the world, at home.
    pub(super) fn add_local_player(&mut self, player: PlayerId) {
        let snap = self.first_snap();
        self.machine.set_body(snap.to, 0);
        self.machine.request_snap(snap);
        self.add_player(player, None, pose_after(snap));
    }

    /// Puts `player` in the world, and gives their index. A `client` has yet to be welcomed.
    pub(super) fn add_player(
        &mut self,
        player: PlayerId,
        client: Option<(PeerId, StayId)>,
        pose: Pose,
    ) -> usize {
        self.share_values_of(player);
        let entity = self.new_entity_id();
        if client.is_none() {
            self.machine.local_entity = Some(entity);
        }
        self.commit(Change::EntitySpawned(Entity {
            id: entity,
            kind: EntityKind::Player(player),
            pose,
            dying: false,
        }));
        let (peer, stay) = client.unzip();
        self.players.push(Player {
            id: player,
            peer,
            stay,
            entity,
            last_command: 0,
            last_position_ms: None,
            trail: VecDeque::new(),
            leaving: None,
            send_queue: SendQueue::default(),
            interest: Interest::new(self.players.len()),
        });
        self.untold_presence.push(Presence::Joined(player));
        let index = self.players.len() - 1;
        self.set_player_pose(index, pose);
        index
    }

    pub(super) fn player_index_of_stay(&self, stay: StayId) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.stay == Some(stay))
    }

    pub(super) fn player_index(&self, id: PlayerId) -> Option<usize> {
        self.players.iter().position(|player| player.id == id)
    }

    pub(super) fn player_index_of_peer(&self, peer: PeerId) -> Option<usize> {
        self.players
            .iter()
            .position(|player| player.peer == Some(peer))
    }

    pub(super) fn local_player_index(&self) -> Option<usize> {
        self.players.iter().position(|player| player.peer.is_none())
    }

    pub(super) fn player_pose(&self, index: usize) -> Pose {
        let entity = self.machine.world.entity(self.players[index].entity);
        entity.expect("every player has an entity").pose
    }

    /// Sets the pose that gameplay goes by, and adds it to what other machines draw.
    pub(super) fn set_player_pose(&mut self, index: usize, pose: Pose) {
        let live_ms = self.machine.live_ms;
        let player = &mut self.players[index];
        self.machine.world.set_pose(player.entity, pose);
        self.areas.note_pose(player.id, pose);

        let mut timestamp_ms = player.last_position_ms.unwrap_or(0);
        if player.peer.is_none() {
            // It moves in every tick, so only its newest pose is of use.
            player.trail.clear();
            timestamp_ms = live_ms;
        } else {
            self.machine
                .follow_player(player.entity, timestamp_ms, pose);
        }
        player.trail.truncate(TRAIL_POSES - 1);
        player.trail.push_front(TrailPose {
            timestamp_ms,
            arrived_ms: live_ms,
            pose,
        });
    }

    pub(super) fn report_local_body(&mut self) {
        if let Some(index) = self.local_player_index() {
            self.accept_position(index, self.machine.body);
        }
    }

    /// Whether a pose that a player reports is from after their last teleport, and in the world.
    pub(super) fn is_believable(&self, index: usize, pose: Pose) -> bool {
        pose.snaps == self.player_pose(index).snaps
            && self.machine.world.definitions().is_near_world(pose.at)
    }

    /// Takes a player's word for where they are. One who is on a land that has closed or left is
    /// sent home again.
    pub(super) fn accept_position(&mut self, index: usize, mut pose: Pose) {
        if !self.is_believable(index, pose) {
            return;
        }
        self.players[index].leaving = None;
        if let Some(to) = self.way_off_lost_ground(pose.at) {
            let pose = self.pose_after_snap(index, to);
            self.snap(index, pose, false);
            return;
        }
        let world = &self.machine.world;
        if let Some(land) = world.land_under(pose.at) {
            pose.on = Some(land.id());
        }
        let Some(id) = pose.on else {
            self.set_player_pose(index, pose);
            return;
        };
        match world.land(id) {
            None => self.deposit(index, id, false),
            Some(land) if land.is_closed() => self.deposit(index, id, true),
            Some(_) => self.set_player_pose(index, pose),
        }
    }

    /// Sends home everyone who is on `land`, or whose body has not yet left it.
    pub(super) fn deposit_all(&mut self, land: DockingId, soft: bool) {
        for index in 0..self.players.len() {
            if self.player_pose(index).on == Some(land) || self.players[index].leaving == Some(land)
            {
                self.deposit(index, land, soft);
            }
        }
    }

    fn deposit(&mut self, index: usize, land: DockingId, soft: bool) {
        let pose = self.pose_after_snap(index, self.deposit_point(land.socket));
        self.snap(index, pose, soft);
        self.players[index].leaving = Some(land);
    }

    /// The pose of the player at `index` once they have been teleported to `to`.
    pub(super) fn pose_after_snap(&self, index: usize, to: Point) -> Pose {
        let mut pose = self.player_pose(index);
        pose.at = to;
        pose.on = self.machine.world.land_under(to).map(Land::id);
        pose.snaps = pose.snaps.wrapping_add(1);
        pose
    }

    /// Teleports a player: the host's pose at once, and their body when their machine hears of it.
    pub(super) fn snap(&mut self, index: usize, pose: Pose, soft: bool) {
        self.order_snap(index, pose, soft, false);
    }

    /// As [`snap`](Self::snap), for a short way that the player should see.
    pub(super) fn push(&mut self, index: usize, pose: Pose) {
        self.areas.note_push(self.players[index].id, pose);
        self.order_snap(index, pose, false, true);
    }

    fn order_snap(&mut self, index: usize, pose: Pose, soft: bool, is_push: bool) {
        self.set_player_pose(index, pose);

        let snap = Snap {
            to: pose.at,
            soft,
            is_push,
            sequence: pose.snaps,
        };
        match self.players[index].peer {
            Some(_) => self.send_update(index, &Update::Snap(snap.into())),
            None => self.machine.request_snap(snap),
        }
    }

    /// Where on home the players of the land at `socket` are put.
    pub(super) fn deposit_point(&self, socket: u8) -> Point {
        let sockets = &self.machine.world.definitions().config().sockets;
        sockets
            .get(usize::from(socket))
            .unwrap_or(&sockets[0])
            .deposit
            .centre()
    }
}
