//! The budget's estimate against the heap. It is a binary of its own, so that no other test allocates meanwhile.

use driftlands::rules::{Cell, defs::Seconds, tide::mix};
use driftlands_tests::{Fixture, Heap, Rig, atlas, rectangle};

#[global_allocator]
static HEAP: Heap = Heap;

/// A square of `side` cells with a rock in one cell of twenty.
fn rocky(side: i32, atlas_side: u32, compressed: bool) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.paint("meadow", |land| {
        land.atlas = atlas("rocky", atlas_side, atlas_side);
        land.compressed = compressed;
        land.layer("Docks").tiles.retain(|(cell, _)| cell.x == -3);
        let is_rock =
            |cell: &Cell| cell.x > 5 && mix(&[cell.x as u64, cell.y as u64]).is_multiple_of(20);
        let ground = rectangle([4, -side / 2], [side, side / 2]);
        land.paint("Ground", 0, ground.clone());
        land.paint("Ground", 1, ground.filter(is_rock));
    });
    fixture.export();
    fixture
}

#[test]
fn the_resident_estimate_is_within_a_tenth_of_what_a_load_holds() {
    let sample = Fixture::sample();
    sample.edit_config(|config| {
        config.sockets.truncate(1);
        config.sockets[0].offset_seconds = Seconds(6.0);
        config.tide.preload_lead_seconds = Seconds(5.0);
        config.pool.retain(|entry| *entry.template == *"meadow");
    });
    let cases = [
        ("the sample", sample),
        ("mostly colliders", rocky(256, 64, false)),
        ("mostly atlas", rocky(64, 1024, false)),
        ("BC3", rocky(128, 512, true)),
    ];
    let errors = cases.map(|(name, fixture)| {
        let budget = fixture.pipeline().budget().unwrap();
        let land = budget
            .templates
            .iter()
            .find(|land| *land.template == *"meadow")
            .unwrap();
        // With no window there is no GPU copy, which is as large as the atlas's own.
        let gpu_bytes = land
            .assets
            .iter()
            .find(|asset| asset.file.ends_with(".png"))
            .unwrap()
            .resident_bytes
            / 2;
        let mut rig = Rig::solo_in(fixture.ship());
        rig.run_until(900);
        let before = Heap::settled_bytes();
        rig.run_until(6_100);
        let held = (Heap::settled_bytes() - before) as u64 + gpu_bytes;
        println!(
            "{name}: estimated {} bytes, held {held}; {:?}",
            land.resident_bytes,
            land.assets
                .iter()
                .map(|asset| asset.resident_bytes)
                .collect::<Vec<_>>()
        );
        assert!(
            rig.lands.resident_bytes().abs_diff(land.resident_bytes) < land.resident_bytes / 100
        );
        rig.leave_clean();
        land.resident_bytes.abs_diff(held) as f64 / held as f64
    });
    assert!(errors.iter().all(|&error| error < 0.1), "{errors:?}");
}
