//! Where a docking's nodes, scatter and enemies fall.

use crate::{
    Cell,
    defs::{self, Band, Cells, Template, Traversal},
    tide::{SplitMix64, mix, scale, weighted},
};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use serde::Serialize;

/// A candidate that was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// The band's index in the config.
    pub band: u32,
    /// The cell, in the land's own coordinates.
    pub cell: Cell,
}

/// One enemy of a docking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EnemySpawn {
    /// Its kind, from `template.json`.
    pub kind: String,
    /// Its spawn point, in the land's own coordinates.
    pub cell: Cell,
}

/// What stands on a land for one docking. It is integers only, and the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LandInstance {
    /// The seed that it was drawn from.
    pub variation_seed: u64,
    /// The nodes, band by band.
    pub nodes: Vec<Pick>,
    /// The cosmetic props, band by band.
    pub scatter: Vec<Pick>,
    /// The template's spawn points.
    pub spawn_points: Vec<Cell>,
    /// The template's traversal profile.
    pub traversal: Traversal,
    /// The enemies, on distinct spawn points.
    pub enemies: Vec<EnemySpawn>,
}

impl LandInstance {
    /// Draws the instance of `variation_seed`.
    pub fn new(bands: &[Band], template: &Template, cells: &Cells, variation_seed: u64) -> Self {
        let (mut nodes, mut scatter) = (Vec::new(), Vec::new());
        for (band, Band { id, .. }) in (0..).zip(bands) {
            let [node_count, scatter_count] = [&template.node_counts, &template.scatter_counts]
                .map(|counts| counts.get(id).map_or(0, |&n| n as usize));
            let mut stream = SplitMix64::new(mix(&[3, variation_seed, u64::from(band)]));
            let drawn = draw(
                cells.candidates_of(id),
                node_count.saturating_add(scatter_count),
                || stream.next_u64(),
            );
            let mut picks = drawn.into_iter().map(|cell| Pick { band, cell });
            nodes.extend(picks.by_ref().take(node_count));
            scatter.extend(picks);
        }
        Self {
            variation_seed,
            nodes,
            scatter,
            spawn_points: cells.spawn_points.clone(),
            traversal: template.traversal.clone(),
            enemies: compose_enemies(template, cells, variation_seed),
        }
    }

    /// A hash of the whole instance, for machines to compare.
    pub fn hash(&self) -> u64 {
        defs::hash(self)
    }
}

/// The first `count` cells of a Fisher-Yates shuffle of `cells`.
fn draw(cells: &[Cell], count: usize, mut next: impl FnMut() -> u64) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    let (len, count) = (cells.len(), count.min(cells.len()));
    for i in 0..count {
        cells.swap(i, i + scale(next(), (len - i) as u64) as usize);
    }
    cells.truncate(count);
    cells
}

fn compose_enemies(template: &Template, cells: &Cells, variation_seed: u64) -> Vec<EnemySpawn> {
    // The key is spelt out, so that no change to a library's seed expansion can move an enemy.
    let mut key = [0; 32];
    key[..8].copy_from_slice(&variation_seed.to_le_bytes());
    let mut stream = ChaCha8Rng::from_seed(key);
    let points = draw(&cells.spawn_points, template.enemies.count as usize, || {
        stream.next_u64()
    });
    let enemies = points.into_iter().filter_map(|cell| {
        let kind = weighted(stream.next_u64(), &template.enemies.kinds, |kind| {
            kind.weight
        })?;
        Some(EnemySpawn {
            kind: kind.kind.clone(),
            cell,
        })
    });
    enemies.collect()
}
