//! All that `lands save show` says of a world. These types are its JSON.

use super::{json::Json, names::player_name, stored_json::to_json};
use crate::{
    Save, TemplateId, limits,
    save::{SavedIsland, SavedOwner},
};
use serde::Serialize;
use std::{collections::BTreeSet, fmt};

/// A saved world, in names and JSON. Each player is the 16 hexadecimal digits of their id.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SaveContents {
    /// In decimal.
    pub seed: String,
    /// World time.
    pub time_ms: u64,
    /// Tells it from another world of the same seed.
    pub world_id: String,
    /// Version 1 of the format names none.
    pub project: Option<Project>,
    /// What wrote it. Versions 1 and 2 of the format name none.
    pub game_version: Option<String>,
    /// How full it is.
    pub usage: Usage,
    /// The templates that players have discovered.
    pub known_templates: Vec<TemplateId>,
    /// Those that are docked.
    pub lands: Vec<DockedLand>,
    /// Those that the game spawned as saved.
    pub entities: Vec<Entity>,
    /// The past players by id, and then the recent ones.
    pub players: Vec<String>,
    /// The one who was here last comes last. Versions 1 and 2 of the format do not record them.
    pub recent_players: Option<Vec<String>>,
    /// Those who may not join.
    pub banned: Vec<String>,
    /// [`Game::Saved`](crate::Game::Saved).
    pub game: Json,
    /// Each owner's are together.
    pub values: Vec<Value>,
}

#[derive(Debug, Serialize)]
pub struct Project {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub values: usize,
    pub values_limit: usize,
    pub bytes: usize,
    pub bytes_limit: usize,
    /// Of the nearer limit.
    pub percent: usize,
}

#[derive(Debug, Serialize)]
pub struct DockedLand {
    pub owner: String,
    pub template: Option<TemplateId>,
}

#[derive(Debug, Serialize)]
pub struct Entity {
    pub owner: String,
    pub kind: String,
    /// The owner's name of its docking, or of its template while it is at rest, or `None` on home.
    pub land: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub kept: bool,
    /// In the world's cells, or in its land's own while it is at rest.
    pub at: [f32; 2],
}

#[derive(Debug, Serialize)]
pub struct Value {
    pub owner: String,
    pub key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewer: Option<String>,
    pub value: Json,
}

impl fmt::Display for Value {
    /// Its key and its JSON, without its owner.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.viewer {
            Some(viewer) => write!(f, "{} (private to {viewer}) = {}", self.key, self.value),
            None => write!(f, "{} = {}", self.key, self.value),
        }
    }
}

impl SaveContents {
    /// What `save` holds.
    pub fn of(mut save: Save) -> Self {
        let recent = save.recent_players();
        let past = &save.players() - &BTreeSet::from_iter(recent.clone());
        let names = |players: &[u64]| Vec::from_iter(players.iter().copied().map(player_name));
        let mut players = names(&Vec::from_iter(past));
        players.extend(names(&recent));

        let mut lands = Vec::new();
        let mut entities = entities_of(&save.things.home, None);
        for land in &save.lands {
            let owner = SavedOwner::Docking(land.id).to_string();
            entities.extend(entities_of(&land.things, Some(&owner)));
            let docking = save.schedule.docked(land.id.socket, save.now_ms);
            let template = docking.filter(|it| it.id == land.id).map(|it| it.template);
            lands.push(DockedLand { owner, template });
        }
        for template in &save.things.memory.templates {
            let owner = SavedOwner::Template(template.id.clone()).to_string();
            entities.extend(entities_of(&template.things, Some(&owner)));
        }
        Self {
            seed: save.seed().to_string(),
            time_ms: save.now_ms,
            world_id: format!("{:016x}", save.origin.world_id),
            project: save.project.clone().map(|stamp| Project {
                id: stamp.id,
                name: stamp.name,
            }),
            game_version: save.origin.game_version.clone(),
            usage: usage_of(&mut save),
            known_templates: save.known.clone(),
            lands,
            entities,
            players,
            recent_players: save.records_recent_players().then(|| names(&recent)),
            banned: names(&save.things.guests.banned),
            game: to_json(&save.game),
            values: values_of(&mut save),
        }
    }
}

fn usage_of(save: &mut Save) -> Usage {
    let (values, bytes) = save.value_totals();
    Usage {
        values,
        values_limit: limits::VALUES,
        bytes,
        bytes_limit: limits::STATE_BYTES,
        percent: (values * 100 / limits::VALUES).max(bytes / (limits::STATE_BYTES / 100)),
    }
}

fn entities_of(things: &SavedIsland, land: Option<&String>) -> Vec<Entity> {
    let mut entities = Vec::new();
    for entity in &things.entities {
        entities.push(Entity {
            owner: SavedOwner::Entity(entity.id).to_string(),
            kind: entity.kind.clone(),
            land: land.cloned(),
            kept: entity.kept,
            at: entity.at.map(f32::from_bits),
        });
    }
    entities
}

fn values_of(save: &mut Save) -> Vec<Value> {
    let mut all = Vec::new();
    for (owner, values) in save.values_by_owner() {
        for value in values {
            all.push(Value {
                owner: owner.to_string(),
                key: value.name.clone(),
                viewer: value.viewer.map(player_name),
                value: to_json(&value.stored),
            });
        }
    }
    all
}
