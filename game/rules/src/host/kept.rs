//! Kept things between visits. Each is either in the world, on one docking, or at rest here. It is
//! only ever moved from the one to the other, so it can be neither lost nor doubled.

use super::{
    HostState,
    saved_things::{saved_entity, saved_island_things},
};
use crate::{
    Cell, DockingId, EntityId, Footing, Point, Refusal, Spawn, TemplateId, limits,
    save::{SavedEntity, SavedIsland},
    world::{Built, Change, Fixed},
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Debug, Default)]
pub(super) struct KeptThings {
    /// In their land's own cells, and in the order in which they came to rest.
    resting: BTreeMap<TemplateId, Vec<SavedEntity>>,
    ids: BTreeSet<EntityId>,
    /// How many of `ids` are of fixed things.
    fixed_count: usize,
}

impl KeptThings {
    pub fn resting_on(&self, template: &str) -> &[SavedEntity] {
        self.resting.get(template).map_or(&[], Vec::as_slice)
    }

    pub fn has_id(&self, id: EntityId) -> bool {
        self.ids.contains(&id)
    }

    pub fn reserve_id(&mut self, thing: &SavedEntity) {
        if self.ids.insert(EntityId(thing.id)) && thing.fixed.is_some() {
            self.fixed_count += 1;
        }
    }

    fn release_id(&mut self, thing: &SavedEntity) {
        if self.ids.remove(&EntityId(thing.id)) && thing.fixed.is_some() {
            self.fixed_count = self.fixed_count.saturating_sub(1);
        }
    }
}

impl HostState {
    /// Call it just before the entities of `land` are swept.
    pub(super) fn keep_things_of(&mut self, land: DockingId) {
        let world = &self.machine.world;
        let (Some(template), Some(island)) = (world.template_of(land), world.island(Some(land)))
        else {
            return;
        };
        let template = template.clone();
        let mut things = Vec::new();
        for entity in world
            .entities()
            .iter()
            .chain(world.built.of_island(Some(land)))
        {
            if entity.pose.on == Some(land)
                && world.spawned.get(&entity.id).is_some_and(|it| it.kept)
            {
                things.push(saved_entity(world, island, entity));
            }
        }
        // The sweep would leave these, because they belong to home.
        for roamer in things.iter_mut().filter(|thing| thing.roaming) {
            roamer.visiting = None;
            self.commit(Change::EntityRemoved(EntityId(roamer.id)));
        }
        self.put_to_rest(&template, things);
    }

    pub(super) fn put_to_rest(&mut self, template: &TemplateId, things: Vec<SavedEntity>) {
        for mut thing in things {
            thing.move_with_island(Cell::default());
            self.machine.world.values.add_resting(&thing.values);
            self.kept.reserve_id(&thing);
            let resting = self.kept.resting.entry(template.clone()).or_default();
            resting.push(thing);
        }
    }

    /// Puts the resting things of its template on a new visit.
    ///
    /// A fixed thing is never moved. If it may fit another time, because this pier has no room for its
    /// floor or a thing from a twin visit has its place, it rests on. Otherwise it is displaced.
    pub(super) fn wake_kept_things(&mut self, land: DockingId) {
        let world = &self.machine.world;
        let (Some(template), Some(docked)) = (world.template_of(land), world.land(land)) else {
            return;
        };
        let (template, offset) = (template.clone(), docked.offset());
        let Some(mut things) = self.kept.resting.remove(&template) else {
            return;
        };
        let placeless = self.placeless(&template, &things);
        things.sort_by_key(|thing| match site_of(thing) {
            Some(site) if site.footing == Footing::Floor => 0,
            Some(_) => 1,
            None => 2,
        });
        let mut waiting = Vec::new();
        for resting in things {
            let mut thing = resting.clone();
            thing.move_with_island(offset);
            let world = &self.machine.world;
            if let (Some(site), Some(island)) = (site_of(&thing), world.island(Some(land)))
                && !world.has_site_for(island, site)
                && !placeless.contains(&thing.id)
            {
                waiting.push(resting);
                continue;
            }
            self.kept.release_id(&thing);
            self.machine.world.values.remove_resting(&thing.values);
            let things = SavedIsland {
                entities: vec![thing],
                ..SavedIsland::default()
            };
            self.restore_island_things(Some(land), &things);
        }
        if !placeless.is_empty() {
            self.machine.push_notice(&format!(
                "Kept things of `{template}` have no ground under them any more, and are displaced: {} in all.",
                placeless.len()
            ));
        }
        if let Some(first) = waiting.first() {
            self.machine.push_notice(&format!(
                "Kept things of `{template}` have no room on this visit, and wait for a later one: {} in all, the first a `{}` at {} of the land.",
                waiting.len(),
                first.kind,
                first.position().cell()
            ));
            self.kept.resting.insert(template, waiting);
        }
    }

