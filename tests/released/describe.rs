//! A world of release 0.1.0 as JSON. Linked with the released library, this wrote `v2/expected/`.

use crate::{
    v2_manual::adventure,
    v2_program::{expedition, sample},
    v2_starter,
};
use driftlands::{Flipbook, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

/// All that a save keeps of `world`, which must have a land docked. Of players, it has only `players`.
pub fn world(world: &World, players: &[PlayerId]) -> Value {
    let land = world.land_at_socket(0).unwrap();
    let values = |owner| values_of(world, owner, players);

    let mut objects = Map::new();
    for (island, name) in [(None, "home"), (Some(land.id()), "land")] {
        for object in world.objects(island) {
            objects.insert(
                format!("{name}/{}", object.definition().id),
                json!({ "solid": object.is_solid(), "values": values(object.id().into()) }),
            );
        }
    }
    let mut enemies = Map::new();
    let mut entities = Map::new();
    for entity in world.entities() {
        match entity.kind {
            EntityKind::Enemy { index, .. } => {
                enemies.insert(index.to_string(), values(entity.id.into()));
            }
            EntityKind::Spawned { land } => {
                let description = json!({
                    "kind": world.kind_of(entity.id),
                    "atHome": land.is_none(),
                    "at": [entity.pose.at.x, entity.pose.at.y],
                    "look": entity.pose.look,
                    "values": values(entity.id.into()),
                });
                entities.insert(entity.id.0.to_string(), description);
            }
            _ => {}
        }
    }
    let mut of_players = Map::new();
    for &player in players {
        of_players.insert(player.0.to_string(), values(player.into()));
    }
    json!({
        "seed": world.schedule().seed(),
        "timeMs": world.now_ms(),
        "knownTemplates": world.known_templates(),
        "values": values(Owner::World),
        "land": {
            "template": land.docking().template,
            "closeMs": land.docking().close_ms,
            "layoutHash": format!("{:016x}", land.instance().hash()),
            "swingsLeft": land.swings(),
            "livingEnemies": enemies,
            "values": values(land.id().into()),
        },
        "objects": objects,
        "entities": entities,
        "players": of_players,
    })
}

/// The values of `owner`, under every key that a frozen game has.
fn values_of(world: &World, owner: Owner, viewers: &[PlayerId]) -> Value {
    let mut found = Values {
        world,
        owner,
        viewers,
        by_name: Map::new(),
    };
    found.read("clip", Flipbook::CLIP);
    found.read("loot", v2_starter::rules::LOOT);
    found.read("open", adventure::OPEN);
    found.read("gold", adventure::GOLD);
    found.read("health", adventure::HEALTH);
    found.read("bag", expedition::BAG);
    found.read("rumour", expedition::RUMOUR);
    found.read("weather", expedition::WEATHER);
    found.read("lit by", expedition::LIT_BY);
    found.read("last find", expedition::LAST_FIND);
    found.read("unlocked", expedition::UNLOCKED);
    found.read("inventory", sample::INVENTORY);
    found.read("name", sample::NAME);
    found.read("wounds", sample::WOUNDS);
    found.read("knocked out", sample::KNOCKED_OUT);
    found.by_name.into()
}

struct Values<'a> {
    world: &'a World,
    owner: Owner,
    viewers: &'a [PlayerId],
    by_name: Map<String, Value>,
}

impl Values<'_> {
    fn read<T: Serialize + DeserializeOwned + 'static>(&mut self, name: &str, key: Key<T>) {
        for &viewer in self.viewers {
            if let Some(value) = self.world.private_value(self.owner, key.clone(), viewer) {
                let name = format!("{name}, for {}", viewer.0);
                self.by_name.insert(name, json!(value));
            }
        }
        if let Some(value) = self.world.value(self.owner, key) {
            self.by_name.insert(name.to_owned(), json!(value));
        }
    }
}
