//! [`KindEdit`]: a change to what a kind declares.

use crate::{Error, Transaction};
use driftlands::rules::defs::{Kind, KindProperty, Property, PropertyType, paths};
use driftlands_project as project;
use std::path::Path;

/// One change to a kind's `data/kinds/<kind>.json`. Each `String` is a property's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum KindEdit {
    /// Sets the size of its new objects.
    Size([u32; 2]),
    /// Sets whether its new objects are solid.
    Solid(bool),
    /// Sets a property's default, or takes it away.
    Default(String, Option<Property>),
    /// Declares a property, with no default.
    AddProperty(String, PropertyType),
    /// Takes a property's declaration away. Objects keep their own values.
    RemoveProperty(String),
}

impl KindEdit {
    /// What makes this change to the kind `id` of the project in `root`. Hold the
    /// [`EditLock`](crate::EditLock) until that is applied.
    ///
    /// # Errors
    /// If the kind cannot be read, or has no such property, or has the new one already.
    pub fn prepare(&self, root: &Path, id: &str) -> Result<Transaction, Error> {
        let file = paths::kind_definition(id);
        let old: Kind = project::read_definition(root, &file)?;
        let mut kind = old.clone();
        let refused = |why: String| Err(Error::Refused(format!("The kind `{id}` {why}.")));
        match self.clone() {
            Self::Size(size) => kind.size = size,
            Self::Solid(solid) => kind.solid = solid,
            Self::Default(name, default) => match kind.properties.get_mut(&name) {
                Some(property) => property.default = default,
                None => return refused(format!("has no property `{name}`")),
            },
            Self::AddProperty(name, _) if kind.properties.contains_key(&name) => {
                return refused(format!("has a property `{name}` already"));
            }
            Self::AddProperty(name, value_type) => {
                kind.properties.insert(name, KindProperty::new(value_type));
            }
            Self::RemoveProperty(name) => _ = kind.properties.remove(&name),
        }
        let mut transaction = Transaction::default();
        if kind != old {
            transaction.add_definition(file, &kind);
        }
        Ok(transaction)
    }
}
