//! Today's library on the saves of the first release.

use crate::v1_programs::{expected, project};
use driftlands::{Project, SaveFile, net::Identity, prelude::*, rules::Host};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// What both games saved: a `T` for each player.
#[derive(Clone, Serialize, Deserialize)]
enum ByPlayer<T> {
    V1(BTreeMap<PlayerId, T>),
}

impl<T: Clone + Serialize + DeserializeOwned> Game for ByPlayer<T> {
    type Command = ();
    type Replicated = ();
    type Saved = Self;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, saved: Self) {
        *self = saved;
    }
}

/// What the save `file` holds for the project's player, and its world.
fn resumed<T: Clone + Serialize + DeserializeOwned>(file: &str) -> (Value, Value) {
    let project = project();
    let definitions = Project::open(project.root()).unwrap().definitions().clone();
    let save = SaveFile::read(project.path(file)).unwrap();
    let game = ByPlayer::<T>::V1(BTreeMap::new());
    let (mut host, warnings) =
        Host::resume(definitions, game, &HostOptions::default(), &save).unwrap();
    assert_eq!(warnings, []);
    host.tick(0);
    let player = Identity::open(project.path("identity.json")).unwrap();
    let ByPlayer::V1(things) = host.game();
    (
        json!(things[&player.player()]),
        describe(host.machine().world()),
    )
}

fn describe(world: &World) -> Value {
    let land = world.land_at_socket(0).unwrap();
    let mut enemies = Vec::new();
    for entity in world.entities() {
        if let EntityKind::Enemy { index, .. } = entity.kind {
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

#[test]
fn a_games_save_has_its_coins_and_its_kills() {
    let (coins, world) = resumed::<u32>("coins.save");
    let released = expected("coins.json");
    assert_eq!((&coins, &world), (&released["coins"], &released["world"]));
}

#[test]
fn the_samples_save_has_its_loot_and_its_harvested_nodes() {
    let (loot, world) = resumed::<BTreeMap<String, u32>>("sample.save");
    let released = expected("sample.json");
    assert_eq!(
        (&loot, &world),
        (&released["inventory"], &released["world"])
    );
}
