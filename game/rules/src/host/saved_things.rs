//! Saving the game's objects, entities and values, and bringing them back.

use super::{HostState, recent_players::RecentPlayers};
use crate::{
    Cell, Definitions, DockingId, EntityId, EntityKind, Finding, ObjectId, Owner, PlayerId, Point,
    Spawn, Start, ValueId, World,
    defs::object_key,
    save::{self, SavedEntity, SavedIsland, SavedObject, SavedValue, SavedWorld},
    stored::Stored,
    world::{Change, Island, Spawned},
};

impl HostState {
    pub(super) fn saved_world_things(&self) -> SavedWorld {
        let world = &self.machine.world;
        let mut players: Vec<(u64, Vec<SavedValue>)> = Vec::new();
        for (id, stored) in world.values.iter() {
            let Owner::Player(PlayerId(player)) = id.owner else {
                continue;
            };
            match players.last_mut() {
                Some((last, values)) if *last == player => values.push(saved_value(id, stored)),
                _ => players.push((player, vec![saved_value(id, stored)])),
            }
        }
        SavedWorld {
            is_unstarted: self.untold_start == Some(Start::New),
            last_entity_id: self.last_saved_entity_id,
            players,
            recent_players: self
                .recent_players
                .to_saved(|player| self.player_index(player).is_some()),
            home: saved_island_things(world, None),
            guests: self.saved_guests(),
        }
    }

    pub(super) fn restore_world_things(&mut self, things: &SavedWorld) {
        self.last_saved_entity_id = things.last_entity_id;
        self.last_entity_id = things.last_entity_id;
        self.recent_players = RecentPlayers::from_saved(&things.recent_players);
        self.restore_guests(&things.guests);
        for (player, values) in &things.players {
            self.restore_values(Owner::Player(PlayerId(*player)), values);
        }
        self.restore_island_things(None, &things.home);
    }

    /// Brings back all but the enemies' values, which wait for the enemies.
    pub(super) fn restore_island_things(&mut self, land: Option<DockingId>, things: &SavedIsland) {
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
            let spawn = Spawn {
                spawned,
                land,
                at: position_of(entity),
                look: entity.look,
            };
            self.commit_without_saving(spawn.into_change(id));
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
            if !value.stored.has_names {
                self.unnamed_values.add(&id);
            }
            self.commit_without_saving(Change::Value {
                id,
                value: Some(value.stored.clone()),
            });
        }
    }
}

/// What there is to save of `land`, or of home and the world for `None`.
pub(super) fn saved_island_things(world: &World, land: Option<DockingId>) -> SavedIsland {
    let mut things = SavedIsland::default();
    let Some(island) = world.island(land) else {
        return things;
    };
    things.values = saved_values(world, land.map_or(Owner::World, Owner::Docking));
    for object in world.objects(land) {
        let definition = object.definition();
        let passable = definition.solid && !object.is_solid();
        let values = saved_values(world, Owner::Object(object.id()));
        if passable || !values.is_empty() {
            things.objects.push(SavedObject {
                id: definition.id.clone(),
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

/// Drops from `things` the state of each object that has been removed, and each entity
/// whose ground is gone. It gives a warning for each, which calls the island `name`.
pub(super) fn drop_outdated_things(
    definitions: &Definitions,
    island: Island,
    name: &str,
    things: &mut SavedIsland,
) -> Vec<Finding> {
    let mut problems = Vec::new();
    things.objects.retain(|saved| {
        if island.objects.get(object_key(&saved.id)).is_some() {
            return true;
        }
        problems.push(format!(
            "The object `{}` of {name} has been removed, so its saved state is dropped.",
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
    problems.into_iter().map(save::loss_warning).collect()
}

fn position_of(entity: &SavedEntity) -> Point {
    Point::new(f32::from_bits(entity.at[0]), f32::from_bits(entity.at[1]))
}

fn saved_values(world: &World, owner: Owner) -> Vec<SavedValue> {
    world
        .values
        .of(owner)
        .map(|(id, stored)| saved_value(id, stored))
        .collect()
}

fn saved_value(id: &ValueId, stored: &Stored) -> SavedValue {
    SavedValue {
        name: id.name.to_string(),
        viewer: id.viewer.map(|player| player.0),
        stored: stored.clone(),
    }
}
