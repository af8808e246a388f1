//! Converts Tiled's objects, each with what its template and its tile give it.

use super::{
    MAX_BYTES, Reader, TILE_BITS, document, flips_of,
    properties::{OBJECT_OR_TILE, bytes_of},
    xml,
};
use crate::{
    map::{Object, Outline, Shape, TileLook, TileSet},
    read::{path_beside, shortened},
};
use driftlands_rules::limits;
use nalgebra::Vector2;
use std::{path::Path, rc::Rc};

/// An object template.
#[derive(Default)]
pub struct Template {
    pub object: document::Object,
    /// The index of its tile set, and the global id of that set's first tile.
    set: Option<(usize, u32)>,
}

impl Reader<'_> {
    /// The objects of `layer`, in the order that they are drawn.
    pub(super) fn objects(&mut self, layer: &document::Layer) -> Result<Vec<Object>, String> {
        let mut objects = Vec::new();
        for (index, source) in layer.objects.iter().enumerate() {
            let mut object = self.object(source, &layer.name)?;
            // Before Tiled 0.11, objects had no ids.
            if source.id == 0 {
                object.key = format!("{}/{index}", layer.name);
            }
            let text_bytes = object.text.as_ref().map_or(0, String::len);
            self.spend(
                size_of::<Object>()
                    + object.key.len()
                    + object.name.len()
                    + object.class.len()
                    + text_bytes,
            )?;
            objects.push(object);
        }
        if layer.draworder != "index" {
            objects.sort_by(|a, b| a.shape.position.y.total_cmp(&b.shape.position.y));
        }
        Ok(objects)
    }

    fn object(&mut self, own: &document::Object, layer: &str) -> Result<Object, String> {
        let template = self.template(self.path, &own.template)?;
        let inherited = &template.object;
        let name = first_of(&own.name, &inherited.name);
        let own_gid = own.gid.filter(|gid| gid & TILE_BITS != 0);
        let tile = match own_gid {
            Some(gid) => self.look(gid),
            None => template.tile(),
        };
        let has_tile = own_gid
            .or(inherited.gid)
            .is_some_and(|gid| gid & TILE_BITS != 0);
        let tile = tile.or_else(|| has_tile.then(|| self.placeholder()));
        let tile_set = tile.map(|tile| &self.map.tile_sets[tile.set]);
        // To go on would lose the tile's class, and with it an object that a save may know.
        if let Some(problem) = tile_set.and_then(|set| set.problem.as_ref()) {
            let (id, layer) = (own.id, shortened(layer));
            return Err(format!(
                "{problem}. Object {id} of `{layer}` has a tile of it"
            ));
        }
        let info = tile_set
            .zip(tile)
            .and_then(|(set, tile)| set.tiles.get(&tile.id));
        let own_class = first_of(class_of(own), class_of(inherited));
        let class = first_of(own_class, info.map_or("", |info| &info.class)).to_owned();
        let uses = if own_class.is_empty() {
            OBJECT_OR_TILE
        } else {
            &["object"]
        };

        let tile_bytes = info.map_or(0, |info| bytes_of(&info.properties));
        let mut sources = vec![&inherited.properties, &own.properties];
        let of_tile = tile.and_then(|tile| self.tile_properties.get(&(tile.set, tile.id)).cloned());
        // A tile's properties alone would make an object of each tree that collides.
        let is_scenery =
            class.is_empty() && name.is_empty() && sources.iter().all(|source| source.0.is_empty());
        if let Some(of_tile) = &of_tile
            && !is_scenery
        {
            sources.insert(0, of_tile);
        } else if tile_bytes > MAX_BYTES / limits::OBJECTS {
            // It gets a copy all the same, if its layer makes it an object.
            self.spend(tile_bytes)?;
        }
        Ok(Object {
            key: own.id.to_string(),
            name: name.to_owned(),
            properties: self.properties(&class, uses, &sources)?,
            class,
            shape: self.shape(own, inherited)?,
            text: text_of(own, inherited).map(str::to_owned),
            tile,
            visible: own.visible.or(inherited.visible).unwrap_or(true),
            opacity: own.opacity.or(inherited.opacity).unwrap_or(1.0),
        })
    }

    /// A tile with no picture, for one that is in no tile set. The bake names its object.
    fn placeholder(&mut self) -> TileLook {
        let sets = &mut self.map.tile_sets;
        let set = *self.blank_set.get_or_insert_with(|| {
            sets.push(TileSet {
                anchor: Vector2::y(),
                ..TileSet::default()
            });
            sets.len() - 1
        });
        TileLook::plain(set, 0)
    }

    /// The template that `file` calls `reference`, or a blank one if that is empty.
    pub(super) fn template(
        &mut self,
        file: &Path,
        reference: &str,
    ) -> Result<Rc<Template>, String> {
        if reference.is_empty() {
            return Ok(Rc::default());
        }
        let key = (file.to_owned(), reference.to_owned());
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let path = path_beside(file, reference);
        let source = self.read_file("template", &path, xml::template)?;
        self.note_paths(&source.object.properties.0, &path);
        let mut template = Template {
            object: source.object,
            set: None,
        };
        // A tile's shape needs no tile, and its template may lead back to the tile's own set.
        if let Some(set) = source.tileset
            && !self.is_in_tile_set
        {
            let first_gid = set.firstgid;
            template.set = Some((self.add_tile_set(set, &path)?, first_gid));
        }
        let template = Rc::new(template);
        self.templates.insert(key, template.clone());
        Ok(template)
    }

    /// That of `own`, with what it lacks from `template`.
    pub(super) fn shape(
        &mut self,
        own: &document::Object,
        template: &document::Object,
    ) -> Result<Shape, String> {
        let outline = outline(own)
            .or_else(|| outline(template))
            .unwrap_or(Outline::Rectangle);
        if let Outline::Polygon(points) | Outline::Line(points) = &outline {
            self.spend(size_of_val(points.as_slice()))?;
        }
        let size = Vector2::new(own.width.or(template.width), own.height.or(template.height));
        let is_point = matches!(outline, Outline::Point);
        Ok(Shape {
            position: Vector2::new(own.x, own.y),
            size: size.map(|side| side.filter(|_| !is_point).unwrap_or(0.0)),
            rotation: own.rotation.or(template.rotation).unwrap_or(0.0),
            outline,
        })
    }
}

