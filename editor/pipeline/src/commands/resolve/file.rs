//! Which merge a file gets.

use crate::{
    Island, Merged, Side, files,
    formats::merge::{Versions, merge_json, merge_painted_scene},
    terrains,
};
use std::path::Path;

/// The files under `data/` that are merged by their meaning. All but JSON are in Fyrox's format.
pub const EXTENSIONS: [&str; 4] = ["json", "rgs", "tileset", "material"];

/// As [`merge_scene`](crate::merge_scene), for the prefab of `island` of the project in `root`. Where
/// the two sides' strokes meet, it draws the edges of the coast and the terrains again.
///
/// # Errors
/// If one of the three is binary or damaged.
pub fn merge_island(
    root: &Path,
    island: &Island,
    base: &[u8],
    ours: &[u8],
    theirs: &[u8],
    prefer: Option<Side>,
) -> Result<Merged, String> {
    // With no terrains, a tile that both sides changed is simply a conflict.
    let terrains = terrains::read(root, &island.folder()).ok().flatten();
    let seed = terrains::seed_of(&island.to_string());
    let painter = terrains.as_ref().map(|terrains| (terrains, seed));
    merge_painted_scene(Versions { base, ours, theirs }, painter, prefer)
}

/// Merges `file` of the project in `root`, or says why it can only be taken whole.
pub fn merge(
    root: &Path,
    file: &str,
    texts: Versions<&[u8]>,
    prefer: Option<Side>,
) -> Result<Merged, String> {
    if let Some(island) = Island::of_prefab(Path::new(file)) {
        return merge_island(root, &island, texts.base, texts.ours, texts.theirs, prefer);
    }
    match files::extension(file).as_str() {
        "json" => merge_json(texts, prefer),
        other if EXTENSIONS.contains(&other) => merge_painted_scene(texts, None, prefer),
        _ => Err("both sides changed it".to_owned()),
    }
}

/// The island whose `cells.json` is `file`.
pub fn island_of_cells(file: &str) -> Option<Island> {
    Island::owning(file).filter(|island| island.cells() == file)
}
