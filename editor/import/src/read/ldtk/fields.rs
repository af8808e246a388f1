//! Turns the fields of entities and levels into properties, and entity definitions into classes.

use super::document::{Definitions, Entity, EntityDefinition, Field, FieldDefinition};
use crate::{
    map::{Class, Map, Properties},
    notes::quoted,
    read::{MAX_PROPERTIES, add_property, shortened},
};
use driftlands_rules::defs::Property;
use fxhash::FxHashMap;
use nalgebra::Vector2;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A definition is copied to all that use it, so a small file could fill the memory.
const MAX_COPIED_BYTES: usize = 128 << 20;
/// About what it takes to hold a text, besides its letters.
const ENTRY_BYTES: usize = 64;

/// The grid that the points of a field are on, in the land's cells.
#[derive(Clone, Copy)]
pub struct PointGrid {
    pub side: f64,
    pub offset: Vector2<f64>,
}

/// Reads fields by a project's definitions.
pub struct Fields<'a> {
    definitions: &'a Definitions,
    /// The values of each enum, by the type of a field that holds one.
    enums: FxHashMap<String, Vec<String>>,
    tile_sets: FxHashMap<i64, &'a str>,
    classes: BTreeMap<String, Class>,
    /// The type of an array's items, by the entity's class and the array's name.
    item_types: FxHashMap<(&'a str, &'a str), &'a str>,
    copied_bytes: usize,
}

impl<'a> Fields<'a> {
    pub fn new(definitions: &'a Definitions) -> Result<Self, String> {
        let sets = definitions.tilesets.iter();
        let mut fields = Self {
            definitions,
            enums: FxHashMap::default(),
            tile_sets: sets.map(|set| (set.uid, &*set.identifier)).collect(),
            classes: BTreeMap::new(),
            item_types: FxHashMap::default(),
            copied_bytes: 0,
        };
        for (prefix, enums) in [
            ("LocalEnum", &definitions.enums),
            ("ExternEnum", &definitions.external_enums),
        ] {
            for source in enums {
                let values = source.values.iter().map(|value| value.id.clone());
                let type_name = format!("{prefix}.{}", source.identifier);
                fields.enums.insert(type_name, values.collect());
            }
        }
        for entity in &definitions.entities {
            fields.add_class(entity)?;
        }
        Ok(fields)
    }

    /// Gives `map` its classes, and the `fields` of its level.
    pub fn finish(self, map: &mut Map, fields: &[Field]) {
        let grid = PointGrid {
            side: 1.0,
            offset: Vector2::zeros(),
        };
        map.properties = defaults(&self.definitions.level_fields);
        self.add_values(&mut map.properties, fields, grid);
        map.classes = self.classes;

        let entities = self.definitions.entities.iter();
        let all = entities.flat_map(|entity| &entity.field_defs);
        let limited = all.filter(|it| it.min.is_some() || it.max.is_some() || it.regex.is_some());
        let names = quoted(limited.map(|field| field.identifier.as_str()));
        if !names.is_empty() {
            let limits = format!("the limits on what the fields {names} may be set to");
            map.dropped.insert(limits);
        }
    }

    /// The size of a new entity of this class.
    pub fn size_of(&self, class: &str) -> Option<Vector2<f32>> {
        self.classes.get(class)?.size
    }

    /// The tags of `entity`, its class's defaults, and over them its own fields.
    pub fn of_entity(&mut self, entity: &Entity, grid: PointGrid) -> Result<Properties, String> {
        let mut properties = tags(&entity.tags);
        if let Some(class) = self.classes.get(&entity.class) {
            let defaults = class.defaults.clone();
            for (name, value) in &defaults {
                self.count_copy(name.len() + value.as_text().map_or(0, str::len))?;
            }
            properties.extend(defaults);
        }
        self.add_values(&mut properties, &entity.field_instances, grid);

        // The items of an array are properties of their own, as many as the longest one has.
        for field in &entity.field_instances {
            if let Some(&item_type) = self.item_types.get(&(&*entity.class, &*field.name)) {
                let length = field.value.as_array().map_or(0, Vec::len);
                for index in 0..length.min(MAX_PROPERTIES) {
                    let name = format!("{}.{index}", shortened(&field.name));
                    self.declare(&entity.class, name, item_type)?;
                }
            }
        }
        Ok(properties)
    }

