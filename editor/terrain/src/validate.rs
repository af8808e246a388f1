//! Finds the mistakes of a definition, and lists what each of its tiles means.

use crate::{
    FOREIGN_TILE, GROUND, Meaning, Tile,
    definition::{Decals, Definition, Edges, JettyTiles, Stamp},
    grid::FULL,
};
use std::collections::HashMap;

// These bound how far from a brush the tiles can change, and so the time that a stroke takes.
const MAX_RINGS: usize = 4;
const MAX_TERRAINS: usize = 32;
const MAX_FROM_COAST: u8 = 6;
const MAX_BRUSH_WIDTH: u8 = 8;
pub const MAX_STAMP_SIDE: usize = 32;

/// The error says what is wrong, and how to fix it.
pub fn meanings(definition: &Definition) -> Result<HashMap<Tile, Meaning>, String> {
    let mut reader = Reader {
        definition,
        uses: HashMap::new(),
    };
    reader.read_land_and_coast()?;
    if definition.terrains.len() > MAX_TERRAINS {
        return Err(format!("List at most {MAX_TERRAINS} terrains."));
    }
    for index in 0..definition.terrains.len() {
        reader.read_terrain(index)?;
    }
    for stamp in &definition.stamps {
        reader.read_stamp(stamp)?;
    }
    for jetty in &definition.jetties {
        reader.read_jetty(jetty)?;
    }
    let uses = reader.uses.into_iter();
    Ok(uses.map(|(tile, (meaning, _))| (tile, meaning)).collect())
}

/// In its methods, `owner` names the part of the file that is being read.
struct Reader<'a> {
    definition: &'a Definition,
    /// Each tile's meaning, and the owner that gave it.
    uses: HashMap<Tile, (Meaning, String)>,
}