    /// Where a saved `thing` of `land` comes back. A kept one that cannot stand where it was is set
    /// down on the nearest ground.
    pub(super) fn place_to_restore(&self, land: Option<DockingId>, thing: &SavedEntity) -> Point {
        let world = &self.machine.world;
        let at = thing.position();
        // A roaming one that was saved with home may be on a land that has yet to dock again.
        match world.island(land).filter(|_| thing.visiting.is_none()) {
            Some(island) if thing.kept && world.check_place(land, at, thing.flying).is_err() => {
                world.nearest_ground(island, at)
            }
            _ => at,
        }
    }

    /// Checks that the resting things, too, leave room for `spawn`. So they can always be woken.
    pub(super) fn check_room_beside_resting(&self, spawn: &Spawn) -> Result<(), Refusal> {
        let world = &self.machine.world;
        let fixed = world.built.count() + self.kept.fixed_count;
        let (count, limit, what) = if spawn.spawned.fixed.is_some() {
            (fixed, limits::BUILT_THINGS, "fixed things")
        } else {
            let count = world.spawned.len() + self.kept.ids.len() - fixed;
            (count, limits::GAME_ENTITIES, "entities of the game's own")
        };
        if count >= limit {
            return Err(Refusal::PastLimit(format!(
                "a world has at most {limit} {what}, with those that are kept on lands that are away"
            )));
        }
        Ok(())
    }

    /// The ids of the fixed ones among the resting `things` of `template` that fit at no pier: they
    /// have neither ground nor a kept floor under them, or an object is in their place.
    pub(super) fn placeless(&self, template: &str, things: &[SavedEntity]) -> BTreeSet<u32> {
        let Some(land) = self.machine.world.definitions().land(template) else {
            return BTreeSet::new();
        };
        let is_clear = |cell| land.objects.solid_at(cell).next().is_none();
        let mut floors = HashSet::new();
        // A floor can have come back while what stood on it had to wait.
        let at_piers = self.kept_things_at_piers(template);
        for site in things.iter().chain(&at_piers).filter_map(site_of) {
            if site.footing == Footing::Floor && site.cells().all(is_clear) {
                floors.extend(site.cells());
            }
        }
        let has_place =
            |cell| is_clear(cell) && (land.cells.walkable.contains(cell) || floors.contains(&cell));
        let is_placeless = |site: Built| !site.cells().all(has_place);
        let things = things.iter();
        let placeless = things.filter(|thing| site_of(thing).is_some_and(is_placeless));
        placeless.map(|thing| thing.id).collect()
    }

    /// The kept things on the visits of `template`, in the land's own cells. Before a resumed
    /// world's first tick, those are the visits that are about to dock again.
    fn kept_things_at_piers(&self, template: &str) -> Vec<SavedEntity> {
        let world = &self.machine.world;
        let mut things = Vec::new();
        for land in world.lands() {
            if *land.docking().template == *template {
                things.extend(saved_island_things(world, Some(land.id())).entities);
            }
        }
        for land in &self.resumed_lands {
            let docking = world.schedule.docking(land.id.socket, land.id.cycle);
            if docking.is_some_and(|it| *it.template == *template) {
                things.extend_from_slice(&land.things.entities);
            }
        }
        things.retain(|thing| thing.kept);
        for thing in &mut things {
            thing.move_with_island(Cell::default());
        }
        things
    }
}

fn site_of(thing: &SavedEntity) -> Option<Built> {
    Some(Fixed::from(thing.fixed?).around(thing.position()))
}
