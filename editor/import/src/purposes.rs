//! Decides what each object of a map is for: a wall, an object of the land, both, or only a picture.

use crate::{
    conventions,
    kinds::{self, Kinds, PLAIN_NAME},
    map::{Content, Layer, Map, Object, Outline},
    notes::{Notes, quoted},
    request::Request,
    roles::{Blocks, Role},
};
use std::collections::HashSet;

/// A layer with more objects than this that say nothing of themselves is scenery.
const MAX_BARE_OBJECTS: usize = 100;
/// So is one whose bare objects have more different tiles than this.
const MAX_BARE_TILES: usize = 8;
/// With more different tiles than this, objects that are called `collision` are art.
const MAX_MARK_TILES: usize = 4;

pub struct Purpose {
    /// Its kind, if it becomes an object of the land.
    pub kind: Option<String>,
    /// Whether the cells under its shape are walls, for good.
    pub is_wall: bool,
    /// Whether it is a solid object, which a game can open.
    pub is_solid: bool,
    /// Whether what its tile says makes walls. It does not for a gate, which a game can open.
    pub has_tile_walls: bool,
    /// Whether its tile only marks a wall, and is no art.
    pub is_mark: bool,
}

/// The purpose of each object of each layer, and the kinds among them.
pub fn choose(
    map: &Map,
    roles: &[Role],
    request: &Request,
    notes: &mut Notes,
) -> (Vec<Vec<Purpose>>, Kinds) {
    let mut purposes = Vec::new();
    let mut names = Vec::new();
    let mut found = Found::default();
    for (layer, role) in map.layers.iter().zip(roles) {
        let mut of_layer = Vec::new();
        if let Content::Objects(objects) = &layer.content
            && role.has_objects
        {
            let reading = LayerReading::new(map, layer, objects, role, request);
            for object in objects {
                let purpose = reading.purpose_of(object);
                found.add(layer, role, object, &purpose);
                if let Some(name) = &purpose.kind {
                    names.push((object, name.clone()));
                }
                of_layer.push(purpose);
            }
        }
        purposes.push(of_layer);
    }
    found.note(notes);

    let named = Vec::from_iter(names.iter().map(|(object, name)| (*object, name.as_str())));
    let (ids, kinds) = kinds::choose(map, &named, request.kind_names, notes);
    let all = purposes.iter_mut().flatten();
    for (kind, id) in all.filter_map(|purpose| purpose.kind.as_mut()).zip(ids) {
        *kind = id;
    }
    (purposes, kinds)
}

/// What a layer, taken as a whole, says of its objects.
struct LayerReading<'a> {
    map: &'a Map,
    role: &'a Role,
    /// What its name calls one of its objects: `chest` for `Chests`, and nothing for `Objects`.
    thing: Option<String>,
    /// Whether those that say nothing of themselves are objects.
    takes_bare: bool,
    /// Where some objects of a wall layer are called `wall`, one called `player` is none.
    names_its_walls: bool,
    has_few_wall_tiles: bool,
}

impl<'a> LayerReading<'a> {
    fn new(
        map: &'a Map,
        layer: &Layer,
        objects: &[Object],
        role: &'a Role,
        request: &Request,
    ) -> Self {
        let bare = Vec::from_iter(objects.iter().filter(|object| is_bare(object)));
        let count_tiles = |objects: &[&Object]| {
            let looks = objects.iter().filter_map(|object| object.tile);
            HashSet::<(usize, u32)>::from_iter(looks.map(|look| (look.set, look.id))).len()
        };
        // One coin more must not take all the others away.
        let had_bare = request.previous.as_ref().is_some_and(|last| {
            let with_id = bare
                .iter()
                .filter(|it| last.object_ids.contains_key(&it.key));
            2 * with_id.count() > bare.len().min(MAX_BARE_OBJECTS)
        });
        let is_few = bare.len() <= MAX_BARE_OBJECTS && count_tiles(&bare) <= MAX_BARE_TILES;
        let walls = Vec::from_iter(objects.iter().filter(|object| is_called_wall(object)));
        let is_plain = role.blocks != Blocks::All && role.marker.is_none();
        Self {
            map,
            role,
            thing: conventions::thing_of_layer(&layer.name).filter(|_| is_plain),
            takes_bare: role.is_floor.is_none() && (is_few || had_bare),
            names_its_walls: (objects.iter()).any(|it| conventions::class_blocks(&it.name)),
            has_few_wall_tiles: count_tiles(&walls) <= MAX_MARK_TILES,
        }
    }

