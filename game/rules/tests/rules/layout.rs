//! Where nodes and scatter fall.

use crate::util::*;
use driftlands_rules::{Definitions, DockingId, LandInstance, Pick, harness::sample_definitions};
use std::collections::HashSet;

fn instance(definitions: &Definitions, id: DockingId) -> LandInstance {
    let land = definitions.land("dunes").unwrap();
    LandInstance::new(
        &definitions.config().bands,
        &land.template,
        &land.cells,
        id.variation_seed(1),
    )
}

/// The pin holds it across processes and releases. A new value means that saved diffs name other nodes.
#[test]
fn a_thousand_runs_are_identical() {
    let definitions = sample_definitions(|_| {});
    let first = instance(&definitions, FIRST);
    assert_eq!(format!("{:016x}", first.hash()), "aee6ad323abf944b");
    for _ in 0..1_000 {
        let again = instance(&definitions, FIRST);
        assert_eq!((again.hash(), &again), (first.hash(), &first));
    }
}

#[test]
fn another_cycle_moves_the_nodes_and_keeps_their_counts() {
    let definitions = sample_definitions(|_| {});
    let cells = &definitions.land("dunes").unwrap().cells;
    let bands = |picks: &[Pick]| picks.iter().map(|pick| pick.band).collect::<Vec<_>>();
    let mut layouts = HashSet::new();
    for cycle in 0..50 {
        let drawn = instance(&definitions, DockingId { cycle, ..FIRST });
        assert_eq!(
            (bands(&drawn.nodes), bands(&drawn.scatter)),
            (vec![0, 0, 0, 0, 1, 1], vec![0; 5])
        );
        assert!(layouts.insert(drawn.nodes.iter().map(|pick| pick.cell).collect::<Vec<_>>()));

        let mut taken = HashSet::new();
        for pick in drawn.nodes.iter().chain(&drawn.scatter) {
            assert!(
                cells
                    .candidates_of(&definitions.config().bands[pick.band as usize].id)
                    .contains(&pick.cell)
            );
            assert!(taken.insert(pick.cell), "{} is used twice", pick.cell);
        }
        assert_eq!(drawn.spawn_points, cells.spawn_points);
    }
}

#[test]
fn the_stored_order_of_candidates_decides() {
    let definitions = sample_definitions(|_| {});
    let mut sources = definitions.to_sources();
    cells_of(&mut sources, "dunes")
        .candidates
        .get_mut("shore")
        .unwrap()
        .reverse();
    let before = instance(&definitions, FIRST);
    let after = instance(&sources.validate().unwrap(), FIRST);
    assert_ne!(before.nodes[..4], after.nodes[..4]);
    assert_eq!(before.nodes[4..], after.nodes[4..], "another band moved");
}

#[test]
fn more_scatter_moves_no_node() {
    let definitions = sample_definitions(|_| {});
    let mut sources = definitions.to_sources();
    template_of(&mut sources, "dunes")
        .scatter_counts
        .insert("shore".into(), u32::MAX);
    let crowded = instance(&sources.validate().unwrap(), FIRST);
    assert_eq!(crowded.nodes, instance(&definitions, FIRST).nodes);
    assert_eq!(crowded.scatter.len(), 32 - 4);
}
