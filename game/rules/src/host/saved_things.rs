//! Saving the game's objects, entities and values, and bringing them back.

use super::HostState;
use crate::{
    Cell, Definitions, DockingId, EntityId, EntityKind, Finding, ObjectId, Owner, PlayerId, Point,
    Spawn, Start, ValueId, World,
    bytes::Bytes,
    defs::object_key,
    save::{self, IslandThings, SavedEntity, SavedObject, SavedValue, WorldThings},
    world::{Change, Island, Spawned},
};
use std::sync::Arc;

impl HostState {
    pub(super) fn saved_world_things(&self) -> WorldThings {
        let world = &self.machine.world;
        let mut players: Vec<(u64, Vec<SavedValue>)> = Vec::new();
        for (id, bytes) in world.values.iter() {
            let Owner::Player(PlayerId(player)) = id.owner else {
                continue;
            };
            match players.last_mut() {
                Some((last, values)) if *last == player => values.push(saved_value(id, bytes)),
                _ => players.push((player, vec![saved_value(id, bytes)])),
            }
        }
        WorldThings {
            is_unstarted: self.untold_start == Some(Start::New),
            last_entity_id: self.last_saved_entity_id,
            players,
            home: saved_island_things(world, None),
            guests: self.saved_guests(),
        }
    }

    pub(super) fn restore_world_things(&mut self, things: &WorldThings) {
        self.last_saved_entity_id = things.last_entity_id;
        self.last_entity_id = things.last_entity_id;
        self.restore_guests(&things.guests);
        for (player, values) in &things.players {
            self.restore_values(Owner::Player(PlayerId(*player)), values);
        }
        self.restore_island_things(None, &things.home);
    }

    /// Brings back all but the enemies' values, which wait for the enemies.
    pub(super) fn restore_island_things(&mut self, land: Option<DockingId>, things: &IslandThings) {
        self.restore_values(land.map_or(Owner::World, Owner::Docking), &things.values);
        for object in &things.objects {
            let id = ObjectId::new(land, &object.id);
            let is_solid = self
                .machine
                .world
                .object(id)
                .is_some_and(|object| object.is_solid());
            if object.passable && is_solid {
                self.commit_without_saving(Change::ObjectSolid { id, solid: false });
            }
            self.restore_values(Owner::Object(id), &object.values);
        }
        for entity in &things.entities {
            let id = EntityId(entity.id);
            if self.machine.world.entity(id).is_some() {
                continue;
            }
            let spawned = Spawned {
                kind: entity.kind.as_str().into(),
                flying: entity.flying,
                saved: true,
            };
            self.spawn(
                id,
                Spawn {
                    spawned,
                    land,
                    at: position_of(entity),
                    look: entity.look,
                },
            );
            self.restore_values(Owner::Entity(id), &entity.values);
        }
    }

    pub(super) fn restore_values(&mut self, owner: Owner, values: &[SavedValue]) {
        if !self.machine.world.has_owner(owner) {
            return;
        }
        for value in values {
            let id = ValueId {
                owner,
                name: value.name.clone().into(),
                viewer: value.viewer.map(PlayerId),
            };
            self.commit_without_saving(Change::Value {
                id,
                value: Some(value.bytes.0.clone()),
            });
        }
    }
}

/// What there is to save of `land`, or of home and the world for `None`.
pub(super) fn saved_island_things(world: &World, land: Option<DockingId>) -> IslandThings {
    let mut things = IslandThings::default();
    let Some(island) = world.island(land) else {
        return things;
    };
    things.values = saved_values(world, land.map_or(Owner::World, Owner::Docking));
    for object in world.objects(land) {
        let definition = object.definition();
        let passable = definition.solid && !object.is_solid();
        let values = saved_values(world, Owner::Object(object.id()));
        if passable || !values.is_empty() {
            let hash = definition.hash_without_place();
            things.objects.push(SavedObject {
                id: definition.id.clone(),
                hash,
                passable,
                values,
            });
        }
    }
    for entity in world.entities() {
        match entity.kind {
            EntityKind::Enemy { land: own, index } if Some(own) == land && !entity.dying => {
                let values = saved_values(world, Owner::Entity(entity.id));
                if !values.is_empty() {
                    things.enemies.push((index, values));
                }
            }
            EntityKind::Spawned { land: own } if own == land => {
                let spawned = &world.spawned[&entity.id];
                if spawned.saved {
                    things.entities.push(SavedEntity {
                        id: entity.id.0,
                        kind: spawned.kind.to_string(),
                        flying: spawned.flying,
                        at: [entity.pose.at.x.to_bits(), entity.pose.at.y.to_bits()],
                        island_offset: island.offset.into(),
                        look: entity.pose.look,
                        values: saved_values(world, Owner::Entity(entity.id)),
                    });
                }
            }
            _ => {}
        }
    }
    things
}

/// Drops from `things` the state of each object that has been edited or removed, and each entity
/// whose ground is gone. It gives a warning for each, which calls the island `name`.
pub(super) fn drop_outdated_things(
    definitions: &Definitions,
    island: Island,
    name: &str,
    things: &mut IslandThings,
) -> Vec<Finding> {
    let mut problems = Vec::new();
    things.objects.retain(|saved| {
        let what = match island.objects.get(object_key(&saved.id)) {
            Some(entry) if entry.object.hash_without_place() == saved.hash => return true,
            Some(_) => "has been edited",
            None => "has been removed",
        };
        problems.push(format!(
            "The object `{}` of {name} {what}, so its saved state is dropped.",
            saved.id
        ));
        false
    });
    things.entities.retain_mut(|saved| {
        let moved_by = island.offset - Cell::from(saved.island_offset);
        let at = position_of(saved) + Point::from(moved_by);
        saved.at = [at.x.to_bits(), at.y.to_bits()];
        saved.island_offset = island.offset.into();
        let has_ground = saved.flying || island.walkable.contains(at.cell() - island.offset);
        let stays = has_ground && definitions.is_in_world(at);
        if !stays {
            problems.push(format!(
                "The ground of {name} has been edited, and the `{}` at {} has none under it. It is dropped, with its values.",
                saved.kind,
                at.cell()
            ));
        }
        stays
    });
    problems.into_iter().map(save::content_warning).collect()
}

fn position_of(entity: &SavedEntity) -> Point {
    Point::new(f32::from_bits(entity.at[0]), f32::from_bits(entity.at[1]))
}

fn saved_values(world: &World, owner: Owner) -> Vec<SavedValue> {
    world
        .values
        .of(owner)
        .map(|(id, bytes)| saved_value(id, bytes))
        .collect()
}

fn saved_value(id: &ValueId, bytes: &Arc<[u8]>) -> SavedValue {
    SavedValue {
        name: id.name.to_string(),
        viewer: id.viewer.map(|player| player.0),
        bytes: Bytes(bytes.clone()),
    }
}
