//! Names what a designer said of tiles in vain. A land's tile only blocks or does not.

use super::{BakedMap, Settings};
use crate::{
    conventions,
    map::{Content, Map, looks_in},
    notes::{Notes, quoted},
    read::unused_names,
    roles::Blocks,
    walls,
};
use std::collections::BTreeSet;

/// Notes the classes, properties, terrains and IntGrid values of the tiles in use that made no wall.
pub(super) fn note_unused(map: &Map, settings: Settings, baked: &BakedMap, notes: &mut Notes) {
    let options = settings.options;
    let mut described = BTreeSet::new();
    let mut names = BTreeSet::new();
    for (index, (layer, role)) in map.layers.iter().zip(settings.roles).enumerate() {
        let looks_of =
            |tiles| Vec::from_iter(looks_in(tiles).iter().map(|&at| map.looks[at as usize]));
        let (looks, are_values) = match &layer.content {
            Content::Tiles(tiles) | Content::AutoTiles(tiles)
                if role.is_drawn || role.blocks != Blocks::Nothing =>
            {
                (looks_of(tiles), false)
            }
            Content::Values(tiles) if role.blocks == Blocks::Some => (looks_of(tiles), true),
            Content::Objects(objects) => {
                let objects = objects.iter().zip(&settings.purposes[index]);
                let pictures = objects.filter(|(_, purpose)| purpose.kind.is_none());
                (
                    pictures.filter_map(|(object, _)| object.tile).collect(),
                    false,
                )
            }
            _ => continue,
        };
        for look in looks {
            let set = &map.tile_sets[look.set];
            let Some(info) = set.tiles.get(&look.id) else {
                continue;
            };
            if !described.insert((look.set, look.id)) {
                continue;
            }
            names.extend(unused_names(&info.properties).into_iter().map(String::from));
            if walls::is_named(&options.wall_tiles, set, look.id) {
                continue;
            }
            // The terrains of an IntGrid's value are its groups, which may have made it a wall.
            if !are_values {
                names.extend(info.terrains.iter().cloned());
            }
            if !info.class.is_empty() {
                // A class that is defined has given the tile its properties.
                if !map.classes.contains_key(&info.class) && !conventions::class_blocks(&info.class)
                {
                    names.insert(info.class.clone());
                }
            } else if are_values && !baked.wall_names.contains(set.name.as_str()) {
                names.insert(format!("{}:{}", set.name, look.id));
            }
        }
    }
    let is_used = |name: &str| {
        let mut flagged = options.wall_tiles.iter().chain(&options.open_tiles);
        baked.wall_names.contains(name) || flagged.any(|it| it.eq_ignore_ascii_case(name))
    };
    let unused = quoted(names.iter().map(String::as_str).filter(|it| !is_used(it)));
    if !unused.is_empty() {
        notes.add(format!(
            "Dropped these classes, properties, terrains or values of tiles, as they make no wall: {unused}. --wall-tiles NAME makes one."
        ));
    }
}
