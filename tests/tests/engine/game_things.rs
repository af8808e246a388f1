//! A game's objects, entities, values and pause on the real engine, over real QUIC.

use driftlands::{
    Project, SaveFile,
    net::{Identity, JoinCode, Quic},
    rules::{defs::Object, prelude::*},
};
use driftlands_tests::{FRAME_MS, Fixture, Rig};
use fyrox::{graph::SceneGraph, scene::dim2::collider::ColliderShape};
use serde::{Deserialize, Serialize};

const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};
const PAGE: Key<String> = Key::new("page");
const CREAK: Key<bool> = Key::new("creak");

#[derive(Serialize, Deserialize)]
enum Command {
    SetSolid(ObjectId, bool),
    WritePages(u64),
}

#[derive(Default)]
struct Keep {
    ticks: u32,
}

impl Game for Keep {
    const NAME: &'static str = "keep";
    type Command = Command;
    type Replicated = ();
    type Saved = ();

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        _: &Order,
        command: Command,
    ) -> Result<(), Refusal> {
        match command {
            Command::SetSolid(id, solid) => {
                turn.set_solid(id, solid)?;
                turn.send_to_all(CREAK, &solid)?;
            }
            Command::WritePages(count) => {
                for index in 0..count {
                    turn.set(PlayerId(index), PAGE, &"x".repeat(1 << 20))?;
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, _: u64) {
        self.ticks += 1;
        turn.set(Owner::World, Key::new("ticks"), &self.ticks)
            .unwrap();
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// Meadow and home each have a door of 1×3 cells, just north-east of their middle.
fn with_doors() -> Fixture {
    let fixture = Fixture::meadow();
    let mut door = Object::new("door", "door", Cell::new(0, 0));
    door.solid = true;
    door.size = [1, 3];
    fixture.paint("meadow", |land| land.objects.push(door.clone()));
    fixture.paint_home(|home| home.objects.push(door));
    fixture.export();
    fixture
}

fn rig(fixture: &Fixture) -> Rig<Keep> {
    Rig::new(Project::open(fixture.root()).unwrap())
}

fn run_both(host: &mut Rig<Keep>, guest: &mut Rig<Keep>, done: impl Fn(&Rig<Keep>) -> bool) {
    // No virtual time passes, so nothing can time out while the network works.
    guest.wait_for(|guest| {
        host.step(0);
        done(guest)
    });
}

fn join(fixture: &Fixture, host: &mut Rig<Keep>) -> Rig<Keep> {
    let code = JoinCode::random();
    let (server, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    host.lands.serve(server);
    let mut guest = rig(fixture);
    guest.lands.join(Quic::connect(
        &address.to_string(),
        &code,
        &Identity::random(),
    ));
    run_both(host, &mut guest, |guest| {
        guest
            .lands
            .machine()
            .is_some_and(|machine| machine.local_player().is_some())
    });
    guest
}

/// Whether a body that walks east at the door gets through.
fn gets_through(rig: &mut Rig<Keep>, door: ObjectId) -> bool {
    let centre = rig.machine().world().object(door).unwrap().centre();
    let body = rig.add_body(ColliderShape::ball(0.3), centre + Point::new(-1.5, 1.0));
    let path = rig.push(body, Point::new(5.0, 0.0), 25);
    rig.graph_mut().remove_node(body);
    path.last().unwrap().x > centre.x
}

#[test]
fn bodies_obey_a_door_on_every_machine_and_a_late_one_finds_it_open() {
    let fixture = with_doors();
    let [on_land, at_home] = [Some(FIRST), None].map(|land| ObjectId::new(land, "door"));
    let mut host = rig(&fixture);
    host.host(Keep::default());
    host.run_until(6_500);
    assert!(!gets_through(&mut host, on_land) && !gets_through(&mut host, at_home));
    host.lands
        .command(Some(FIRST), &Command::SetSolid(on_land, false));
    host.step(FRAME_MS);
    assert!(gets_through(&mut host, on_land));

    let mut guest = join(&fixture, &mut host);
    run_both(&mut host, &mut guest, |guest| {
        guest.machine().is_gate_open(0)
    });
    assert!(gets_through(&mut guest, on_land) && !gets_through(&mut guest, at_home));

    guest
        .lands
        .command(Some(FIRST), &Command::SetSolid(on_land, true));
    guest
        .lands
        .command(None, &Command::SetSolid(at_home, false));
    run_both(&mut host, &mut guest, |guest| {
        guest.machine().world().passable_objects().eq([at_home])
    });
    for rig in [&mut host, &mut guest] {
        assert!(!gets_through(rig, on_land) && gets_through(rig, at_home));
    }
    let creaks: Vec<_> = std::iter::from_fn(|| guest.lands.poll_message()?.read(CREAK)).collect();
    assert_eq!(creaks, [true, false]);
    guest.leave_clean();
    host.leave_clean();
}

#[test]
fn a_lands_door_is_not_solid_before_it_docks() {
    let fixture = with_doors();
    let mut host = rig(&fixture);
    host.host(Keep::default());
    host.run_until(5_500);
    let offset = host
        .lands
        .project()
        .definitions()
        .offset("meadow", 0)
        .unwrap();
    let ray = |host: &Rig<Keep>| {
        host.ray(
            (offset + Cell::new(-2, 1)).centre(),
            (offset + Cell::new(2, 1)).centre(),
        )
    };
    assert_eq!(ray(&host), None);
    host.run_until(6_500);
    assert!(ray(&host).is_some());
}

#[test]
fn sixteen_megabytes_are_saved_resumed_and_joined() {
    let fixture = Fixture::meadow();
    let open = || {
        let mut host = rig(&fixture);
        let file = SaveFile::open(fixture.path("world.save")).unwrap();
        let options = HostOptions::new(1, Some(PlayerId(0)));
        host.lands
            .host_saved(Keep::default(), &options, file)
            .unwrap();
        host.wait_for(|host| host.lands.machine().is_some());
        host
    };
    let mut host = open();
    host.lands.command(None, &Command::WritePages(16));
    host.step(FRAME_MS);
    host.leave_clean();

    let mut host = open();
    let mut guest = join(&fixture, &mut host);
    assert_eq!(guest.machine().world().values(PAGE).len(), 16);
    let changed = std::iter::from_fn(|| guest.lands.poll_value_change());
    assert_eq!(changed.filter(|id| id.is(PAGE)).count(), 16);
}

#[test]
fn a_pause_stops_the_tide_and_the_game_that_the_host_can_read() {
    let fixture = Fixture::meadow();
    let mut host = rig(&fixture);
    host.host(Keep::default());
    host.run_until(1_000);
    let state = |host: &Rig<Keep>| {
        (
            host.machine().world().now_ms(),
            host.lands.game().unwrap().ticks,
        )
    };
    let before = state(&host);
    assert!(host.lands.set_paused(true));
    host.step(4_000);
    assert_eq!(state(&host), before);

    let mut guest = join(&fixture, &mut host);
    assert!(guest.machine().world().is_paused() && guest.lands.game().is_none());
    assert!(!guest.lands.set_paused(false));

    host.lands.set_paused(false);
    host.step(4_000);
    host.step(FRAME_MS);
    assert_eq!(state(&host), (before.0 + FRAME_MS, before.1 + 2));
}