impl Reader<'_> {
    fn read_land_and_coast(&mut self) -> Result<(), String> {
        let Definition {
            columns,
            layers,
            land,
            coast,
            ..
        } = self.definition;
        if *columns == 0 {
            return Err("`columns` is 0. Give the number of tiles in a row of the sheet.".into());
        }
        for (index, layer) in layers.iter().enumerate() {
            if layers[..index].contains(layer) {
                return Err(format!("`layers` has `{layer}` twice. Remove one."));
            }
        }
        self.check_layer(GROUND, "the land")?;
        self.add_tiles(&land.fill, Meaning::Bare, "the land's `fill`")?;
        self.read_decals(land.decals.as_ref(), "the land")?;

        self.check_layer(&coast.layer, "the coast")?;
        let depth_of = |name: &str| layers.iter().position(|layer| layer == name);
        if depth_of(&coast.layer) >= depth_of(GROUND) {
            return Err(format!(
                "The coast is on `{}`. Put it on a layer that comes before `{GROUND}` in `layers`.",
                coast.layer
            ));
        }
        if coast.rings.len() > MAX_RINGS {
            return Err(format!("Give the coast at most {MAX_RINGS} rings."));
        }
        for (ring, tiles) in coast.rings.iter().enumerate() {
            let owner = format!("ring {} of the coast", ring + 1);
            // A cell whose corners all touch land becomes land, so the first ring needs no full tile.
            let meaning = |mask| Meaning::Coast { ring, mask };
            self.read_edges(&tiles.edges, ring > 0, meaning, &owner)?;
            self.read_decals(tiles.decals.as_ref(), &owner)?;
        }
        Ok(())
    }

    fn read_terrain(&mut self, index: usize) -> Result<(), String> {
        let terrain = &self.definition.terrains[index];
        let earlier = &self.definition.terrains[..index];
        let name = &terrain.name;
        let owner = format!("the terrain `{name}`");
        if earlier.iter().any(|other| other.name == *name) {
            return Err(format!("Two terrains are called `{name}`. Rename one."));
        }
        if terrain.layer != GROUND {
            self.check_upper_layer(&terrain.layer, &owner)?;
        }
        if let Some(parent) = &terrain.on
            && !earlier
                .iter()
                .any(|other| other.name == *parent && other.layer == terrain.layer)
        {
            return Err(format!(
                "`{name}` is on `{parent}`. List a terrain of that name before it, on the same layer."
            ));
        }
        if !(1..=MAX_BRUSH_WIDTH).contains(&terrain.width) {
            return Err(format!(
                "Give {owner} a `width` from 1 to {MAX_BRUSH_WIDTH}."
            ));
        }
        if terrain
            .grows
            .is_some_and(|growth| growth.from_coast > MAX_FROM_COAST || growth.percent > 100)
        {
            return Err(format!(
                "Give {owner} a `fromCoast` of at most {MAX_FROM_COAST}, and a `percent` of at most 100."
            ));
        }
        let meaning = |mask| Meaning::Terrain { index, mask };
        self.read_edges(&terrain.edges, terrain.fill.is_empty(), meaning, &owner)?;
        if !terrain.fill.is_empty() {
            self.add_tiles(&terrain.fill, meaning(FULL), &owner)?;
        }
        self.read_decals(terrain.decals.as_ref(), &owner)
    }

    fn read_edges(
        &mut self,
        variants: &[Edges],
        needs_full_tile: bool,
        meaning: impl Fn(u8) -> Meaning,
        owner: &str,
    ) -> Result<(), String> {
        if variants.is_empty() {
            return Err(format!("Give {owner} a list of 16 tiles in `edges`."));
        }
        for edges in variants {
            for mask in 1..=FULL {
                let place = format!("mask {mask} of {owner}");
                match edges[usize::from(mask)] {
                    Some(tile) => self.add_tiles(&[tile], meaning(mask), &place)?,
                    None if mask == FULL && !needs_full_tile => {}
                    None => return Err(format!("There is no tile for {place}. Give it one.")),
                }
            }
        }
        Ok(())
    }

    fn read_decals(&mut self, decals: Option<&Decals>, owner: &str) -> Result<(), String> {
        let Some(decals) = decals else {
            return Ok(());
        };
        let owner = format!("the decals of {owner}");
        self.check_upper_layer(&decals.layer, &owner)?;
        if decals.groups.is_empty() || decals.percent > 100 {
            return Err(format!(
                "Give {owner} a group of tiles, and a `percent` of at most 100."
            ));
        }
        for group in &decals.groups {
            self.add_tiles(group, Meaning::Decal, &owner)?;
        }
        Ok(())
    }

    fn read_stamp(&mut self, stamp: &Stamp) -> Result<(), String> {
        let owner = format!("the stamp `{}`", stamp.name);
        if stamp.parts.is_empty() {
            return Err(format!("Give {owner} at least one part."));
        }
        for part in &stamp.parts {
            self.check_upper_layer(&part.layer, &owner)?;
            let is_too_wide = part.rows.iter().any(|row| row.len() > MAX_STAMP_SIDE);
            if is_too_wide || part.rows.len() > MAX_STAMP_SIDE {
                return Err(format!(
                    "Make {owner} at most {MAX_STAMP_SIDE} tiles a side."
                ));
            }
            let tiles: Vec<Tile> = part.tiles().iter().map(|&(_, tile)| tile).collect();
            self.add_tiles(&tiles, Meaning::Stamp, &owner)?;
            if let Some(stray) = part.solid.iter().find(|tile| !tiles.contains(tile)) {
                return Err(format!(
                    "Tile {stray} is `solid` in {owner}, but is not in that part's `rows`. Correct it."
                ));
            }
        }
        Ok(())
    }

    fn read_jetty(&mut self, jetty: &JettyTiles) -> Result<(), String> {
        let owner = format!("the {} jetty", jetty.side);
        self.add_tiles(jetty.rows.as_flattened(), Meaning::Deck, &owner)?;
        if let Some(landing) = &jetty.landing {
            self.add_tiles(landing, Meaning::Deck, &owner)?;
        }
        if let Some(rails) = &jetty.rails {
            let owner = format!("the rails of {owner}");
            self.check_upper_layer(&rails.layer, &owner)?;
            self.add_tiles(rails.rows.as_flattened(), Meaning::Rail, &owner)?;
        }
        Ok(())
    }

    fn add_tiles(&mut self, tiles: &[Tile], meaning: Meaning, owner: &str) -> Result<(), String> {
        if tiles.is_empty() {
            return Err(format!("Give {owner} at least one tile."));
        }
        for &tile in tiles {
            if tile == FOREIGN_TILE {
                return Err(format!(
                    "Tile {tile}, in {owner}, is in no sheet. Correct it."
                ));
            }
            let first_use = self.uses.entry(tile);
            let (first_meaning, first_owner) = first_use.or_insert((meaning, owner.to_owned()));
            if *first_meaning != meaning {
                return Err(format!(
                    "Tile {tile} is in both {first_owner} and {owner}. Brushes read a land from its tiles, so copy it in the sheet for one of them."
                ));
            }
        }
        Ok(())
    }

    fn check_layer(&self, layer: &str, owner: &str) -> Result<(), String> {
        if self.definition.layers.iter().any(|name| name == layer) {
            return Ok(());
        }
        Err(format!(
            "`layers` lacks `{layer}`, the layer of {owner}. Add it there."
        ))
    }

    /// For what is drawn over the land and the coast, and so cannot share a layer with either.
    fn check_upper_layer(&self, layer: &str, owner: &str) -> Result<(), String> {
        if layer == GROUND || layer == self.definition.coast.layer {
            return Err(format!(
                "`{layer}` has the land or the coast. Give {owner} another layer."
            ));
        }
        self.check_layer(layer, owner)
    }
}
