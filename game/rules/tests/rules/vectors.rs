//! The published vectors, which other implementations are held to as well.

use driftlands_rules::{
    Cell, DockingId, LandInstance, Mask, Pick,
    defs::{Band, Cells, Template},
    tide::{SplitMix64, Weighted},
};
use serde::Deserialize;
use serde_json::json;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vectors {
    splitmix64_from_1234567: Vec<String>,
    pool: Vec<(String, u32)>,
    bands: Vec<BandVector>,
    dockings: Vec<DockingVector>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BandVector {
    nodes: u32,
    scatter: u32,
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DockingVector {
    world_seed: String,
    socket: u8,
    cycle: u64,
    epoch: u32,
    template: String,
    variation_seed: String,
    nodes: Vec<Vec<Cell>>,
    scatter: Vec<Vec<Cell>>,
}

fn vectors() -> Vectors {
    serde_json::from_str(include_str!("../fixtures/vectors.json")).unwrap()
}

#[test]
fn splitmix() {
    let mut stream = SplitMix64::new(1_234_567);
    assert_eq!(
        [(); 5].map(|()| stream.next_u64().to_string()),
        *vectors().splitmix64_from_1234567
    );
}

#[test]
fn templates_seeds_and_layouts() {
    let vectors = vectors();
    let pool: Vec<_> = vectors
        .pool
        .into_iter()
        .map(|(template, weight)| Weighted {
            template: template.into(),
            weight,
        })
        .collect();
    let mut bands = Vec::<Band>::new();
    let mut template = Template::new("any");
    let mut cells = Cells::new(Mask::default());
    // The ids sort backwards, so a layout that went by id and not by index would differ.
    for (band, id) in vectors.bands.into_iter().zip(["c", "b", "a"]) {
        bands.push(serde_json::from_value(json!({"id": id, "node": "any", "swings": 1})).unwrap());
        template.node_counts.insert(id.into(), band.nodes);
        template.scatter_counts.insert(id.into(), band.scatter);
        cells.candidates.insert(id.into(), band.cells);
    }
    let drawn = |picks: &[Pick]| {
        picks
            .iter()
            .map(|pick| (pick.band, pick.cell))
            .collect::<Vec<_>>()
    };
    let listed = |bands: Vec<Vec<Cell>>| -> Vec<_> {
        (0..)
            .zip(bands)
            .flat_map(|(band, cells)| cells.into_iter().map(move |cell| (band, cell)))
            .collect()
    };

    assert_eq!(vectors.dockings.len(), 7);
    for vector in vectors.dockings {
        let id = DockingId {
            socket: vector.socket,
            cycle: vector.cycle,
            epoch: vector.epoch,
        };
        let seed = vector.world_seed.parse().unwrap();
        assert_eq!(
            id.draw(seed, &pool).unwrap().to_string(),
            vector.template,
            "{id:?}"
        );
        assert_eq!(
            id.variation_seed(seed).to_string(),
            vector.variation_seed,
            "{id:?}"
        );
        let instance = LandInstance::new(&bands, &template, &cells, id.variation_seed(seed));
        assert_eq!(drawn(&instance.nodes), listed(vector.nodes), "{id:?}");
        assert_eq!(drawn(&instance.scatter), listed(vector.scatter), "{id:?}");
    }
}
