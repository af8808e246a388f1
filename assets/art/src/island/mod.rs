//! Builds an island from its biome: `plan` finds its shape, `map` paints that with tiles, and
//! `spots` chooses where things may appear on it. `objects` lists what the game adds as sprites.

mod grid;
mod map;
mod objects;
mod plan;
mod spots;

use crate::Island;
use crate::biomes::Biome;
use crate::tiles::TileSet;
use map::Map;
use plan::Plan;
use spots::Spots;

pub fn build(biome: &Biome) -> Island {
    let set = TileSet::new(biome.theme, biome.decal_percent);
    let plan = Plan::new(biome, &set.terrains);
    let map = Map::new(biome, &plan, &set);
    let spots = if biome.drifts {
        Spots::choose(&plan, &map)
    } else {
        Spots::default()
    };
    Island {
        layers: map.into_layers(),
        candidates: spots.candidates,
        spawns: spots.spawns,
        docks: spots.docks,
        objects: objects::objects(biome),
        ..unpainted(biome.id, set)
    }
}

/// An island that has its tiles, and nothing painted with them.
pub fn unpainted(id: &'static str, set: TileSet) -> Island {
    Island {
        id,
        solid: set.terrains.solid_tiles(),
        atlas: set.atlas.into_image(),
        standing: set.standing,
        terrains: set.terrains,
        layers: Vec::new(),
        candidates: Vec::new(),
        spawns: Vec::new(),
        docks: Vec::new(),
        objects: Vec::new(),
    }
}