    /// Its `kind` is still a name as the designer wrote it.
    fn purpose_of(&self, object: &Object) -> Purpose {
        let own_name = own_name(object);
        let is_text = object.text.is_some();
        let says_solid = conventions::blocking_property(&object.properties).is_some();
        let is_only_wall = is_called_wall(object) || (says_solid && own_name.is_none());
        // A solid object blocks all of its bounding box, which would be too much for these.
        let is_solid_shape = says_solid
            && matches!(
                object.shape.outline,
                Outline::Ellipse | Outline::Capsule | Outline::Polygon(_) | Outline::Line(_)
            );
        let is_wall = !is_text
            && match self.role.blocks {
                Blocks::Nothing => false,
                Blocks::Some => is_only_wall || is_solid_shape,
                Blocks::All => {
                    let is_a_thing = own_name.is_some_and(|name| !conventions::layer_blocks(name));
                    is_only_wall || is_solid_shape || !is_a_thing || !self.names_its_walls
                }
            };
        let is_marker = self.role.marker.is_some() && !is_text;
        // A marker's name alone is only a label.
        let is_label = is_marker && object.class.is_empty() && object.properties.is_empty();
        let name = if is_label || (is_only_wall && (is_wall || is_marker)) {
            None
        } else if is_bare(object) {
            self.name_of_bare(object).filter(|_| !is_wall)
        } else {
            own_name.or(self.name_by_layer(object)).or(Some(PLAIN_NAME))
        };
        let is_solid = says_solid && !(is_wall && is_solid_shape);
        // Trees may be what bounds the land, so they stay walls.
        let can_be_opened = is_solid && own_name.is_some_and(|name| !conventions::is_scenery(name));
        let is_open = object.tile.is_some() && conventions::say_open(&object.properties);
        Purpose {
            kind: name.map(str::to_owned),
            is_wall,
            is_solid,
            has_tile_walls: is_wall || !(can_be_opened || is_open),
            is_mark: is_wall && is_only_wall && self.has_mark_tile(object),
        }
    }

    fn name_of_bare(&self, object: &Object) -> Option<&str> {
        let of_tile = object.tile.and_then(|look| {
            let info = self.map.tile_sets[look.set].tiles.get(&look.id)?;
            conventions::type_property(&info.properties).map(str::trim)
        });
        let name = of_tile.or(self.name_by_layer(object));
        if self.role.is_of_objects {
            return name.or(Some(PLAIN_NAME));
        }
        let is_art = |name: &str| {
            object.tile.is_some() && (self.role.is_overhead || conventions::is_scenery(name))
        };
        name.filter(|name| self.takes_bare && !is_art(name))
    }

    /// A text on `Signs` is a `sign`, and one on `Props` is a `text`.
    fn name_by_layer(&self, object: &Object) -> Option<&str> {
        let fits = |thing: &&str| object.text.is_none() || !conventions::is_scenery(thing);
        self.thing.as_deref().filter(fits).or(shape_name(object))
    }

    /// A tile that is called `wall` is a wall's picture, and one that is called `blocker` is not.
    fn has_mark_tile(&self, object: &Object) -> bool {
        let Some(look) = object.tile.filter(|_| self.role.is_floor.is_none()) else {
            return false;
        };
        conventions::is_set_of_marks(&self.map.tile_sets[look.set].name)
            || (self.has_few_wall_tiles
                && conventions::is_unseen_wall(own_name(object).unwrap_or_default()))
    }
}

