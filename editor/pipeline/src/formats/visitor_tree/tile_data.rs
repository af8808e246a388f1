//! Takes the tiles out of a prefab's layers, for a pack to keep in a file of their own.

use super::VisitorTree;
use base64::prelude::{BASE64_STANDARD, Engine};
use driftlands::loader::tile_chunks::{self, CHUNK_BYTES};
use fyrox::core::uuid::Uuid;

/// A chunk's south-west cell, and its tiles.
type Chunk = ([i32; 2], [u8; CHUNK_BYTES]);

impl VisitorTree {
    /// Empties the embedded tile data that has one of `ids`, and gives its tiles as an encoded list.
    pub fn take_tiles(&mut self, ids: &[Uuid]) -> Vec<u8> {
        let mut list = Vec::new();
        let mut to_search = vec![self];
        while let Some(node) = to_search.pop() {
            let Some(id) = node.resource_id().filter(|id| ids.contains(id)) else {
                to_search.extend(&mut node.children);
                continue;
            };
            if let Some(data) = node.find(&["Embedded", "ArcData", "Data"])
                && let Some(mut chunks) = data.chunks()
            {
                chunks.sort_unstable_by_key(|([x, y], _)| (*y, *x));
                for (corner, tiles) in &chunks {
                    tile_chunks::write(&mut list, id, *corner, tiles);
                }
                data.children.clear();
                data.renumber_items("Count");
            }
        }
        list
    }

    /// The chunks of one layer's tile data, unless one of them is not as Fyrox writes it.
    fn chunks(&self) -> Option<Vec<Chunk>> {
        self.children.iter().map(Self::chunk).collect()
    }

    fn chunk(&self) -> Option<Chunk> {
        let (key, tiles) = self
            .field_value("[Key<vec2i32:")?
            .split_once(">Value<data:")?;
        let (x, y) = key.split_once("; ")?;
        let tiles = BASE64_STANDARD.decode(tiles).ok()?;
        Some(([x.parse().ok()?, y.parse().ok()?], tiles.try_into().ok()?))
    }
}
