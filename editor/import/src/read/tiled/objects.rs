//! Converts Tiled's objects, each with what its template and its tile give it.

use super::{Reader, TILE_BITS, document, flips_of, properties, xml};
use crate::{
    map::{Object, Outline, Properties, Shape, TileLook},
    read::path_beside,
};
use nalgebra::Vector2;
use std::rc::Rc;

const MAX_OBJECT_BYTES: usize = 64 << 20;

/// An object template, with its tile found.
#[derive(Default)]
pub struct Template {
    object: document::Object,
    tile: Option<TileLook>,
}

impl Reader<'_> {
    /// The objects of `layer`, in the order that they are drawn.
    pub(super) fn objects(&mut self, layer: &document::Layer) -> Result<Vec<Object>, String> {
        let mut objects = Vec::new();
        for (index, source) in layer.objects.iter().enumerate() {
            let mut object = self.object(source)?;
            // Before Tiled 0.11, objects had no ids.
            if source.id == 0 {
                object.key = format!("{}/{index}", layer.name);
            }
            self.object_bytes += bytes_of(&object);
            if self.object_bytes > MAX_OBJECT_BYTES {
                return Err(format!(
                    "its objects take more than the limit of {} MB",
                    MAX_OBJECT_BYTES >> 20
                ));
            }
            objects.push(object);
        }
        if layer.draworder != "index" {
            objects.sort_by(|a, b| a.shape.position.y.total_cmp(&b.shape.position.y));
        }
        Ok(objects)
    }

    fn object(&mut self, own: &document::Object) -> Result<Object, String> {
        let template = self.template(&own.template)?;
        let merged = with_template(own, &template.object);
        let tile = match own.gid {
            Some(gid) if gid & TILE_BITS != 0 => Some(self.look(gid)?),
            _ => template.tile,
        };

        let mut class = class_of(own);
        if class.is_empty() {
            class = class_of(&template.object);
        }
        let mut all_properties = Properties::new();
        if let Some(tile) = tile
            && let Some(info) = self.map.tile_sets[tile.set].tiles.get(&tile.id)
            && (!class.is_empty() || !info.class.is_empty() || !merged.name.is_empty())
        {
            all_properties.clone_from(&info.properties);
            if class.is_empty() {
                class.clone_from(&info.class);
            }
        }
        all_properties.extend(properties::convert(&template.object.properties));
        all_properties.extend(properties::convert(&own.properties));
        Ok(Object {
            key: own.id.to_string(),
            class,
            properties: all_properties,
            shape: shape(&merged),
            tile,
            visible: merged.visible.unwrap_or(true),
            opacity: merged.opacity.unwrap_or(1.0),
            name: merged.name,
        })
    }

    /// The template that the map calls `reference`, or a blank one if that is empty.
    fn template(&mut self, reference: &str) -> Result<Rc<Template>, String> {
        if reference.is_empty() {
            return Ok(Rc::default());
        }
        if let Some(template) = self.templates.get(reference) {
            return Ok(template.clone());
        }
        let path = path_beside(self.path, reference);
        let file = self.read_file("template", &path, xml::template)?;
        let mut template = Template {
            object: file.object,
            tile: None,
        };
        if let Some(set) = file.tileset
            && let Some(gid) = template.object.gid
            && let Some(id) = (gid & TILE_BITS).checked_sub(set.firstgid)
        {
            template.tile = Some(TileLook {
                flips: flips_of(gid),
                ..TileLook::plain(self.add_tile_set(set, &path)?, id)
            });
        }
        let template = Rc::new(template);
        self.templates
            .insert(reference.to_owned(), template.clone());
        Ok(template)
    }
}

fn bytes_of(object: &Object) -> usize {
    let mut bytes = size_of::<Object>() + object.key.len() + object.name.len() + object.class.len();
    for (name, value) in &object.properties {
        bytes += 128 + name.len() + value.as_text().map_or(0, str::len);
    }
    if let Outline::Polygon(points) | Outline::Line(points) = &object.shape.outline {
        bytes += size_of_val(points.as_slice());
    }
    bytes
}

fn class_of(object: &document::Object) -> String {
    format!("{}{}", object.kind, object.class)
}

/// `own`, with the name and the shape of `template` where it has none.
fn with_template(own: &document::Object, template: &document::Object) -> document::Object {
    let mut merged = document::Object {
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        visible: own.visible.or(template.visible),
        opacity: own.opacity.or(template.opacity),
        ..own.clone()
    };
    if own.name.is_empty() {
        merged.name.clone_from(&template.name);
    }
    if !own.ellipse && own.polygon.is_empty() && own.polyline.is_empty() {
        merged.ellipse = template.ellipse;
        merged.polygon.clone_from(&template.polygon);
        merged.polyline.clone_from(&template.polyline);
    }
    merged
}

pub fn shape(object: &document::Object) -> Shape {
    let vectors = |points: &[document::Point]| {
        points
            .iter()
            .map(|point| Vector2::new(point.x, point.y))
            .collect()
    };
    let outline = if !object.polygon.is_empty() {
        Outline::Polygon(vectors(&object.polygon))
    } else if !object.polyline.is_empty() {
        Outline::Line(vectors(&object.polyline))
    } else if object.ellipse {
        Outline::Ellipse
    } else {
        Outline::Rectangle
    };
    Shape {
        position: Vector2::new(object.x, object.y),
        size: Vector2::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0)),
        rotation: object.rotation.unwrap_or(0.0),
        outline,
    }
}
