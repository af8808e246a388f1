//! Paints a land with another island's art.

use super::{
    ATLAS_FILE, Art, TILE_SET_FILE, Writes, file_of,
    follow::ArtStatus,
    id_of,
    layers::Layers,
    read,
    record::{self, Record},
    unusable,
};
use crate::{
    Error, ImportSource, Island, formats::visitor_tree::VisitorTree, scaffold::Ids, terrains,
};
use driftlands_terrain::{FILE_NAME, biome};
use fyrox::core::uuid::Uuid;
use std::path::Path;

/// What another biome does to a land.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BiomeChange {
    /// The name of each terrain and stamp that the land uses, and that of its match.
    pub matches: Vec<(String, String)>,
    /// A sentence for each thing that has no match, which says what becomes of it.
    pub unmatched: Vec<String>,
}

/// The files that give `land` the art of `biome`. Its own files keep their ids.
pub fn plan(root: &Path, land: &Island, biome: &Island) -> Result<(BiomeChange, Writes), Error> {
    refuse_unfit(root, land, biome)?;
    let old = Art::required(root, land)?;
    let new = Art::required(root, biome)?;
    let mut layers = Layers::read(root, land)?;
    let seed = terrains::seed_of(&land.to_string());
    let repainted = biome::repaint(
        &layers.tiles(&old.terrains),
        &old.terrains,
        &new.terrains,
        seed,
    );
    layers.clear(&old.terrains, &new.terrains);
    let tiles = repainted.tiles.all();
    layers.paint(
        &new.terrains,
        tiles.map(|(layer, cell, tile)| (layer, cell, Some(tile))),
    )?;

    let link = Record::read(root, biome)?.and_then(|record| record.sheet);
    let mut writes = vec![
        (
            file_of(land, TILE_SET_FILE),
            tile_set_for(root, land, biome)?,
        ),
        (
            file_of(land, record::FILE),
            Record::new(&new, link).to_bytes(),
        ),
    ];
    for name in [ATLAS_FILE, FILE_NAME] {
        writes.push((file_of(land, name), read(root, &file_of(biome, name))?));
    }
    writes.push((layers.file.clone(), layers.to_bytes()?));
    let change = BiomeChange {
        matches: repainted.matches.into_iter().collect(),
        unmatched: repainted.losses,
    };
    Ok((change, writes))
}

fn refuse_unfit(root: &Path, land: &Island, biome: &Island) -> Result<(), Error> {
    let refuse = |text: String| Err(Error::Refused(text));
    if *land == Island::Home {
        return refuse("Only a land can be given another biome, and home is none.".into());
    }
    if land == biome {
        return refuse(format!(
            "{land} has its own art already. Name another land."
        ));
    }
    if ImportSource::of(root, land).is_some() {
        return refuse(format!(
            "{land} is imported, so its map decides its art. Change it there, or duplicate the land."
        ));
    }
    for island in [land, biome] {
        if ArtStatus::of(root, island)?.is_some_and(|status| status.is_stale) {
            return refuse(format!(
                "The tile set of {island} has not followed its art. Run `lands follow {island}` first."
            ));
        }
    }
    Ok(())
}

/// The tile set of `biome`, with its edits by hand, as one of `land`.
fn tile_set_for(root: &Path, land: &Island, biome: &Island) -> Result<Vec<u8>, Error> {
    let file = file_of(biome, TILE_SET_FILE);
    let tree = VisitorTree::from_saved_text(&read(root, &file)?);
    let tree = tree.ok_or_else(|| unusable(&file)("it is not in Fyrox's text format"))?;
    let atlas = |island| id_of(root, &file_of(island, ATLAS_FILE)).map(|id| id.to_string());
    let mut text = tree.to_saved_text().replace(&atlas(biome)?, &atlas(land)?);
    let ids = Ids(Uuid::new_v4());
    for embedded in tree.resources().embedded {
        let old = embedded.to_string();
        text = text.replace(&old, &ids.of(&old).to_string());
    }
    Ok(text.into_bytes())
}
