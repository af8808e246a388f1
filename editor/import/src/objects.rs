//! Turns a map's objects and entities into a land's, with ids that last from one import to the next.

use crate::{
    geometry::{CELL_PIXELS, flip_y},
    kinds,
    map::{self, Outline, Properties},
    notes::{Notes, quoted},
};
use driftlands_rules::{
    Cell, Mask,
    defs::{OUT_OF_REACH, Object, Property},
    limits,
};
use nalgebra::{Matrix3, Point2, Rotation2};
use std::collections::{BTreeMap, HashMap, HashSet, btree_map::Entry};

/// The most points that the polylines and polygons of one island keep. Each is two properties.
const MAX_POINTS: usize = 32_768;

/// An object of the map that becomes one of the land.
pub struct PlacedObject<'a> {
    pub object: &'a map::Object,
    pub kind: &'a str,
    /// Its own, or else those of its tile.
    pub properties: &'a Properties,
    /// Whether its shape is a wall too.
    pub is_wall: bool,
    pub is_solid: bool,
    /// Its top left and bottom right cells.
    pub span: [Cell; 2],
    /// From its layer's pixels to land pixels.
    pub to_land: Matrix3<f32>,
}

/// The objects of a land.
#[derive(Default)]
pub struct Objects {
    pub list: Vec<Object>,
    /// The id of each, by [`map::Object::key`].
    pub ids: BTreeMap<String, String>,
}

/// `last_ids` are the [`Objects::ids`] of the last import, and `taken` those of the editor's objects and of lost ones.
pub fn convert(
    placed: &[PlacedObject],
    last_ids: &BTreeMap<String, String>,
    taken: &[String],
    notes: &mut Notes,
) -> Result<Objects, String> {
    if placed.len() > limits::OBJECTS {
        return Err(format!(
            "it has {} objects, past the limit of {}. Leave a layer out with --layer NAME=skip",
            placed.len(),
            limits::OBJECTS
        ));
    }
    let mut objects = Objects::default();
    let ids = choose_ids(placed, last_ids, taken);
    for (placed, id) in placed.iter().zip(&ids) {
        objects
            .ids
            .entry(placed.object.key.clone())
            .or_insert_with(|| id.clone());
    }

    // Each dropped property, as `id.name`, by why it was.
    let mut dropped: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut cut_short = Vec::new();
    let mut points_left = MAX_POINTS;
    for (placed, id) in placed.iter().zip(&ids) {
        let [first, last] = placed.span;
        let mut object = Object::new(id, placed.kind, flip_y(Cell::new(first.x, last.y)));
        let size = [last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1];
        object.size = size.map(|cells| cells.min(limits::OBJECT_SIDE_CELLS));
        if object.size != size {
            cut_short.push(id.as_str());
        }
        object.solid = placed.is_solid;
        let mut drop = |why, name: &str| {
            dropped.entry(why).or_default().push(format!("{id}.{name}"));
        };
        let mut of_shape = points(placed, &mut points_left).unwrap_or_else(|| {
            drop("are past the limit of 32,768 points an island", "points");
            Properties::new()
        });
        if let Some(text) = &placed.object.text {
            of_shape.insert("text".to_owned(), Property::Text(text.clone()));
        }
        for (name, value) in placed.properties.iter().chain(&of_shape) {
            let entry = object.properties.entry(name.trim().to_owned());
            match (entry, convert_property(name, value, &objects.ids)) {
                (_, Err(why)) => drop(why, name),
                (Entry::Occupied(_), _) => drop("have the name of another", name),
                (Entry::Vacant(entry), Ok(value)) => _ = entry.insert(value),
            }
        }
        objects.list.push(object);
    }
    for (why, names) in dropped {
        let names = quoted(names.iter().map(String::as_str));
        notes.add(format!("Dropped the properties that {why}: {names}."));
    }
    if !cut_short.is_empty() {
        notes.warn(&format!(
            "The objects {} are cut to the limit of {} cells a side, from their bottom left.",
            quoted(cut_short),
            limits::OBJECT_SIDE_CELLS
        ));
    }
    note_turned_and_hidden(placed, &ids, notes);
    if !placed.is_empty() {
        let kinds = quoted(objects.list.iter().map(|object| object.kind.as_str()));
        notes.add(format!(
            "Made {} objects, of the kinds {kinds}. --layer NAME=skip leaves a layer's out.",
            placed.len()
        ));
    }
    Ok(objects)
}

