//! Bringing fixed things back from a save, and telling the game of those that no longer fit.

use super::HostState;
use crate::{
    Cell, Definitions, DockingId, EntityId, Footing, Game, Key, Owner, Point, Spawn,
    save::SavedEntity,
    world::{Fixed, Island, content_allows},
};
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, HashSet},
    mem,
};

/// A fixed thing that was saved, and has no place in the world any more. [`Game::displaced`] gets it.
#[derive(Clone, Debug)]
pub struct Displaced {
    pub(super) saved: SavedEntity,
    fixed: Fixed,
    pub(super) land: Option<DockingId>,
}

impl Displaced {
    /// The id that it had.
    pub fn id(&self) -> EntityId {
        EntityId(self.saved.id)
    }

    /// What it was, such as `fence`.
    pub fn kind(&self) -> &str {
        &self.saved.kind
    }

    /// The land that it was on, or `None` for home.
    pub fn land(&self) -> Option<DockingId> {
        self.land
    }

    /// Where its middle was, in world cells.
    pub fn at(&self) -> Point {
        self.saved.position()
    }

    /// What it did to its cells.
    pub fn footing(&self) -> Footing {
        self.fixed.footing
    }

    /// The value that it had under `key`, such as its builder, if that can be read as a `T`.
    pub fn value<T: DeserializeOwned>(&self, key: Key<T>) -> Option<T> {
        let mut values = self.saved.values.iter();
        let found = values.find(|value| value.viewer.is_none() && value.name == *key.name)?;
        Some(found.stored.decode().ok()?.value)
    }
}

impl HostState {
    /// Brings back those of `entities` that are fixed. One that does not fit is kept for
    /// [`tell_of_displaced`](Self::tell_of_displaced).
    pub(super) fn restore_built(&mut self, land: Option<DockingId>, entities: &[SavedEntity]) {
        for (saved, fixed) in floors_first(entities) {
            let world = &self.machine.world;
            let id = EntityId(saved.id);
            if world.entity(id).is_some() {
                continue;
            }
            let at = saved.position();
            let has_site = |island| world.has_site_for(island, fixed.around(at));
            if !(fixed.has_valid_size()
                && at.is_finite()
                && world.island(land).is_some_and(has_site))
            {
                let saved = saved.clone();
                self.displaced.push(Displaced { saved, fixed, land });
                continue;
            }
            let spawn = Spawn {
                spawned: saved.spawned(),
                land,
                at,
                look: saved.look,
            };
            self.commit_without_saving(spawn.into_change(id));
            self.restore_values(Owner::Entity(id), &saved.values);
        }
    }

    pub(super) fn tell_of_displaced<G: Game>(&mut self, game: &mut G) {
        let things = mem::take(&mut self.displaced);
        if !things.is_empty() {
            self.revision += 1;
            self.run_hook("displaced", |turn| game.displaced(turn, &things));
        }
    }
}

/// What will become of an island's saved fixed things under today's content.
pub(super) struct Survey {
    /// The world's cells that keep their floor.
    pub floors: HashSet<Cell>,
    /// A sentence for each kind of which some are displaced.
    pub problems: Vec<String>,
}

impl Survey {
    /// The sentences call the island `name`.
    pub fn of(
        definitions: &Definitions,
        island: Island,
        name: &str,
        entities: &[SavedEntity],
    ) -> Self {
        let mut floors = HashSet::new();
        let mut displaced: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
        for (saved, fixed) in floors_first(entities) {
            let built = fixed.around(saved.position());
            let is_ground =
                |cell| island.walkable.contains(cell - island.offset) || floors.contains(&cell);
            if !content_allows(definitions, island, built, is_ground) {
                displaced.entry(&saved.kind).or_default().push(built.low);
            } else if built.footing == Footing::Floor {
                floors.extend(built.cells());
            }
        }
        let problems = displaced.into_iter().map(|(kind, cells)| {
            let (count, first) = (cells.len(), cells[0]);
            format!(
                "The ground or the lands have been edited, and {count} of the `{kind}` built on {name} can no longer be there, such as the one at {first}. The game is told, and each is dropped, with its values."
            )
        });
        let problems = problems.collect();
        Self { floors, problems }
    }
}

/// The fixed ones among `entities`, with each floor before what may stand on it.
fn floors_first(entities: &[SavedEntity]) -> Vec<(&SavedEntity, Fixed)> {
    let mut fixed: Vec<(_, Fixed)> = entities
        .iter()
        .filter_map(|saved| Some((saved, saved.fixed?.into())))
        .collect();
    fixed.sort_by_key(|(_, fixed)| fixed.footing != Footing::Floor);
    fixed
}
