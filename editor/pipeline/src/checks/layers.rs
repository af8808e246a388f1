//! The rules for a prefab's nodes that do not stop its export: the root's tag, and each layer's
//! transform, tile data and tiles.

use crate::Island;
use driftlands::prefab::Layer;
use driftlands::rules::Finding;
use driftlands_project::layers::{LAND_TAG, is_marker};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{graph::Graph, node::Node},
};

/// The finding for a land whose root does not have the land tag.
pub fn tag_finding(island: &Island, graph: &Graph, root: Handle<Node>) -> Option<Finding> {
    let tag = graph[root].tag();
    if *island == Island::Home || tag == LAND_TAG {
        return None;
    }
    let message =
        format!("The root's tag is `{tag}`. Select the root, and set its Tag to `{LAND_TAG}`.");
    Some(Finding::error("prefab.tag", message))
}

/// The findings for layers that are out of place, share tile data or have unknown tiles.
pub fn findings(layers: &[Layer]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for layer in layers {
        if !layer.aligned {
            let message = format!(
                "The layer `{}` is moved, turned or scaled, so it is not drawn where it is played. On it and its parents, set X, Y and the rotation to 0 and every scale to 1.",
                layer.name
            );
            findings.push(Finding::error("prefab.transform", message).layer(&layer.name));
        }
    }
    for SharedTileData { layer, earlier } in shared_tile_data(layers) {
        let message = format!(
            "The layer `{}` shares its tile data with `{}`, so painting one paints both. Press Unshare layers in the editor's Lands panel.",
            layer.name, earlier.name
        );
        findings.push(Finding::error("prefab.shared", message).layer(&layer.name));
    }
    for layer in layers {
        if !is_marker(&layer.name)
            && let Some(finding) = unknown_tiles(layer)
        {
            findings.push(finding);
        }
    }
    findings
}

/// A layer whose tile data is the same resource as an earlier layer's.
pub struct SharedTileData<'a> {
    pub layer: &'a Layer,
    pub earlier: &'a Layer,
}

pub fn shared_tile_data(layers: &[Layer]) -> Vec<SharedTileData<'_>> {
    let mut shared = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        if layer.data_id.is_none() {
            continue;
        }
        let has_same_data = |earlier: &&Layer| earlier.data_id == layer.data_id;
        if let Some(earlier) = layers[..index].iter().find(has_same_data) {
            shared.push(SharedTileData { layer, earlier });
        }
    }
    shared
}

/// The finding for a layer with tiles that are not in its tile set.
fn unknown_tiles(layer: &Layer) -> Option<Finding> {
    let state = layer.tile_set.as_ref().map(|tile_set| tile_set.state());
    let tile_set = state.as_ref().and_then(|state| state.data_ref());
    // A layer has many cells but few different tiles, so each tile is looked up once.
    let mut validity = FxHashMap::default();
    let mut unknown = Vec::new();
    for (cell, tile) in layer.tiles() {
        let is_valid = *validity
            .entry(tile)
            .or_insert_with(|| tile_set.is_some_and(|set| set.is_valid_tile(tile)));
        if !is_valid {
            unknown.push(cell);
        }
    }

    let first = *unknown.iter().min_by_key(|cell| (cell.y, cell.x))?;
    let name = &layer.name;
    let message = if tile_set.is_some() {
        format!(
            "The layer `{name}` has tiles that its tile set lacks: {}, the first at {first}. Repaint or erase them.",
            unknown.len()
        )
    } else {
        format!("The layer `{name}` has tiles but no tile set. Assign it the land's.")
    };
    Some(
        Finding::error("prefab.tile", message)
            .cell(first)
            .layer(name),
    )
}
