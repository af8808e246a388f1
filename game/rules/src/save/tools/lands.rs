//! What the lands of a save remember: adding to it, and forgetting it.

use super::{NewNames, edit::counted};
use crate::{
    Save,
    finding::did_you_mean,
    save::{SavedObject, SavedOwner},
};
use std::mem;

impl Save {
    /// Makes the owner `land:ID` or `land:ID/OBJECT`. Only the project knows which objects a land
    /// has, and which lands have yet to come, so those are taken on trust.
    pub(super) fn add_lasting_owner(&mut self, typed: &str, new: NewNames) -> Option<SavedOwner> {
        let name = typed.strip_prefix("land:")?;
        let Some((land, object)) = name.split_once('/') else {
            let is_known = self.known.iter().any(|known| **known == *name);
            if name.is_empty() || !is_known && new != NewNames::Any {
                return None;
            }
            self.memory_of(name);
            return Some(SavedOwner::Template(name.to_owned()));
        };
        if new != NewNames::Any || land.is_empty() || object.is_empty() {
            return None;
        }
        self.memory_of(land).objects.push(SavedObject {
            id: object.to_owned(),
            passable: false,
            values: Vec::new(),
        });
        Some(SavedOwner::TemplateObject(land.into(), object.into()))
    }

    /// Drops all that the land `typed` remembers, the kept things on its visits included.
    pub(super) fn forget_land(&mut self, typed: &str) -> Result<String, String> {
        let id = typed.strip_prefix("land:").unwrap_or(typed);
        let (values_before, _) = self.value_totals();
        for index in 0..self.lands.len() {
            if self.template_of_land(index).is_some_and(|it| *it == *id) {
                self.put_to_rest(index);
            }
        }
        let templates = &self.things.memory.templates;
        if !templates.iter().any(|it| it.id == id) {
            let hint = did_you_mean(id, templates.iter().map(|it| it.id.as_str()));
            return Err(format!("The save remembers nothing of `{id}`.{hint}"));
        }
        let forgotten = mem::take(self.memory_of(id));
        let things = counted(forgotten.entities.len(), "kept thing");
        let values = counted(values_before - self.value_totals().0, "value");
        Ok(format!(
            "Forgot the land `{id}`, with {things} and {values}."
        ))
    }
}
