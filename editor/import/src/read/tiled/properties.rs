//! Converts Tiled's custom properties, with the defaults of their classes.

use super::{
    Reader,
    document::{self, PropertyValue},
};
use crate::{
    map::{Class, Properties},
    read::{MAX_PROPERTIES, add_property, shortened},
};
use driftlands_project::files;
use driftlands_rules::defs::Property;
use std::{collections::BTreeMap, path::Path};

/// A tile object takes its tile's class.
pub const OBJECT_OR_TILE: &[&str] = &["object", "tile"];
/// Only a class that holds itself gets this deep.
const MAX_DEPTH: usize = 100;
/// Roughly what a property takes, apart from its name and its text.
const PROPERTY_BYTES: usize = 128;

pub fn bytes_of(properties: &Properties) -> usize {
    let mut bytes = 0;
    for (name, value) in properties {
        bytes += PROPERTY_BYTES + name.len() + value.as_text().map_or(0, str::len);
    }
    bytes
}

fn has_path(property: &document::Property) -> bool {
    match &property.value {
        PropertyValue::Plain(value) => property.kind == "file" && value != "",
        PropertyValue::Members(parts) | PropertyValue::Items(parts) => parts.iter().any(has_path),
    }
}

/// The properties of one thing, as they are gathered.
#[derive(Default)]
struct Gathered {
    class: Class,
    /// Whether they are a class's own, so that more than their values is wanted.
    is_definition: bool,
    depth: usize,
}

impl Reader<'_> {
    /// The properties of a thing of `class`, which is one of `uses`. A property of a later source
    /// replaces the whole of an earlier one. A colour, a file or an object that is not set is left out.
    pub(super) fn properties(
        &mut self,
        class: &str,
        uses: &[&str],
        sources: &[&document::Properties],
    ) -> Result<Properties, String> {
        let types = self.types.clone();
        let defaults = types.find(class, uses).map(|class| &class.members);
        let mut by_name = BTreeMap::new();
        for source in defaults.iter().chain(sources) {
            self.spend(source.0.len() * size_of::<usize>())?;
            by_name.extend(source.0.iter().map(|own| (&own.name, own)));
        }
        let mut gathered = Gathered::default();
        for (name, property) in by_name {
            self.gather(&mut gathered, name, property, property)?;
        }
        Ok(gathered.class.defaults)
    }

    /// Gives the map each class that an object can have.
    pub(super) fn add_classes(&mut self) -> Result<(), String> {
        let types = self.types.clone();
        for name in types.names() {
            let found = types.find(name, OBJECT_OR_TILE);
            let Some(class) = found.filter(|found| found.kind != "enum") else {
                continue;
            };
            if let Some(project) = self.map.file_of_classes.clone() {
                self.note_paths(&class.members.0, &project);
            }
            let mut gathered = Gathered {
                is_definition: true,
                ..Gathered::default()
            };
            for member in &class.members.0 {
                self.gather(&mut gathered, &member.name, member, member)?;
            }
            self.map.classes.insert(name.to_owned(), gathered.class);
        }
        Ok(())
    }

    /// A path stays as `file` has it, so it no longer tells that it starts in another folder than the map's.
    pub(super) fn note_paths(&mut self, properties: &[document::Property], file: &Path) {
        for property in properties.iter().filter(|property| has_path(property)) {
            if files::absolute(file).parent() != files::absolute(self.path).parent() {
                let owners = "templates, tiles and classes outside the map's folder";
                self.unread
                    .add("base folders of the paths", &property.name, owners);
            }
        }
    }

    /// Adds the value of `own` as `name`. In JSON, only its class has a member's type: `declared`.
    fn gather(
        &mut self,
        into: &mut Gathered,
        name: &str,
        own: &document::Property,
        declared: &document::Property,
    ) -> Result<(), String> {
        if into.class.defaults.len() >= MAX_PROPERTIES {
            return Ok(());
        }
        if into.depth == MAX_DEPTH {
            return Err(format!("its classes nest past the limit of {MAX_DEPTH}"));
        }
        self.spend(PROPERTY_BYTES + name.len())?;
        let name = shortened(name);
        let typed = if own.kind.is_empty() { declared } else { own };
        let types = self.types.clone();
        let custom = types.find(&typed.propertytype, &["property"]);
        into.depth += 1;
        match &own.value {
            PropertyValue::Items(items) => {
                for (index, item) in items.iter().enumerate().take(MAX_PROPERTIES) {
                    self.gather(into, &format!("{name}.{index}"), item, item)?;
                }
            }
            PropertyValue::Members(members) => {
                let defaults = custom.map_or(&[][..], |class| &class.members.0);
                if custom.is_none() {
                    let owners = "classes that no .tiled-project here has";
                    let what = "defaults and member types";
                    self.unread.add(what, &typed.propertytype, owners);
                }
                self.spend((defaults.len() + members.len()) * size_of::<usize>())?;
                let mut by_name = BTreeMap::new();
                for member in defaults.iter().chain(members) {
                    by_name.entry(&member.name).or_insert([member; 2])[0] = member;
                }
                for (member, [own, declared]) in by_name {
                    self.gather(into, &format!("{name}.{member}"), own, declared)?;
                }
            }
            PropertyValue::Plain(value) if typed.kind == "object" && !value.is_string() => {
                if into.is_definition {
                    into.class.references.insert(name);
                } else if let Some(id @ 1.0..) = value.as_f64() {
                    let object = id.to_string();
                    let reference = Property::Object { object };
                    into.class.defaults.insert(name, reference);
                }
            }
            PropertyValue::Plain(value) => {
                self.spend(value.as_str().map_or(0, str::len))?;
                let is_set = value != "" || matches!(typed.kind.as_str(), "" | "string");
                if is_set || into.is_definition {
                    add_property(&mut into.class.defaults, &name, value);
                }
                if custom.is_some() && value.is_number() {
                    let owners = "enums that are saved as numbers, which they stay";
                    self.unread.add("labels in", &typed.propertytype, owners);
                }
                // Flags are several names with commas between them.
                if let Some(choice) = custom.filter(|it| !it.values_as_flags)
                    && into.is_definition
                    && value.is_string()
                {
                    self.spend(choice.values.iter().map(|text| 32 + text.len()).sum())?;
                    into.class.choices.insert(name, choice.values.clone());
                }
            }
        }
        into.depth -= 1;
        Ok(())
    }
}
