//! Turns an island of the art generator into files, layers and objects.

use super::{Ids, LayerPlan, TileSheet};
use crate::{Error, files};
use driftlands::rules::defs::{Object, Property};
use driftlands_project::layers::TILE_PIXELS;
use driftlands_terrain::definition::Definition;
use image::{
    RgbaImage,
    imageops::{self, FilterType},
};
use std::path::Path;

/// Converts a picture of the art generator to one of the `image` crate.
pub fn image(art: &driftlands_art::Image) -> RgbaImage {
    RgbaImage::from_raw(art.width, art.height, art.rgba.clone())
        .expect("the generator fills its pictures")
}

/// Writes the atlas, tile set and terrains of a generated `island` into `folder`, and returns its visible
/// layers, for [`write_prefab`](super::write_prefab). The art is scaled to `tile_pixels`.
pub fn write_art(
    folder: &Path,
    ids: Ids,
    island: &driftlands_art::Island,
    tile_pixels: u32,
    compressed: bool,
) -> Result<Vec<LayerPlan>, Error> {
    let mut atlas = image(&island.atlas);
    if tile_pixels != TILE_PIXELS {
        let [width, height] =
            [atlas.width(), atlas.height()].map(|side| side / TILE_PIXELS * tile_pixels);
        atlas = imageops::resize(&atlas, width, height, FilterType::Nearest);
    }
    let sheet = TileSheet {
        solid: &island.solid,
        standing: &island.standing,
        compressed,
        ..TileSheet::new(&atlas, tile_pixels)
    };
    let tile_set = sheet.write(folder, ids)?;
    write_terrains(folder, &island.terrains)?;
    let mut layers = Vec::new();
    for (index, layer) in island.layers.iter().enumerate() {
        layers.push(LayerPlan {
            name: layer.name.to_owned(),
            z: layer_depth(index, layer.name),
            tiles: layer.tiles.clone(),
            columns: sheet.columns(),
            tile_set,
        });
    }
    Ok(layers)
}

/// The z of the layer `name`, which is at `index` from the back.
pub(crate) fn layer_depth(index: usize, name: &str) -> f32 {
    // Actors are drawn at −0.5, between the canopy and the rest.
    if name == "Canopy" {
        -1.0
    } else {
        -0.01 * index as f32
    }
}

/// Writes `terrain.json` into `folder`.
pub fn write_terrains(folder: &Path, definition: &Definition) -> Result<(), Error> {
    files::write_definition(&folder.join(driftlands_terrain::FILE_NAME), definition)
}

/// The objects of a generated `island`, for [`add_objects`](super::add_objects).
pub fn objects_of(island: &driftlands_art::Island) -> Vec<Object> {
    let mut objects = Vec::new();
    for drawn in &island.objects {
        let mut object = Object::new(drawn.id, drawn.kind, drawn.cell);
        object.solid = drawn.solid;
        if let Some(lair) = drawn.lair {
            let reference = Property::Object {
                object: lair.into(),
            };
            object.properties.insert("lair".into(), reference);
        }
        objects.push(object);
    }
    objects
}
