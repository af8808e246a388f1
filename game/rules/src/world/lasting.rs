//! The owners that outlast a visit: a template, and each of its objects.

use super::{CLIP, Key, ObjectId, Owner, World};
use crate::{
    DockingId, TemplateId,
    defs::{LandDefinition, object_key},
    save::SavedOwner,
};

/// The value by which a template's object is passable at every visit.
pub(crate) const STAYS_OPEN: Key<bool> = Key::new("driftlands.open");

/// Stands for a template in an [`Owner`]. Get one from [`World::lasting`], and its name from
/// [`World::template_of`]. It holds for one session only, so it cannot be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TemplateKey(
    /// Its place among the project's lands, on which all machines of a session agree.
    pub(crate) u16,
);

/// Stands for one object of a template in an [`Owner`], whichever visit it is seen on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TemplateObjectKey {
    pub(crate) template: TemplateKey,
    pub(crate) object: u64,
}

impl Owner {
    /// The template that this owner is or is an object of, if it outlasts visits.
    pub(crate) fn template(self) -> Option<TemplateKey> {
        match self {
            Self::Template(key) => Some(key),
            Self::TemplateObject(key) => Some(key.template),
            _ => None,
        }
    }
}

impl World {
    /// The owner that stands for a docked land, or for one of its objects, at every visit. Its values
    /// are there again when the land comes back, and two piers that have the land at once share them.
    ///
    /// Any other owner, such as an object of home, is given back as it is.
    pub fn lasting(&self, owner: impl Into<Owner>) -> Owner {
        let owner = owner.into();
        let Some(template) = owner.docking().and_then(|land| self.template_key_of(land)) else {
            return owner;
        };
        match owner {
            Owner::Object(id) => Owner::TemplateObject(TemplateObjectKey {
                template,
                object: id.key,
            }),
            _ => Owner::Template(template),
        }
    }

    /// The [lasting](Self::lasting) owner of the land `id`, if the project has it. The host has its
    /// values at all times, and a client while it is docked.
    pub fn template(&self, id: &str) -> Option<Owner> {
        self.template_key(id).map(Owner::Template)
    }

    /// As [`template`](Self::template), for the object of that land whose id is `object`.
    pub fn template_object(&self, id: &str, object: &str) -> Option<Owner> {
        let owner = Owner::TemplateObject(TemplateObjectKey {
            template: self.template_key(id)?,
            object: object_key(object),
        });
        self.has_owner(owner).then_some(owner)
    }

    /// The template of a docked land, of one of its objects, or of a lasting owner.
    pub fn template_of(&self, owner: impl Into<Owner>) -> Option<&TemplateId> {
        let key = self.lasting(owner).template()?;
        self.templates.get(usize::from(key.0))
    }

    /// The clip that the prefab of `object` shows: its [`CLIP`] of this visit, or else its
    /// [lasting](Self::lasting) one, or else the first.
    pub fn clip_of(&self, object: ObjectId) -> u8 {
        let lasting = || self.value(self.lasting(object), CLIP);
        self.value(object, CLIP).or_else(lasting).unwrap_or(0)
    }

    /// Whether `owner` is a lasting one whose land is at no pier. No client has its values then.
    pub(crate) fn is_away(&self, owner: Owner) -> bool {
        let template = owner.template();
        template.is_some_and(|template| self.dockings_of(template).next().is_none())
    }

    pub(crate) fn dockings_of(&self, template: TemplateKey) -> impl Iterator<Item = DockingId> {
        let id = self.templates.get(usize::from(template.0));
        let lands = self.lands.iter();
        let twins = lands.filter(move |land| Some(&land.docking.template) == id);
        twins.map(|land| land.id())
    }

    pub(crate) fn template_key_of(&self, land: DockingId) -> Option<TemplateKey> {
        self.template_key(&self.land(land)?.docking.template)
    }

    fn template_key(&self, id: &str) -> Option<TemplateKey> {
        let index = self.templates.binary_search_by(|other| (**other).cmp(id));
        Some(TemplateKey(index.ok()?.try_into().ok()?))
    }

    /// What a save calls a lasting `owner`, if the project has it.
    pub(crate) fn saved_lasting_owner(&self, owner: Owner) -> Option<SavedOwner> {
        let template = self.template_of(owner)?.to_string();
        let Owner::TemplateObject(key) = owner else {
            return Some(SavedOwner::Template(template));
        };
        let object = &self.definition_of(key.template)?.objects.get(key.object)?;
        Some(SavedOwner::TemplateObject(
            template,
            object.object.id.clone(),
        ))
    }

    pub(super) fn definition_of(&self, template: TemplateKey) -> Option<&LandDefinition> {
        let id = self.templates.get(usize::from(template.0))?;
        self.definitions.land(id)
    }
}
