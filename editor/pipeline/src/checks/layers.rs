//! `prefab.*`: the rules of a prefab's nodes that do not stop its export.

use crate::Island;
use driftlands::{
    rules::Finding,
    tooling::{LAND_TAG, Layer, is_marker},
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{graph::Graph, node::Node},
};

pub fn tag_finding(island: &Island, graph: &Graph, root: Handle<Node>) -> Option<Finding> {
    let message = format!(
        "The root's tag is `{}`. Select the root, and set its Tag to `{LAND_TAG}`.",
        graph[root].tag()
    );
    (*island != Island::Home && graph[root].tag() != LAND_TAG)
        .then(|| Finding::error("prefab.tag", message))
}

/// Each layer whose tile data is that of an earlier one, with that one.
pub fn sharing(layers: &[Layer]) -> impl Iterator<Item = (&Layer, &Layer)> {
    layers.iter().enumerate().filter_map(|(index, layer)| {
        Some((
            layer,
            layers[..index]
                .iter()
                .find(|earlier| earlier.data_id.is_some() && earlier.data_id == layer.data_id)?,
        ))
    })
}

pub fn findings(layers: &[Layer]) -> Vec<Finding> {
    let misplaced = layers.iter().filter(|layer| !layer.aligned).map(|layer| {
        let message = format!(
            "The layer `{}` is moved, turned or scaled, so it is not drawn where it is played. On it and its parents, set X, Y and the rotation to 0 and every scale to 1.",
            layer.name
        );
        Finding::error("prefab.transform", message)
    });
    let shared = sharing(layers).map(|(layer, earlier)| {
        let message = format!(
            "The layer `{}` shares its tile data with `{}`, so painting one paints both. Press Unshare layers in the editor's Lands panel.",
            layer.name, earlier.name
        );
        Finding::error("prefab.shared", message)
    });
    misplaced
        .chain(shared)
        .chain(
            layers
                .iter()
                .filter(|layer| !is_marker(&layer.name))
                .filter_map(unknown_tiles),
        )
        .collect()
}

fn unknown_tiles(layer: &Layer) -> Option<Finding> {
    let state = layer.tile_set.as_ref().map(|set| set.state());
    let set = state.as_ref().and_then(|state| state.data_ref());
    let mut known = FxHashMap::default();
    let mut is_known = |tile| {
        *known
            .entry(tile)
            .or_insert_with(|| set.is_some_and(|set| set.is_valid_tile(tile)))
    };
    let cells: Vec<_> = layer
        .tiles()
        .filter(|&(_, tile)| !is_known(tile))
        .map(|(cell, _)| cell)
        .collect();
    let first = *cells.iter().min_by_key(|cell| (cell.y, cell.x))?;
    let message = match set {
        Some(_) => format!(
            "The layer `{}` has tiles that its tile set lacks: {}, the first at {first}. Repaint or erase them.",
            layer.name,
            cells.len()
        ),
        None => format!(
            "The layer `{}` has tiles but no tile set. Assign it the land's.",
            layer.name
        ),
    };
    Some(Finding::error("prefab.tile", message).cell(first))
}
