//! The play that made `coins.save`, and the descriptions of worlds that are in `expected/`.

use super::{
    app::App,
    game::{self, CoinGame, Command, SampleLoot},
};
use driftlands::{
    Project, SaveFile,
    net::Identity,
    rules::{EntityKind, Host, HostOptions, PlayerId, Save, World},
};
use serde_json::{Value, json};
use std::{collections::BTreeMap, fs, path::Path};

pub fn player(root: &Path) -> PlayerId {
    Identity::open(root.join("identity.json")).unwrap().player()
}

pub fn open_packed(root: &Path) -> Project {
    Project::open_packed(root, root.join("packs")).unwrap()
}

/// Plays a new world into its first docking, saves it in `save`, and describes it.
pub fn play(root: &Path, save: &Path) -> Value {
    let player = player(root);
    let mut app = App::new(Project::open(root).unwrap());
    let options = HostOptions::new(42, Some(player));
    let file = SaveFile::create(save).unwrap();
    app.lands
        .host_saved(CoinGame::default(), &options, file)
        .unwrap();
    app.wait_for(|app| app.lands.machine().is_some());
    app.run_for(6_000);
    app.wait_for(App::is_docked);

    let land = app.world().land_at_socket(0).unwrap().clone();
    for node in [0, 0, 3] {
        app.body = land.node_position(node.into()).unwrap();
        app.run_for(100);
        app.lands.command(Some(land.id()), &Command::Harvest(node));
        app.run_for(100);
    }
    let enemy = game::living_enemies(app.world())[1];
    app.lands.command(Some(land.id()), &Command::Kill(enemy));
    app.run_for(1_000);
    assert_eq!(app.lands.poll_refusal(), None);

    let description = describe_coins(app.world(), player);
    app.leave();
    description
}

pub fn describe_coins(world: &World, player: PlayerId) -> Value {
    json!({
        "player": player.0.to_string(),
        "coins": game::coins(world, player),
        "world": describe(world),
    })
}

/// Resumes the sample executor's save, and describes it.
pub fn describe_sample(root: &Path) -> Value {
    let save = Save::from_bytes(&fs::read(root.join("sample.save")).unwrap()).unwrap();
    let definitions = Project::open(root).unwrap().definitions().clone();
    let game = SampleLoot::V1(BTreeMap::new());
    let (mut host, warnings) =
        Host::resume(definitions, game, &HostOptions::default(), &save).unwrap();
    assert_eq!(warnings, []);
    host.tick(0);
    let SampleLoot::V1(inventories) = host.game();
    json!({
        "inventory": inventories[&player(root)],
        "world": describe(host.machine().world()),
    })
}

fn describe(world: &World) -> Value {
    let land = world.land_at_socket(0).unwrap();
    let mut enemies = Vec::new();
    for id in game::living_enemies(world) {
        if let EntityKind::Enemy { index, .. } = world.entity(id).unwrap().kind {
            enemies.push(index);
        }
    }
    let mut nodes = Vec::new();
    for (node, swings) in land.instance().nodes.iter().zip(land.swings()) {
        let cell = node.cell + land.offset();
        nodes.push(format!("{},{}: {swings}", cell.x, cell.y));
    }
    json!({
        "seed": world.schedule().seed(),
        "timeMs": world.now_ms(),
        "knownTemplates": world.known_templates(),
        "template": land.docking().template,
        "cycle": land.id().cycle,
        "closeMs": land.docking().close_ms,
        "layoutHash": format!("{:016x}", land.instance().hash()),
        "swingsLeft": nodes,
        "livingEnemies": enemies,
    })
}
