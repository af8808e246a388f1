//! Release means unloaded.

use driftlands::rules::defs::paths;
use driftlands_pipeline::scaffold;
use driftlands_tests::{Fixture, Rig, atlas};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{futures::executor::block_on, uuid::Uuid},
    resource::texture::Texture,
};
use std::sync::Arc;

fn loaded(rig: &Rig, file: &str) -> UntypedResource {
    let resource = rig.stage.engine.resource_manager.request_untyped(file);
    assert!(resource.is_ok(), "{file} is not loaded");
    resource
}

#[test]
fn the_land_is_gone_within_a_second_and_the_games_cache_stays() {
    let fixture = Fixture::meadow();
    scaffold::write_texture(
        &fixture.path("data/ui/icon.png"),
        Uuid::from_u128(7),
        &atlas("icon", 16, 16),
        false,
    )
    .unwrap();
    let mut rig = Rig::solo(&fixture);
    // Only the manager holds it, as it does anything that a game has used in the last minute.
    let cached = Arc::downgrade(
        &block_on(
            rig.stage
                .engine
                .resource_manager
                .request::<Texture>("data/ui/icon.png"),
        )
        .unwrap()
        .into_untyped()
        .0,
    );
    rig.run_until(17_980);
    let weak = ["land.rgs", "tiles.tileset", "atlas.png"]
        .map(|file| Arc::downgrade(&loaded(&rig, &format!("data/lands/meadow/{file}")).0));
    assert!(rig.lands.resident_bytes() >= 2 * 64 * 32 * 4);
    rig.run_until(18_500);
    assert_eq!(weak.map(|weak| weak.strong_count()), [0; 3]);
    assert_eq!((rig.lands.resident_bytes(), cached.strong_count()), (0, 1));
    assert!(rig.lands.ledger().is_zero());
}

#[test]
fn a_resource_that_someone_else_holds_is_reported_by_name() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(7_000);
    let held = loaded(&rig, "data/lands/meadow/atlas.png");
    rig.run_until(20_000);
    rig.wait_for(|rig| !rig.lands.leaks().is_empty());
    assert_eq!(
        rig.lands.leaks(),
        ["`meadow` was released, but something still holds data/lands/meadow/atlas.png."]
    );
    assert_eq!(rig.lands.ledger().resident_resources, 1);
    assert!(held.is_ok());
    drop(held);
    rig.run_until(20_500);
    assert!(rig.lands.ledger().is_zero());
}

#[test]
fn a_land_that_comes_back_is_read_again() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(47_000);
    assert_eq!(
        rig.stage
            .disk
            .reads()
            .iter()
            .filter(|file| file.ends_with(paths::prefab("meadow")))
            .count(),
        3
    );
    rig.leave_clean();
}