impl Template {
    fn tile(&self) -> Option<TileLook> {
        let (set, first_gid) = self.set?;
        let gid = self.object.gid?;
        Some(TileLook {
            flips: flips_of(gid),
            ..TileLook::plain(set, (gid & TILE_BITS).checked_sub(first_gid)?)
        })
    }
}

/// `own`, unless it is empty.
pub fn first_of<'a>(own: &'a str, inherited: &'a str) -> &'a str {
    if own.is_empty() { inherited } else { own }
}

pub fn class_of(object: &document::Object) -> &str {
    first_of(&object.kind, &object.class)
}

pub fn text_of<'a>(own: &'a document::Object, template: &'a document::Object) -> Option<&'a str> {
    Some(&own.text.as_ref().or(template.text.as_ref())?.text)
}

/// `None` if it names none.
fn outline(object: &document::Object) -> Option<Outline> {
    let vectors = |points: &[document::Point]| {
        points
            .iter()
            .map(|point| Vector2::new(point.x, point.y))
            .collect()
    };
    if !object.polygon.is_empty() {
        Some(Outline::Polygon(vectors(&object.polygon)))
    } else if !object.polyline.is_empty() {
        Some(Outline::Line(vectors(&object.polyline)))
    } else if object.ellipse {
        Some(Outline::Ellipse)
    } else if object.capsule {
        Some(Outline::Capsule)
    } else {
        object.point.then_some(Outline::Point)
    }
}
