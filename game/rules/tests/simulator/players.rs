//! What players do. They go by what their own machine shows, however stale, and never leave in time.

use crate::{
    dice::Dice,
    failures::Failure,
    game::{Action, Command},
    session::{HOST, Member, Play, Session},
    things::ThingAction,
};
use driftlands_rules::{Cell, DockingId, EntityKind, Point, Slot};

pub fn act(session: &mut Session, dice: &mut Dice) {
    let play = &mut session.play;
    for member in &mut session.members {
        let machine = play.machine(member.id);
        if machine.local_entity().is_some()
            && machine.ending().is_none()
            && !play.is_stalled(member.id)
        {
            act_once(play, member, dice);
        }
    }
}

fn act_once(play: &mut Play, member: &mut Member, dice: &mut Dice) {
    let id = member.id;
    let machine = play.machine(id);
    let body = play.engine(id).body;
    let world = machine.world();
    match dice.roll(0..200) {
        0..30 => {
            // Now and then one slips through a gate that has shut.
            let slips = dice.one_in(4);
            let can_enter = |slot: &&Slot| {
                slot.is_published() && (slips || machine.is_gate_open(slot.docking().id.socket))
            };
            let Some(slot) = dice.pick(machine.slots()).filter(can_enter) else {
                return;
            };
            let land = world.land(slot.docking().id).unwrap();
            play.engine_mut(id).body = land.node_position(dice.roll(0..6) as usize).unwrap();
        }
        30..33 => play.engine_mut(id).body = Point::new(dice.roll(0..20) as f32 / 10.0, 0.25),
        33..75 => {
            let Some(land) = world.land_under(body) else {
                return;
            };
            let node = (0..6)
                .find(|&node| land.node_position(node.into()) == Some(body))
                .unwrap_or(0);
            send_command(play, member, Some(land.id()), Action::Harvest(node), dice);
        }
        75..85 => {
            let Some(&enemy) = dice.pick(world.entities()) else {
                return;
            };
            let EntityKind::Enemy { land, .. } = enemy.kind else {
                return;
            };
            send_command(play, member, Some(land), Action::Kill(enemy.id), dice);
        }
        85..90 => play.engine_mut(id).follows_snaps = !dice.one_in(3),
        90 => {
            let to = play.definitions().config().sockets[0].deposit.centre();
            send_command(play, member, None, Action::Teleport(to), dice);
        }
        91 if dice.one_in(2) => {
            let pool =
                ["meadow", "dunes", "crag"].map(|id| (id.to_owned(), dice.roll(1..9) as u32));
            send_command(
                play,
                member,
                None,
                Action::SetPool(pool[dice.roll(0..3) as usize..].to_vec()),
                dice,
            );
        }
        92..95 => {
            if let Some(land) = world.land_under(body) {
                let action = Action::Regrow(dice.roll(0..6) as u16);
                send_command(play, member, Some(land.id()), action, dice);
            }
        }
        95..120 => act_on_thing(play, member, dice),
        120..128 => {
            let land = world.land_under(body).map(|land| land.id());
            let failures = [Failure::Refuse, Failure::Panic, Failure::Misread];
            let action = Action::Fail(*dice.pick(&failures).unwrap());
            send_command(play, member, land, action, dice);
        }
        _ => {}
    }
}

fn act_on_thing(play: &mut Play, member: &mut Member, dice: &mut Dice) {
    let world = play.machine(member.id).world();
    let land = world
        .land_under(play.engine(member.id).body)
        .map(|land| land.id());
    let action = match dice.roll(0..100) {
        0..60 => {
            let objects = world.objects(land);
            let object = dice.pick(&objects).unwrap();
            play.engine_mut(member.id).body = object.centre();
            ThingAction::Use(object.id())
        }
        60..85 => {
            let mut speed = || dice.roll(0..9) as f32 - 4.5;
            ThingAction::Shoot(Point::new(speed(), speed()))
        }
        // Some of these are in the sea, or in home's door.
        85..92 => ThingAction::LightFire(Cell::new(-2, dice.roll(0..8) as i32 - 6)),
        92..99 => match dice.pick(&world.entities_of_kind("fire")) {
            Some(fire) => ThingAction::PutOut(fire.id),
            None => return,
        },
        _ => ThingAction::DrawChart(dice.roll(0..256) as u8),
    };
    send_command(play, member, land, Action::Thing(action), dice);
}

fn send_command(
    play: &mut Play,
    member: &mut Member,
    land: Option<DockingId>,
    action: Action,
    dice: &mut Dice,
) {
    let id = member.id;
    let is_late = land.is_some_and(|land| {
        play.machine(HOST)
            .world()
            .land(land)
            .is_none_or(|land| land.is_closed())
    });
    let command = Command {
        ticket: (id.peer().0, member.tickets.len() + 1),
        is_late,
        action,
    };
    if id == HOST || !dice.one_in(8) {
        member.tickets.push(play.command(id, land, &command));
        return;
    }
    member
        .tickets
        .push(play.client_mut(id).command(land, &command));
    // A client that is reconnecting has refused it.
    if let Some(packet) = play.client_mut(id).poll_packet() {
        play.post(id, &packet);
        play.post(id, &packet);
    }
}
