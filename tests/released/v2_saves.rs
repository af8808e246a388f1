//! Today's library, on the real engine, opens the saves and identities of release 0.1.0.

use crate::{
    compare::assert_keeps,
    describe,
    v2_files::{self, expected, player},
    v2_manual::adventure::Adventure,
    v2_program::{
        expedition::{BAG, Command, Expedition, Item},
        sample::Sample,
    },
    v2_starter::rules::Rules,
};
use driftlands::{net::Identity, prelude::*};
use driftlands_tests::{Fixture, Rig, run};
use serde_json::{Value, json};

/// Hosts `<name>.save` from the packs until its land is back. No time passes.
fn resume<G: Game>(project: &Fixture, name: &str, game: G, player: Option<PlayerId>) -> Rig<G> {
    let mut rig = Rig::new(Project::open_packed(project.root(), project.path("packs")).unwrap());
    let file = SaveFile::open(project.path(&format!("{name}.save"))).unwrap();
    let options = HostOptions::new(0, player);
    rig.lands.host_saved(game, &options, file).unwrap();
    rig.wait_for(|rig| {
        assert_eq!(rig.lands.failure(), None);
        let machine = rig.lands.machine();
        machine.is_some_and(|machine| machine.is_gate_open(0))
    });
    rig
}

/// Requires that `<name>.save`, with every player absent, has all that the release read from it.
#[track_caller]
fn assert_whole<G: Game>(project: &Fixture, name: &str, game: G) -> Rig<G> {
    let rig = resume(project, name, game, None);
    let released = expected(&format!("{name}.json"));
    let players = [PlayerId(0), player("identity.json"), player("guest.json")];
    let world = describe::world(rig.lands.world().unwrap(), &players);
    // Reading JSON can change the last digit of a float, so both sides must have been read.
    let world: Value = serde_json::from_str(&world.to_string()).unwrap();
    // The first names what was lost, and the second catches what was gained, such as a dead enemy.
    assert_keeps(&world, &released["world"], name);
    assert_eq!(world, released["world"]);
    let banned: Vec<PlayerId> = rig.lands.banned().collect();
    assert_eq!(json!(banned), released["banned"]);
    rig
}

#[test]
fn an_identity_gives_the_same_player() {
    let project = v2_files::project();
    for file in ["identity.json", "guest.json"] {
        let identity = Identity::open(project.path(file)).unwrap();
        assert_eq!(identity.player(), player(file));
    }
}

#[test]
fn the_samples_save_opens_whole() {
    assert_whole(&v2_files::packed_project(), "sample", Sample);
}

#[test]
fn the_starters_save_opens_whole() {
    assert_whole(&v2_files::packed_project(), "starter", Rules);
}

#[test]
fn the_adventures_save_opens_whole() {
    assert_whole(&v2_files::packed_project(), "adventure", Adventure);
}

#[test]
fn the_expeditions_save_opens_whole() {
    let project = v2_files::packed_project();
    let rig = assert_whole(&project, "expedition", Expedition::default());
    assert_eq!(json!(rig.lands.game()), expected("expedition.json")["game"]);
}

/// Whether or not the game read its values in the session before.
#[test]
fn a_save_is_whole_after_it_was_written_again() {
    let project = v2_files::packed_project();
    resume(&project, "expedition", Expedition::default(), None).leave_clean();
    for _ in 0..2 {
        let mut rig = assert_whole(&project, "expedition", Expedition::default());
        assert_eq!(json!(rig.lands.game()), expected("expedition.json")["game"]);
        rig.leave_clean();
    }
}

#[test]
fn an_absent_player_comes_back_and_adds_to_their_bag() {
    let project = v2_files::packed_project();
    let guest = player("guest.json");
    let mut rig = resume(&project, "expedition", Expedition::default(), Some(guest));
    let land = rig.lands.world().unwrap().lands()[0].clone();
    rig.player = land.node_position(3).unwrap();
    rig.run_for(200);
    rig.lands.command(Some(land.id()), &Command::Harvest(3));
    rig.run_for(200);
    rig.leave_clean();

    let rig = resume(&project, "expedition", Expedition::default(), None);
    let mut items = rig.lands.world().unwrap().value(guest, BAG).unwrap().items;
    assert_eq!(items.pop(), Some(Item::Wood(300)));
    let players = &expected("expedition.json")["world"]["players"];
    assert_eq!(json!(items), players[guest.0.to_string()]["bag"]["items"]);
}

/// `import.json` has the maps, the flags and the ids by which the save knows the project and its objects.
#[test]
fn a_save_is_whole_after_its_islands_were_imported_again() {
    let project = v2_files::project();
    for line in [
        "lands import --id keep",
        "lands import --home",
        "lands pack --out packs",
    ] {
        run(project.root(), line).ends_with(0);
    }
    assert_whole(&project, "expedition", Expedition::default());
}