/// A land's object is only a box of cells, and its kind's prefab is drawn upright.
fn note_turned_and_hidden(placed: &[PlacedObject], ids: &[String], notes: &mut Notes) {
    let ids_of = |is_so: fn(&map::Object) -> bool| {
        let those = placed.iter().zip(ids).filter(|(it, _)| is_so(it.object));
        quoted(those.map(|(_, id)| id.as_str()))
    };
    let turned = ids_of(|object| object.shape.rotation % 360.0 != 0.0);
    if !turned.is_empty() {
        notes.add(format!(
            "Dropped the angles of the objects {turned}. Each has the cells around its turned shape."
        ));
    }
    let hidden = ids_of(|object| !object.visible);
    if !hidden.is_empty() {
        notes.add(format!(
            "The objects {hidden} are hidden in the map, and are made like any other."
        ));
    }
}

/// Tells validation of the objects that nobody on `ground` can get to, as a map's lamps and music
/// triggers often are.
pub fn mark_out_of_reach(objects: &mut [Object], ground: &Mask, notes: &mut Notes) {
    let mut ids = Vec::new();
    for object in objects {
        if !object.touches(ground) {
            object
                .properties
                .insert(OUT_OF_REACH.to_owned(), Property::Boolean(true));
            ids.push(object.id.as_str());
        }
    }
    if !ids.is_empty() {
        notes.add(format!(
            "No one can walk to {}, so each has the property `{OUT_OF_REACH}`.",
            quoted(ids)
        ));
    }
}

/// The error completes "the properties that".
fn convert_property(
    name: &str,
    value: &Property,
    ids: &BTreeMap<String, String>,
) -> Result<Property, &'static str> {
    match value {
        _ if name.trim().is_empty() => Err("have no name"),
        Property::Number(number) if !number.is_finite() => Err("are no finite number"),
        Property::Object { object: key } => {
            let object = ids.get(key).cloned();
            let object = object.ok_or("refer to no object of this land")?;
            Ok(Property::Object { object })
        }
        _ => Ok(value.clone()),
    }
}

/// The points of a polyline or a polygon, as `points.0.x` and so on. They are in the land's cells, and
/// a whole number is a cell's middle, as with LDtk's points. `None` if there are more than are `left`.
fn points(placed: &PlacedObject, left: &mut usize) -> Option<Properties> {
    let shape = &placed.object.shape;
    let mut properties = Properties::new();
    let (Outline::Line(points) | Outline::Polygon(points)) = &shape.outline else {
        return Some(properties);
    };
    *left = left.checked_sub(points.len())?;
    let rotation = Rotation2::new(shape.rotation.to_radians());
    for (index, point) in points.iter().enumerate() {
        let in_layer = Point2::from(shape.position + rotation * point);
        let in_cells = placed.to_land.transform_point(&in_layer) / CELL_PIXELS;
        for (axis, at) in [("x", in_cells.x - 0.5), ("y", -in_cells.y - 0.5)] {
            // The sum makes a zero of minus zero.
            let rounded = (f64::from(at) * 1000.0).round() / 1000.0 + 0.0;
            properties.insert(format!("points.{index}.{axis}"), Property::Number(rounded));
        }
    }
    if matches!(shape.outline, Outline::Polygon(_)) {
        properties.insert("points.closed".to_owned(), Property::Boolean(true));
    }
    Some(properties)
}

/// An object keeps the id that it had. A new one is called after its name or kind, and takes no id
/// that the last import used: a save would mistake it for the old one.
fn choose_ids(
    placed: &[PlacedObject],
    last_ids: &BTreeMap<String, String>,
    taken: &[String],
) -> Vec<String> {
    let mut used: HashSet<String> = taken.iter().chain(last_ids.values()).cloned().collect();
    let mut unclaimed = last_ids.clone();
    let mut counts: HashMap<String, u32> = HashMap::new();
    let mut ids = Vec::new();
    for &PlacedObject { object, kind, .. } in placed {
        if let Some(id) = unclaimed.remove(&object.key) {
            ids.push(id);
            continue;
        }
        let name = if object.name.trim().is_empty() {
            kind.chars().take(kinds::MAX_NAME_CHARS).collect()
        } else {
            kinds::to_id(&object.name)
        };
        let count = counts.entry(name.clone()).or_insert(1);
        let mut id = name.clone();
        while !used.insert(id.clone()) {
            *count += 1;
            id = format!("{name}_{count}");
        }
        ids.push(id);
    }
    ids
}
