//! The owners of a save's values: what each is called, and a walk through them all.

use super::{Save, SavedIsland, SavedTemplate, SavedValue};
use crate::{DockingId, PlayerId};
use std::fmt;

/// Whose a value is, in words that outlast a session. Messages and `lands save` show its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SavedOwner {
    World,
    Player(PlayerId),
    Docking(DockingId),
    /// Its land, or `None` for home, and the id that the designer gave it.
    Object(Option<DockingId>, String),
    Entity(u32),
    /// Its land, and its index in that land's layout.
    Enemy(DockingId, u16),
    /// A land's id.
    Template(String),
    /// A land's id, and its object's.
    TemplateObject(String, String),
}

impl fmt::Display for SavedOwner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let docking = |id: &DockingId| format!("{}.{}.{}", id.socket, id.cycle, id.epoch);
        match self {
            Self::World => f.write_str("world"),
            Self::Player(player) => write!(f, "player:{:016x}", player.0),
            Self::Docking(land) => write!(f, "docking:{}", docking(land)),
            Self::Object(None, id) => write!(f, "object:home/{id}"),
            Self::Object(Some(land), id) => write!(f, "object:{}/{id}", docking(land)),
            Self::Template(land) => write!(f, "land:{land}"),
            Self::TemplateObject(land, id) => write!(f, "land:{land}/{id}"),
            Self::Entity(id) => write!(f, "entity:{id}"),
            Self::Enemy(land, index) => write!(f, "enemy:{}/{index}", docking(land)),
        }
    }
}

/// One owner's values in a save.
pub(crate) type OwnedValues<'a> = (SavedOwner, &'a mut Vec<SavedValue>);

impl Save {
    /// The values of every owner that the save has, absent players and docked lands included.
    pub(crate) fn values_by_owner(&mut self) -> Vec<OwnedValues<'_>> {
        let mut all = Vec::new();
        list_island(None, &mut self.things.home, &mut all);
        for (player, values) in &mut self.things.players {
            all.push((SavedOwner::Player(PlayerId(*player)), values));
        }
        for land in &mut self.lands {
            list_island(Some(land.id), &mut land.things, &mut all);
        }
        for template in &mut self.things.memory.templates {
            list_template(template, &mut all);
        }
        all
    }

    /// Gives each of two players the values of the other, and says whether `one` had any. An id
    /// inside a value stays as it is.
    pub(crate) fn swap_players(&mut self, one: PlayerId, other: PlayerId) -> bool {
        let has_values = self.values_by_owner().iter().any(|(owner, values)| {
            let is_own = *owner == SavedOwner::Player(one);
            values
                .iter()
                .any(|value| is_own || value.viewer == Some(one.0))
        });
        if !has_values {
            return false;
        }
        let swap = |id: &mut u64| {
            if *id == one.0 {
                *id = other.0;
            } else if *id == other.0 {
                *id = one.0;
            }
        };
        for (_, values) in self.values_by_owner() {
            for viewer in values.iter_mut().filter_map(|value| value.viewer.as_mut()) {
                swap(viewer);
            }
        }
        for (player, _) in &mut self.things.players {
            swap(player);
        }
        self.things.players.sort_by_key(|(player, _)| *player);
        for presence in &mut self.things.presences {
            swap(&mut presence.player);
        }
        for player in &mut self.things.recent_players {
            swap(player);
        }
        true
    }
}

fn list_template<'a>(template: &'a mut SavedTemplate, all: &mut Vec<OwnedValues<'a>>) {
    let SavedTemplate { id, things, .. } = template;
    all.push((SavedOwner::Template(id.clone()), &mut things.values));
    for object in &mut things.objects {
        let owner = SavedOwner::TemplateObject(id.clone(), object.id.clone());
        all.push((owner, &mut object.values));
    }
    for entity in &mut things.entities {
        all.push((SavedOwner::Entity(entity.id), &mut entity.values));
    }
}

fn list_island<'a>(
    land: Option<DockingId>,
    things: &'a mut SavedIsland,
    all: &mut Vec<OwnedValues<'a>>,
) {
    let island = land.map_or(SavedOwner::World, SavedOwner::Docking);
    all.push((island, &mut things.values));
    for object in &mut things.objects {
        let owner = SavedOwner::Object(land, object.id.clone());
        all.push((owner, &mut object.values));
    }
    for entity in &mut things.entities {
        all.push((SavedOwner::Entity(entity.id), &mut entity.values));
    }
    if let Some(land) = land {
        for (index, values) in &mut things.enemies {
            all.push((SavedOwner::Enemy(land, *index), values));
        }
    }
}
