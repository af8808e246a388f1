//! Lets a save follow `lands rename`. A land lists the ids that it has had, and a save lists those
//! that it has followed. So a new land that takes an old id never loses its things to the old land.

use super::Save;
use crate::{Definitions, TemplateId, defs::FormerId, tide::Plan};
use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

/// Every former id in the project, as it is written.
pub(crate) fn former_ids(definitions: &Definitions) -> impl Iterator<Item = String> {
    let lands = definitions.lands();
    lands.flat_map(|(_, land)| land.template.former_ids.iter().cloned())
}

impl Save {
    /// Calls each land what `definitions` calls it now.
    pub(crate) fn follow_renames(&mut self, definitions: &Definitions) {
        let mut new_ids = self.renames_to_follow(definitions);
        // A land that was removed gives way to the one that has taken its id.
        let mut in_use = BTreeSet::new();
        self.for_each_template_id(|id| _ = in_use.insert(id.clone()));
        new_ids.retain(|old_id, _| in_use.contains(old_id));
        for taken in Vec::from_iter(new_ids.values().cloned()) {
            if in_use.contains(&taken) && !new_ids.contains_key(&taken) {
                let mut aside = format!("{taken}.removed");
                while in_use.contains(&*aside) {
                    aside += ".again";
                }
                new_ids.insert(taken, aside.into());
            }
        }
        self.for_each_template_id(|id| {
            if let Some(new_id) = new_ids.get(id) {
                *id = new_id.clone();
            }
        });
        let followed = &mut self.things.memory.followed_ids;
        followed.extend(former_ids(definitions));
    }

    /// From the id that this save has for a land to its present one.
    fn renames_to_follow(&self, definitions: &Definitions) -> BTreeMap<TemplateId, TemplateId> {
        let followed = &self.things.memory.followed_ids;
        let mut claims = Vec::new();
        for (id, land) in definitions.lands() {
            let mut former_ids = land.template.former_ids.iter();
            if let Some(first_new) = former_ids.find(|former| !followed.contains(*former)) {
                claims.push((FormerId::parse(first_new), id));
            }
        }
        // Of two lands that have had one id, the later did not exist yet.
        claims.sort();
        let mut new_ids = BTreeMap::new();
        for (former, id) in claims {
            new_ids
                .entry(former.id.into())
                .or_insert_with(|| id.clone());
        }
        new_ids
    }

    fn for_each_template_id(&mut self, mut visit: impl FnMut(&mut TemplateId)) {
        visit_plan(&mut self.config_plan, &mut visit);
        let schedule = &mut self.schedule;
        for epoch in schedule.earlier.iter_mut().chain([&mut schedule.current]) {
            visit_plan(&mut epoch.plan, &mut visit);
            for past in &mut epoch.past {
                visit(&mut past.template);
            }
            // It remembers what it has drawn by id.
            epoch.draw = Default::default();
        }
        for id in &mut self.known {
            visit(id);
        }
        for template in &mut self.things.memory.templates {
            let mut id = template.id.as_str().into();
            visit(&mut id);
            template.id = id.into();
        }
    }
}

fn visit_plan(plan: &mut Plan, visit: &mut impl FnMut(&mut TemplateId)) {
    for entry in plan.sockets.iter_mut().flat_map(|socket| &mut socket.pool) {
        visit(&mut entry.template);
    }
    for (mut id, pace) in mem::take(&mut plan.pacing.lands) {
        visit(&mut id);
        plan.pacing.lands.insert(id, pace);
    }
}