    fn add_class(&mut self, entity: &'a EntityDefinition) -> Result<(), String> {
        let mut class = Class {
            defaults: tags(&entity.tags),
            size: entity.width.zip(entity.height).map(|(x, y)| [x, y].into()),
            ..Class::default()
        };
        class.defaults.extend(defaults(&entity.field_defs));
        self.classes.insert(entity.identifier.clone(), class);
        for field in &entity.field_defs {
            if let Some(item_type) = field.type_name.strip_prefix("Array<") {
                let array = (&*entity.identifier, &*field.identifier);
                self.item_types
                    .insert(array, item_type.trim_end_matches('>'));
            } else {
                let name = shortened(&field.identifier);
                self.declare(&entity.identifier, name, &field.type_name)?;
            }
        }
        Ok(())
    }

    /// Tells `class` of its property `name`, if its type is a reference or an enum.
    fn declare(&mut self, class: &str, name: String, type_name: &str) -> Result<(), String> {
        let Some(class) = self.classes.get_mut(class) else {
            return Ok(());
        };
        if type_name == "EntityRef" {
            class.references.insert(name);
        } else if let Some(values) = self.enums.get(type_name)
            && !values.is_empty()
            && !class.choices.contains_key(&name)
        {
            class.choices.insert(name, values.clone());
            let bytes = values.iter().map(|value| value.len() + ENTRY_BYTES).sum();
            self.count_copy(bytes)?;
        }
        Ok(())
    }

    fn count_copy(&mut self, bytes: usize) -> Result<(), String> {
        self.copied_bytes += bytes + ENTRY_BYTES;
        if self.copied_bytes > MAX_COPIED_BYTES {
            return Err(format!(
                "the defaults and choices of its entities are past the limit of {} MB",
                MAX_COPIED_BYTES >> 20
            ));
        }
        Ok(())
    }

    fn add_values(&self, properties: &mut Properties, fields: &[Field], grid: PointGrid) {
        for field in fields {
            add_property(properties, &field.name, &self.converted(&field.value, grid));
        }
    }

    /// `value`, with each point as the `x` and `y` of a cell of the land, and with the name of each
    /// tile's `tileset`.
    fn converted(&self, value: &Value, grid: PointGrid) -> Value {
        if let Value::Array(items) = value {
            let items = items.iter();
            return items.map(|item| self.converted(item, grid)).collect();
        }
        if let (Some(column), Some(row)) = (value["cx"].as_f64(), value["cy"].as_f64()) {
            let middle = Vector2::new(column, row).add_scalar(0.5);
            let place = middle * grid.side + grid.offset;
            return json!({ "x": place.x.floor(), "y": -1.0 - place.y.floor() });
        }
        let mut value = value.clone();
        let set = value["tilesetUid"].as_i64();
        if let Some(name) = set.and_then(|uid| self.tile_sets.get(&uid)) {
            value["tileset"] = shortened(name).into();
        }
        value
    }
}

/// Each tag is a property that is true.
fn tags(tags: &[String]) -> Properties {
    let names = tags.iter().map(|tag| shortened(tag));
    names.map(|tag| (tag, Property::Boolean(true))).collect()
}

fn defaults(fields: &[FieldDefinition]) -> Properties {
    let mut properties = Properties::new();
    for field in fields {
        add_property(&mut properties, &field.identifier, &default_of(field));
    }
    properties
}

/// What LDtk gives a field that was never set. An array is then empty.
fn default_of(field: &FieldDefinition) -> Value {
    let given = field.default_override.as_ref();
    let given = given.and_then(|given| given.params.first());
    if field.can_be_null && given.is_none() {
        return Value::Null;
    }
    match &*field.type_name {
        "Int" | "Float" => {
            let number = given.and_then(Value::as_f64).unwrap_or(0.0);
            let number = number.max(field.min.unwrap_or(f64::MIN));
            number.min(field.max.unwrap_or(f64::MAX)).into()
        }
        "Bool" => given.cloned().unwrap_or(false.into()),
        "String" | "Multilines" => given.cloned().unwrap_or("".into()),
        "Color" => format!("#{:06X}", given.and_then(Value::as_u64).unwrap_or(0)).into(),
        // The default of a tile is in a form of the editor's own, and each entity has it anyway.
        name if name == "Tile" || name.starts_with("Array<") => Value::Null,
        _ => given.cloned().unwrap_or_default(),
    }
}
