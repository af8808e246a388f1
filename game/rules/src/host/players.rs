//! Players' positions and snaps. Movement is the owner's: the host moves its record, never a body.

use super::Core;
use crate::{
    DockingId, Entity, EntityId, EntityKind, PlayerId, Point, Pose, Snap,
    protocol::{self, Change, PeerId, ToClient},
};

#[derive(Debug)]
pub(super) struct Seat {
    pub player: PlayerId,
    /// `None` for the host's own player.
    pub peer: Option<PeerId>,
    pub entity: EntityId,
    pub last_command: u64,
    pub last_position_ms: Option<u64>,
    /// The land that they were set down from, until their body has followed.
    leaving: Option<DockingId>,
}

impl Core {
    /// Puts `player` in the world, at home.
    pub(super) fn seat(&mut self, player: PlayerId, peer: Option<PeerId>) {
        let (id, at) = (self.new_entity_id(), self.deposit_point(0));
        if peer.is_none() {
            self.machine.me = Some(id);
            self.machine.set_body(at, 0);
            self.machine.command_snap(Snap {
                to: at,
                soft: false,
                sequence: 0,
            });
        }
        let pose = Pose {
            at,
            ..Pose::default()
        };
        self.commit(Change::EntitySpawned(Entity {
            id,
            kind: EntityKind::Player(player),
            pose,
            dying: false,
        }));
        self.seats.push(Seat {
            player,
            peer,
            entity: id,
            last_command: 0,
            last_position_ms: None,
            leaving: None,
        });
        self.joined.push(player);
        if let Some(peer) = peer {
            let world = &self.machine.world;
            let welcome = ToClient::Welcome {
                schedule: world.schedule.clone(),
                now_ms: world.now_ms,
                speed: self.clock.speed(),
                you: id,
                start: at,
                snapshot: world.snapshot(),
            };
            self.outbox.push_back((peer, welcome.packet()));
        }
    }

    pub(super) fn record(&self, seat: usize) -> Pose {
        self.machine
            .world
            .entity(self.seats[seat].entity)
            .expect("a seated player is in the world")
            .pose
    }

    fn set_record(&mut self, seat: usize, pose: Pose) {
        *self
            .machine
            .world
            .pose_mut(self.seats[seat].entity)
            .expect("a seated player is in the world") = pose;
    }

    pub(super) fn report_local_body(&mut self) {
        if let Some(seat) = self.seats.iter().position(|seat| seat.peer.is_none()) {
            self.report(seat, self.machine.body);
        }
    }

    /// Takes an owner's word for where they are, unless it is from before their last snap.
    pub(super) fn report(&mut self, seat: usize, pose: Pose) {
        let world = &self.machine.world;
        if pose.snaps != self.record(seat).snaps || !world.definitions().is_in_world(pose.at) {
            return;
        }
        self.seats[seat].leaving = None;
        let on = world.land_under(pose.at).map(|land| land.id()).or(pose.on);
        match on.map(|id| (id, world.land(id))) {
            Some((id, None)) => self.deposit(seat, id, false),
            Some((id, Some(land))) if land.is_closed() => self.deposit(seat, id, true),
            _ => self.set_record(seat, Pose { on, ..pose }),
        }
    }

    /// Sets down everyone who is on `land`, or whose body has not yet left it.
    pub(super) fn deposit_all(&mut self, land: DockingId, soft: bool) {
        for seat in 0..self.seats.len() {
            if self.record(seat).on == Some(land) || self.seats[seat].leaving == Some(land) {
                self.deposit(seat, land, soft);
            }
        }
    }

    fn deposit(&mut self, seat: usize, land: DockingId, soft: bool) {
        self.snap(seat, self.deposit_point(land.socket), soft);
        self.seats[seat].leaving = Some(land);
    }

    pub(super) fn snap(&mut self, seat: usize, to: Point, soft: bool) {
        let record = self.record(seat);
        let snap = Snap {
            to,
            soft,
            sequence: record.snaps.wrapping_add(1),
        };
        let on = self.machine.world.land_under(to).map(|land| land.id());
        self.set_record(
            seat,
            Pose {
                at: to,
                on,
                snaps: snap.sequence,
                ..record
            },
        );
        match self.seats[seat].peer {
            Some(peer) => self.outbox.push_back((peer, ToClient::Snap(snap).packet())),
            None => self.machine.command_snap(snap),
        }
    }

    fn deposit_point(&self, socket: u8) -> Point {
        let sockets = &self.machine.world.definitions().config().sockets;
        sockets
            .get(usize::from(socket))
            .unwrap_or(&sockets[0])
            .deposit
            .centre()
    }

    /// Streams every entity's record at 10 Hz, to the clients and to this machine's own placement.
    pub(super) fn stream_positions(&mut self) {
        let stamp_ms = self.machine.live_ms;
        if stamp_ms < self.next_positions_ms {
            return;
        }
        self.next_positions_ms = protocol::next_report_ms(stamp_ms);
        for index in 0..self.machine.world.entities().len() {
            let entity = self.machine.world.entities()[index];
            self.machine.offer(entity.id, stamp_ms, entity.pose);
        }
        if self.seats.iter().any(|seat| seat.peer.is_some()) {
            let poses: Vec<_> = self
                .machine
                .world
                .entities()
                .iter()
                .map(|entity| (entity.id, entity.pose))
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
}
