//! Lists an island's objects, and the cells to keep clear for them.

use super::grid::Cells;
use crate::Object;
use crate::biomes::{Biome, solid_object};
use driftlands_rules::Side;

/// The biome's own objects, and then those of its vault.
pub fn objects(biome: &Biome) -> Vec<Object> {
    let mut objects = biome.objects.to_vec();
    if let Some(vault) = &biome.vault {
        objects.extend([
            solid_object("gate", "vault_gate", vault.gate),
            Object {
                lair: Some("lair"),
                ..solid_object("hoard", "chest", vault.gate.toward(Side::North))
            },
            Object {
                id: "lair",
                kind: "lair",
                cell: vault.lair,
                solid: false,
                lair: None,
            },
        ]);
    }
    objects
}

/// Where nothing else may be put: on an object, or in front of the vault's gate.
pub fn reserved_cells(biome: &Biome) -> Cells {
    let mut cells: Cells = objects(biome).iter().map(|object| object.cell).collect();
    if let Some(vault) = &biome.vault {
        cells.insert(vault.gate.toward(Side::South));
    }
    cells
}
