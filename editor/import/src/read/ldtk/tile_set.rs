//! Converts an LDtk tile set. The enum tags and the custom data of its tiles become properties.

use super::document;
use crate::{
    map::{Picture, Properties, TileSet},
    read::{add_property, path_beside},
};
use nalgebra::Vector2;
use serde_json::Value;
use std::path::Path;

/// `project` is the project's file.
pub fn convert(source: &document::TileSet, project: &Path) -> TileSet {
    let mut set = TileSet {
        name: source.identifier.clone(),
        tile_size: Vector2::repeat(source.tile_grid_size),
        sheet: source.rel_path.as_ref().map(|reference| Picture::File {
            path: path_beside(project, reference),
            transparent: None,
        }),
        recorded_size: source.px_wid.zip(source.px_hei).map(|(x, y)| [x, y].into()),
        margin: source.padding,
        spacing: source.spacing,
        ..TileSet::default()
    };
    for tag in &source.enum_tags {
        for &id in &tag.tile_ids {
            let properties = &mut set.tiles.entry(id).or_default().properties;
            add_property(properties, &tag.enum_value_id, &true.into());
        }
    }
    for custom in &source.custom_data {
        let properties = &mut set.tiles.entry(custom.tile_id).or_default().properties;
        add_custom_data(properties, &custom.data);
    }
    set
}

/// Custom data is free text. Designers write a JSON object, or a list of tags and of settings such
/// as `solid=true` and `solid: true`.
fn add_custom_data(properties: &mut Properties, text: &str) {
    if let Ok(Value::Object(members)) = serde_json::from_str(text) {
        for (name, value) in &members {
            add_property(properties, name, value);
        }
        return;
    }
    fn bare(part: &str) -> &str {
        part.trim_matches(|letter: char| letter.is_whitespace() || "\"'[]{}".contains(letter))
    }
    for entry in text.split(['\n', ',', ';']) {
        let (name, value) = entry.split_once(['=', ':']).unwrap_or((entry, "true"));
        let [name, value] = [name, value].map(bare);
        if !name.is_empty() && !value.is_empty() {
            let value = serde_json::from_str(value).unwrap_or_else(|_| value.into());
            add_property(properties, name, &value);
        }
    }
}
