//! Draws where the nodes, scatter and enemies of one docking stand, from that docking's seed.
//!
//! Every machine draws the layout for itself, so none of it is sent. Saves depend on it too: any
//! change to the order or the number of draws moves the nodes of existing worlds.

use crate::{
    Cell,
    defs::{self, Band, Cells, ObjectIndex, Template, Traversal},
    tide::{LAYOUT_SALT, SplitMix64, VARIETY_SALT, mix, scale, weighted},
};
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};
use serde::Serialize;
use std::collections::BTreeMap;

/// The place of one harvestable node, or of one cosmetic prop, in a [`LandInstance`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pick {
    /// The kind of ground that it stands on, as an index into [`defs::Config::bands`].
    pub band: u32,
    /// The cell that it stands on, in the land's own coordinates.
    pub cell: Cell,
    /// Which of its band's kinds a node is, as an index into [`Band::nodes`]. To learn the kind,
    /// call [`defs::Config::node_of`].
    #[serde(skip_serializing_if = "is_first")]
    pub variety: u32,
}

fn is_first(variety: &u32) -> bool {
    *variety == 0
}

/// The kind and starting place of one enemy in a [`LandInstance`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EnemySpawn {
    /// The enemy's kind, as `template.json` names it. The game decides what a kind means.
    pub kind: String,
    /// The cell where the enemy starts, in the land's own coordinates.
    pub cell: Cell,
}

/// What stands on a land during one visit: its nodes, props and enemies.
///
/// A template's ground is the same at every visit, but what stands on it is drawn from a seed.
/// The draw uses only integers, so every machine gets the same result. In play, read it from
/// [`Land::instance`](crate::Land::instance).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LandInstance {
    /// The seed that the instance was drawn from.
    pub variation_seed: u64,
    /// The things that players can harvest, in the order of the config's bands.
    pub nodes: Vec<Pick>,
    /// The cosmetic props, in the order of the config's bands.
    pub scatter: Vec<Pick>,
    /// Every cell of the land where an enemy may start, whether or not one does.
    pub spawn_points: Vec<Cell>,
    /// How the land is to walk on, copied from its template.
    pub traversal: Traversal,
    /// The enemies. No two share a spawn point.
    pub enemies: Vec<EnemySpawn>,
}

impl LandInstance {
    /// Draws the instance of a land for `variation_seed`. The same arguments give the same result.
    ///
    /// A session does this for each docking. Call it yourself to preview a land, with any seed or
    /// with [`DockingId::variation_seed`](crate::DockingId::variation_seed).
    pub fn new(bands: &[Band], template: &Template, cells: &Cells, variation_seed: u64) -> Self {
        let objects = ObjectIndex::new(&cells.objects);
        let mut nodes = Vec::new();
        let mut scatter = Vec::new();
        for (index, band) in (0_u32..).zip(bands) {
            let node_count = count_for(band, &template.node_counts);
            let scatter_count = count_for(band, &template.scatter_counts);

            // Each band has its own stream, so a change to one band moves nothing in another.
            let mut rng = SplitMix64::new(mix(&[LAYOUT_SALT, variation_seed, u64::from(index)]));
            // Nodes and scatter come from one draw, so that they never share a cell.
            let total = node_count.saturating_add(scatter_count);
            let candidates = cells.candidates_of(&band.id);
            let drawn = draw_cells(candidates, total, &objects, || rng.next_u64());
            let weights = Vec::from_iter((0..).zip(band.nodes().iter().map(|node| node.weight)));

            for (position, cell) in drawn.into_iter().enumerate() {
                let pick = Pick {
                    band: index,
                    cell,
                    variety: 0,
                };
                if position < node_count {
                    let variety = draw_variety(&weights, variation_seed, index, cell);
                    nodes.push(Pick { variety, ..pick });
                } else {
                    scatter.push(pick);
                }
            }
        }
        Self {
            variation_seed,
            nodes,
            scatter,
            spawn_points: objects.without_solid(&cells.spawn_points),
            traversal: template.traversal.clone(),
            enemies: draw_enemies(template, &cells.spawn_points, &objects, variation_seed),
        }
    }

    /// A hash of the whole instance. Compare it to check that two machines drew the same layout.
    pub fn hash(&self) -> u64 {
        defs::hash(self)
    }
}

fn count_for(band: &Band, counts: &BTreeMap<String, u32>) -> usize {
    counts.get(&band.id).map_or(0, |&count| count as usize)
}

/// Which of its band's kinds the node on `cell` is. `weights` has each one's index and weight.
///
/// The roll is the cell's own, so another kind moves no node, and another count changes no kind.
fn draw_variety(weights: &[(u32, u32)], variation_seed: u64, band: u32, cell: Cell) -> u32 {
    let [x, y] = [cell.x, cell.y].map(|axis| u64::from(axis.cast_unsigned()));
    let roll = mix(&[VARIETY_SALT, variation_seed, u64::from(band), x, y]);
    weighted(roll, weights, |(_, weight)| *weight).map_or(0, |(index, _)| *index)
}

/// The first `count` cells of a Fisher-Yates shuffle of `cells`, or all if there are fewer.
///
/// A drawn cell that is under a solid object is replaced by one that was not drawn. That takes no
/// roll, so an object moves only what would have stood on it.
fn draw_cells(
    cells: &[Cell],
    count: usize,
    objects: &ObjectIndex,
    mut roll: impl FnMut() -> u64,
) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    let count = count.min(cells.len());
    for position in 0..count {
        let remaining = (cells.len() - position) as u64;
        let chosen = position + scale(roll(), remaining) as usize;
        cells.swap(position, chosen);
    }
    let (drawn, undrawn) = cells.split_at(count);
    let is_free = |cell: &Cell| objects.solid_at(*cell).next().is_none();
    let mut spares = undrawn.iter().copied().filter(is_free);
    let mut chosen = Vec::with_capacity(count);
    for cell in drawn {
        if is_free(cell) {
            chosen.push(*cell);
        } else if let Some(spare) = spares.next() {
            chosen.push(spare);
        }
    }
    chosen
}

fn draw_enemies(
    template: &Template,
    spawn_points: &[Cell],
    objects: &ObjectIndex,
    variation_seed: u64,
) -> Vec<EnemySpawn> {
    // The key is spelt out, so that no change to a library's seed expansion can move an enemy.
    let mut key = [0; 32];
    key[..8].copy_from_slice(&variation_seed.to_le_bytes());
    let mut rng = ChaCha8Rng::from_seed(key);

    let count = template.enemies.count as usize;
    let spawn_points = draw_cells(spawn_points, count, objects, || rng.next_u64());

    let kinds = &template.enemies.kinds;
    let mut enemies = Vec::new();
    for cell in spawn_points {
        if let Some(drawn) = weighted(rng.next_u64(), kinds, |kind| kind.weight) {
            enemies.push(EnemySpawn {
                kind: drawn.kind.clone(),
                cell,
            });
        }
    }
    enemies
}
