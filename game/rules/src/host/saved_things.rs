//! Saving the game's objects, entities and values, and bringing them back.

use super::{HostState, areas::Areas, displaced::Survey, recent_players::RecentPlayers};
use crate::{
    Definitions, DockingId, Entity, EntityId, EntityKind, Finding, ObjectId, Owner, PlayerId,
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
        let mut home = saved_island_things(world, None);
        // Before the first tick, the game has yet to hear of these.
        let displaced = self.displaced.iter().map(|thing| thing.saved.clone());
        home.entities.extend(displaced);
        SavedWorld {
            is_unstarted: self.untold_start == Some(Start::New),
            last_entity_id: self.last_saved_entity_id,
            players,
            recent_players: self
                .recent_players
                .to_saved(|player| self.player_index(player).is_some()),
            home,
            guests: self.saved_guests(),
            memory: self.saved_memory(),
            playing_ms: Some(world.playing_ms),
            dice: Some(self.dice),
            presences: self.areas.to_saved(),
        }
    }

    pub(super) fn restore_world_things(&mut self, things: &SavedWorld) {
        self.last_saved_entity_id = things.last_entity_id;
        self.last_entity_id = things.last_entity_id;
        self.recent_players = RecentPlayers::from_saved(&things.recent_players);
        self.played_before_ms = things.playing_ms.unwrap_or(self.resumed_at_ms);
        self.machine.world.playing_ms = self.played_before_ms;
        self.dice = things.dice.unwrap_or(self.dice);
        self.areas = Areas::from_saved(&things.presences);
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
        self.restore_built(land, &things.entities);
        for entity in &things.entities {
            let id = EntityId(entity.id);
            if entity.fixed.is_some() || self.machine.world.entity(id).is_some() {
                continue;
            }
            let spawn = Spawn {
                spawned: entity.spawned(),
                land: entity.visited_land().or(land),
                at: self.place_to_restore(land, entity),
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
    for entity in world.entities().iter().chain(world.built.of_island(land)) {
        match entity.kind {
            EntityKind::Enemy { land: own, index } if Some(own) == land && !entity.dying => {
                let values = saved_values(world, Owner::Entity(entity.id));
                if !values.is_empty() {
                    things.enemies.push((index, values));
                }
            }
            EntityKind::Spawned { land: own } if own == land && world.spawned[&entity.id].saved => {
                things.entities.push(saved_entity(world, island, entity));
            }
            _ => {}
        }
    }
    things
}

/// What there is to save of a spawned `entity` of `island`.
pub(super) fn saved_entity(world: &World, island: Island, entity: &Entity) -> SavedEntity {
    let spawned = &world.spawned[&entity.id];
    let saved = SavedEntity {
        id: entity.id.0,
        kind: spawned.kind.to_string(),
        flying: spawned.flying,
        roaming: spawned.roaming,
        visiting: None,
        kept: spawned.kept,
        fixed: spawned.fixed.map(Into::into),
        at: [entity.pose.at.x.to_bits(), entity.pose.at.y.to_bits()],
        island_offset: island.offset.into(),
        look: entity.pose.look,
        values: saved_values(world, Owner::Entity(entity.id)),
    };
    saved.standing_on(world, entity.pose.on)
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
    for saved in &mut things.entities {
        saved.move_with_island(island.offset);
    }
    // The fixed things that do not fit stay in the list, for the game to hear of.
    let survey = Survey::of(definitions, island, name, &things.entities);
    problems.extend(survey.problems);
    things.entities.retain(|saved| {
        if saved.fixed.is_some() || saved.kept || saved.roaming {
            return true;
        }
        let at = saved.position();
        let has_ground = saved.flying
            || island.walkable.contains(at.cell() - island.offset)
            || survey.floors.contains(&at.cell());
        let stays = has_ground && definitions.is_near_world(at);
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

impl SavedEntity {
    pub(super) fn spawned(&self) -> Spawned {
        Spawned {
            kind: self.kind.as_str().into(),
            flying: self.flying,
            roaming: self.roaming,
            kept: self.kept,
            saved: true,
            fixed: self.fixed.map(Into::into),
        }
    }
}

pub(super) fn saved_values(world: &World, owner: Owner) -> Vec<SavedValue> {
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
