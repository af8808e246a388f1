//! What lands remember from one visit to the next.
//!
//! Lasting values stay in the host's world, where a turn reads, sets and undoes them like any other.
//! Only clients gain and lose them with the land. Kept things leave the world, and rest here.

use super::{HostState, saved_things::saved_values};
use crate::{
    Definitions, DockingId, Finding, Owner, TemplateId, ValueId,
    save::{self, SavedIsland, SavedMemory, SavedObject, SavedTemplate},
    stored::Stored,
    world::{Change, STAYS_OPEN},
};
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// What is saved of the lands that the project no longer has, in case they come back.
    missing: Vec<SavedTemplate>,
    /// [`SavedMemory::followed_ids`].
    followed_ids: BTreeSet<String>,
}

impl Memory {
    /// A new world has nothing under any land's former id.
    pub fn new(definitions: &Definitions) -> Self {
        Self {
            missing: Vec::new(),
            followed_ids: save::former_ids(definitions).collect(),
        }
    }
}

impl HostState {
    /// Sends a land that has just docked its lasting values, unless another pier has brought them.
    pub(super) fn share_lasting_values(&mut self, land: DockingId) {
        for (id, stored) in self.values_brought_by(land) {
            // Setting them again tells the host's own game of them, as a client's is told.
            let value = Some(stored);
            self.commit_without_saving(Change::Value { id, value });
        }
    }

    /// Has clients drop the lasting values of a land that is about to leave, unless another pier has it.
    pub(super) fn withdraw_lasting_values(&mut self, land: DockingId) {
        for (id, _) in self.values_brought_by(land) {
            self.publish(Change::Value { id, value: None });
        }
    }

    /// Opens the doors of a new visit that were opened for good.
    pub(super) fn open_lasting_doors(&mut self, land: DockingId) {
        for object in self.machine.world.objects(Some(land)) {
            let world = &self.machine.world;
            let id = object.id();
            if object.is_solid() && world.try_value(world.lasting(id), STAYS_OPEN) == Ok(Some(true))
            {
                self.commit(Change::ObjectSolid { id, solid: false });
            }
        }
    }

    /// The lasting values of `land`, if it is the only visit of its template.
    fn values_brought_by(&self, land: DockingId) -> Vec<(ValueId, Stored)> {
        let world = &self.machine.world;
        let template = world.template_key_of(land);
        let Some(template) = template.filter(|it| world.dockings_of(*it).count() == 1) else {
            return Vec::new();
        };
        let values = world.values.of_template(template);
        values
            .map(|(id, stored)| (id.clone(), stored.clone()))
            .collect()
    }

    pub(super) fn saved_memory(&self) -> SavedMemory {
        let mut templates = self.memory.missing.clone();
        for (id, _) in self.machine.world.definitions().lands() {
            let things = self.lasting_things(id);
            if things != SavedIsland::default() {
                templates.push(SavedTemplate {
                    id: id.to_string(),
                    is_missing: false,
                    things,
                });
            }
        }
        SavedMemory {
            templates,
            followed_ids: self.memory.followed_ids.clone(),
        }
    }

    fn lasting_things(&self, id: &TemplateId) -> SavedIsland {
        let world = &self.machine.world;
        let mut things = SavedIsland::default();
        let (Some(owner @ Owner::Template(template)), Some(land)) =
            (world.template(id), world.definitions().land(id))
        else {
            return things;
        };
        things.values = saved_values(world, owner);
        things.entities = self.kept.resting_on(id).to_vec();
        let mut owners = Vec::from_iter(world.values.of_template(template).map(|it| it.0.owner));
        owners.dedup();
        for owner in owners {
            if let Owner::TemplateObject(key) = owner
                && let Some(entry) = land.objects.get(key.object)
            {
                things.objects.push(SavedObject {
                    id: entry.object.id.clone(),
                    passable: false,
                    values: saved_values(world, owner),
                });
            }
        }
        things
    }

    /// Takes up what a save's lands remember, and warns of what an edit has done to it.
    pub(super) fn restore_memory(&mut self, saved: &SavedMemory, warnings: &mut Vec<Finding>) {
        self.memory.followed_ids.clone_from(&saved.followed_ids);
        for template in &saved.templates {
            let SavedTemplate { id, things, .. } = template;
            let Some(owner) = self.machine.world.template(id) else {
                self.keep_for_missing_land(template.clone(), warnings);
                continue;
            };
            self.restore_values(owner, &things.values);
            for object in &things.objects {
                if let Some(owner) = self.machine.world.template_object(id, &object.id) {
                    self.restore_values(owner, &object.values);
                    continue;
                }
                let message = format!(
                    "The object `{}` of `{id}` has been removed, so its lasting state is dropped.",
                    object.id
                );
                warnings.push(save::loss_warning(message).template(id));
            }
            let count = self.placeless(id, &things.entities).len();
            if count > 0 {
                let message = format!(
                    "{count} of the kept things built on `{id}` have no place on it any more. At its next visit the game is told, and each is dropped, with its values."
                );
                warnings.push(save::loss_warning(message).template(id));
            }
            self.put_to_rest(&id.as_str().into(), things.entities.clone());
        }
    }

    fn keep_for_missing_land(&mut self, mut template: SavedTemplate, warnings: &mut Vec<Finding>) {
        if !template.is_missing {
            let id = &template.id;
            let message = format!(
                "The game no longer has the land `{id}`. Its lasting values and kept things stay in the save, in case it comes back. `lands save edit --forget-land {id}` drops them."
            );
            warnings.push(save::content_warning(message).template(id));
        }
        template.is_missing = true;
        let things = &template.things;
        let values = &mut self.machine.world.values;
        values.add_resting(&things.values);
        for object in &things.objects {
            values.add_resting(&object.values);
        }
        for entity in &things.entities {
            values.add_resting(&entity.values);
            self.kept.reserve_id(entity);
        }
        self.memory.missing.push(template);
    }
}
