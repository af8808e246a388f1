//! Players' positions and teleports. Each player's own machine moves their body. The host keeps a
//! pose for gameplay, and can only ask the owner to move.

use super::{HostState, send_queue::SendQueue};
use crate::{
    DockingId, Entity, EntityId, EntityKind, Land, PlayerId, Point, Pose, Snap,
    protocol::{self, PeerId, ToClient, Update, wire},
    world::Change,
};

/// A player who is in the world. Methods name one by their index in `HostState::players`.
#[derive(Debug)]
pub(super) struct Player {
    pub id: PlayerId,
    /// `None` for the host's own player.
    pub peer: Option<PeerId>,
    pub entity: EntityId,
    /// The sequence number of their last command.
    pub last_command: u64,
    /// Their own time stamp on their newest position.
    pub last_position_ms: Option<u64>,
    /// The land that they were sent home from, until their body has followed.
    leaving: Option<DockingId>,
    /// It stays empty for the host's own player.
    pub send_queue: SendQueue,
}

/// A player's coming or going, for the game to be told of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Presence {
    Joined(PlayerId),
    Left(PlayerId),
}

impl HostState {
    /// Puts `player` in the world, at home, and sends the world to their `peer`.
    pub(super) fn add_player(&mut self, player: PlayerId, peer: Option<PeerId>) {
        let entity = self.new_entity_id();
        let start = self.deposit_point(0);
        if peer.is_none() {
            self.machine.local_entity = Some(entity);
            self.machine.set_body(start, 0);
            self.machine.request_snap(Snap {
                to: start,
                soft: false,
                sequence: 0,
            });
        }
        self.commit(Change::EntitySpawned(Entity {
            id: entity,
            kind: EntityKind::Player(player),
            pose: Pose {
                at: start,
                ..Pose::default()
            },
            dying: false,
        }));
        self.players.push(Player {
            id: player,
            peer,
            entity,
            last_command: 0,
            last_position_ms: None,
            leaving: None,
            send_queue: SendQueue::default(),
        });
        self.untold_presence.push(Presence::Joined(player));
        if peer.is_some() {
            self.welcome(self.players.len() - 1, start);
        }
    }

    /// Queues the whole world for the client of the player at `index`.
    fn welcome(&mut self, index: usize, start: Point) {
        let world = &self.machine.world;
        let snapshot = world.snapshot(self.players[index].id);
        let welcome = Update::Welcome {
            schedule: wire::Schedule::from(&world.schedule),
            now_ms: world.now_ms,
            speed_permille: self.clock.speed().permille,
            your_entity: self.players[index].entity.0,
            start: start.into(),
        };
        self.send_update(index, &welcome);
        self.players[index].send_queue.push_snapshot(snapshot);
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

    fn set_player_pose(&mut self, index: usize, pose: Pose) {
        self.machine
            .world
            .set_pose(self.players[index].entity, pose);
    }

    pub(super) fn report_local_body(&mut self) {
        if let Some(index) = self.local_player_index() {
            self.accept_position(index, self.machine.body);
        }
    }

    /// Whether a pose that a player reports is from after their last teleport, and in the world.
    pub(super) fn is_believable(&self, index: usize, pose: Pose) -> bool {
        pose.snaps == self.player_pose(index).snaps
            && self.machine.world.definitions().is_in_world(pose.at)
    }

    /// Takes a player's word for where they are. One who is on a land that has closed or left is
    /// sent home again.
    pub(super) fn accept_position(&mut self, index: usize, mut pose: Pose) {
        if !self.is_believable(index, pose) {
            return;
        }
        self.players[index].leaving = None;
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
        self.snap(index, self.deposit_point(land.socket), soft);
        self.players[index].leaving = Some(land);
    }

    /// Teleports a player: the host's pose at once, and their body when their machine hears of it.
    pub(super) fn snap(&mut self, index: usize, to: Point, soft: bool) {
        let mut pose = self.player_pose(index);
        pose.at = to;
        pose.on = self.machine.world.land_under(to).map(Land::id);
        pose.snaps = pose.snaps.wrapping_add(1);
        self.set_player_pose(index, pose);

        let snap = Snap {
            to,
            soft,
            sequence: pose.snaps,
        };
        match self.players[index].peer {
            Some(_) => self.send_update(index, &Update::Snap(snap.into())),
            None => self.machine.request_snap(snap),
        }
    }

    /// Where on home the players of the land at `socket` are put.
    fn deposit_point(&self, socket: u8) -> Point {
        let sockets = &self.machine.world.definitions().config().sockets;
        sockets
            .get(usize::from(socket))
            .unwrap_or(&sockets[0])
            .deposit
            .centre()
    }

    /// Streams every entity's pose at 10 Hz, to the clients and to this machine's own placement.
    pub(super) fn stream_positions(&mut self) {
        let stamp_ms = self.machine.live_ms;
        if stamp_ms < self.next_positions_ms {
            return;
        }
        self.next_positions_ms = protocol::next_report_ms(stamp_ms);
        for index in 0..self.machine.world.entities().len() {
            let entity = self.machine.world.entities()[index];
            self.machine
                .offer_position(entity.id, stamp_ms, entity.pose);
        }
        if !self.has_clients() {
            return;
        }
        let entities = self.machine.world.entities().iter();
        let poses: Vec<(u32, wire::Pose)> = entities
            .map(|entity| (entity.id.0, entity.pose.into()))
            .collect();
        for poses in poses.chunks(protocol::POSES_PER_PACKET) {
            self.broadcast(&ToClient::Positions {
                stamp_ms,
                now_ms: self.machine.world.now_ms,
                poses: poses.to_vec(),
            });
        }
    }
}
