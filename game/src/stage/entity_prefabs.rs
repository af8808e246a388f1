//! Gives each entity whose kind has a prefab an instance of it.

use super::{Stage, kinds};
use crate::{
    SortingGroup,
    scene::{remotes::Remotes, sorting_group::Wrapped},
};
use driftlands_rules::{EntityKind, Machine, Thing};
use fyrox::scene::Scene;

impl Stage {
    /// Binds an instance to each entity that has no node, but for the local player.
    pub fn bind_entities(&mut self, machine: &Machine, remotes: &mut Remotes, scene: &mut Scene) {
        if self.supplies.kinds.is_empty() {
            return;
        }
        let world = machine.world();
        let mut made = Vec::new();
        for entity in remotes.unbound(world.entities()) {
            if machine.local_entity() == Some(entity.id) {
                continue;
            }
            let kind = world.kind_of(entity.id).unwrap_or_default();
            let Some(prefab) = self.supplies.kinds.get(kind) else {
                continue;
            };
            let mut made_in_preload = None;
            if let EntityKind::Enemy { land, index } = entity.kind
                && let Some(slot) = self.slots.iter_mut().find(|slot| slot.id == land)
            {
                made_in_preload = slot.take_enemy(index);
            }
            let root = made_in_preload.unwrap_or_else(|| {
                let wrapped = Wrapped {
                    land: entity.kind.land(),
                    thing: None,
                };
                kinds::instantiate_unplaced(prefab, scene, wrapped)
            });
            SortingGroup::set_thing(&mut scene.graph, root, Thing::Entity(entity.id));
            made.push((entity.id, root));
        }
        for (id, root) in made {
            remotes.bind_prefab(id, root);
        }
    }
}