/// Whether it has no class, name or property.
fn is_bare(object: &Object) -> bool {
    object.class.trim().is_empty() && object.name.trim().is_empty() && object.properties.is_empty()
}

fn is_called_wall(object: &Object) -> bool {
    let has_class = !object.class.is_empty();
    conventions::class_blocks(if has_class {
        &object.class
    } else {
        &object.name
    })
}

/// What it says that it is: by its class, a property such as `type`, or its name.
fn own_name(object: &Object) -> Option<&str> {
    let said = conventions::type_property(&object.properties).unwrap_or_default();
    let names = [object.class.as_str(), said, &object.name].map(str::trim);
    names.into_iter().find(|name| !name.is_empty())
}

/// The name of a shape that holds something in itself.
fn shape_name(object: &Object) -> Option<&'static str> {
    match object.shape.outline {
        _ if object.text.is_some() => Some("text"),
        Outline::Line(_) => Some("polyline"),
        Outline::Polygon(_) => Some("polygon"),
        _ => None,
    }
}

/// The names of the layers of which there is something to tell.
#[derive(Default)]
struct Found<'a> {
    bare_objects: Vec<&'a str>,
    pictures: Vec<&'a str>,
    idle_shapes: Vec<&'a str>,
    marks: Vec<&'a str>,
    /// The kinds of the objects in wall layers that are no walls.
    open_kinds: Vec<String>,
    /// The names of the properties of walls.
    wall_properties: Vec<&'a str>,
}

impl<'a> Found<'a> {
    fn add(&mut self, layer: &'a Layer, role: &Role, object: &'a Object, purpose: &Purpose) {
        let name = layer.name.as_str();
        if purpose.is_mark {
            self.marks.push(name);
        }
        if let Some(kind) = &purpose.kind {
            let is_shape = object.text.is_none() && object.tile.is_none();
            if is_shape && role.blocks == Blocks::All && !purpose.is_wall && !purpose.is_solid {
                self.open_kinds.push(kind.clone());
            }
            if is_bare(object) && !role.is_of_objects {
                self.bare_objects.push(name);
            }
        } else if purpose.is_wall {
            let blocking = conventions::blocking_property(&object.properties);
            let names = object.properties.keys().map(String::as_str);
            self.wall_properties
                .extend(names.filter(|&name| Some(name) != blocking));
        } else if role.marker.is_some() && object.text.is_none() {
            // Its cells are markers.
        } else if object.tile.is_none() {
            self.idle_shapes.push(name);
        } else if role.is_floor.is_none() {
            self.pictures.push(name);
        }
    }

    fn note(self, notes: &mut Notes) {
        notes.inferred(
            "Objects, though they have no class, name or property",
            self.bare_objects,
            "--layer NAME=scenery makes none of those",
        );
        notes.inferred(
            "Only drawn, the tile objects with no class, name or property",
            self.pictures,
            "--layer NAME=objects makes objects of them",
        );
        notes.inferred(
            "Not drawn, the tile objects that only mark walls",
            self.marks,
            "--layer NAME=scenery draws them",
        );
        notes.inferred(
            "No walls, as they lie in a wall layer among shapes that are called walls",
            self.open_kinds.iter().map(String::as_str),
            "The property `solid` makes one block",
        );
        if !self.idle_shapes.is_empty() {
            notes.add(format!(
                "Dropped the shapes and texts of {} that have no class, name or property. --layer NAME=objects keeps them.",
                quoted(self.idle_shapes)
            ));
        }
        if !self.wall_properties.is_empty() {
            notes.add(format!(
                "Dropped the properties {} of walls, which are no objects.",
                quoted(self.wall_properties)
            ));
        }
    }
}
