//! Playing from packs.

use crate::{
    WHOLE,
    executor::{is_zero, story},
};
use driftlands::{
    Project,
    rules::{Cell, Point},
};
use driftlands_tests::{Fixture, Rig, run};
use fyrox::{
    resource::texture::{Texture, TextureMinificationFilter},
    scene::tilemap::tileset::TileSet,
};
use std::{collections::HashMap, fs, path::Path};

const PACK: &str = "packs/Land_meadow.pack";

#[test]
fn loose_and_packed_play_give_the_same_events_layouts_and_collision() {
    let fixture = Fixture::new(|_| {});
    fixture.paint("meadow", |land| land.paint("Ground", 1, [Cell::new(0, 0)]));
    fixture.export();
    let play =
        |project| {
            let mut rig = Rig::solo_in(project);
            let mut hits = Vec::new();
            while rig.now_ms < 45_000 {
                rig.run_for(2_500);
                for from in [(17.5, 1.2), (1.2, 17.5), (-16.5, 1.2), (1.2, -16.5)]
                    .map(|(x, y)| Point::new(x, y))
                {
                    hits.extend((0..16).map(|turn| turn as f32 * 0.39).map(|angle| {
                        rig.ray(from, from + Point::new(angle.cos(), angle.sin()) * 9.0)
                    }));
                }
            }
            rig.leave_clean();
            let mut events: Vec<_> = rig
                .events
                .iter()
                .map(|event| (event.event.clone(), event.instance.clone()))
                .collect();
            events.sort_by_key(|(event, _)| event.docking);
            (events, hits, rig.stage.disk.reads())
        };
    let loose = play(Project::open(fixture.root()).unwrap());
    let packed = play(fixture.ship());
    assert_eq!(loose.0, packed.0);
    assert!(loose.1 == packed.1 && loose.1.iter().flatten().count() > 400);
    assert!(
        packed
            .2
            .iter()
            .all(|file| !file.starts_with(fixture.path("data/lands")))
    );
}

#[test]
fn the_real_game_plays_from_read_only_packs_and_writes_nothing() {
    let fixture = Fixture::meadow().without_spare_lands();
    let elsewhere = Fixture::empty();
    fixture.ship();
    let before = fixture.files("");
    let lock = |locked| {
        for folder in ["packs", "data", "data/lands/meadow"].map(|folder| fixture.path(folder)) {
            let mut permissions = fs::metadata(&folder).unwrap().permissions();
            permissions.set_readonly(locked);
            fs::set_permissions(folder, permissions).unwrap();
        }
    };
    lock(true);
    let mut game = driftlands_tests::command("executor", fixture.root());
    let status = game
        .args("--headless --packs packs --speed 10 --cycles 1 --report".split(' '))
        .arg(elsewhere.path("report.json"))
        .output()
        .unwrap()
        .status;
    lock(false);
    let report = elsewhere.json("report.json");
    assert!(
        status.success() && is_zero(&report["ledger"]) && story(&report, 0, 0) == WHOLE,
        "{report}"
    );
    assert!(fixture.files("") == before);
}

#[test]
fn a_missing_truncated_or_foreign_pack_stops_boot_though_loose_files_are_there() {
    let fixture = Fixture::meadow();
    run(fixture.root(), "lands pack --out packs").ends_with(0);
    let whole = fixture.read(PACK);
    let foreign = fixture.read("packs/Land_dunes.pack");
    for (bytes, words) in [
        (None, "cannot be read"),
        (Some(&whole[..whole.len() - 1]), "cut short"),
        (Some(&foreign[..]), "the pack of `dunes`"),
    ] {
        bytes.map_or_else(|| fixture.remove(PACK), |bytes| fixture.write(PACK, bytes));
        let said = run(fixture.root(), "executor --headless --packs packs")
            .ends_with(1)
            .stderr;
        assert!(
            said.contains("ldu.catalog")
                && said.contains("Land_meadow.pack")
                && said.contains(words),
            "{said}"
        );
    }
}

#[test]
fn a_changed_byte_of_data_ends_the_session_by_name() {
    assert_refused_with_a_changed_byte(|pack| pack.len() - 1);
}

#[test]
fn a_changed_byte_of_the_atlas_ends_the_session_by_name() {
    assert_refused_with_a_changed_byte(|pack| {
        let header = pack.windows(4).position(|bytes| bytes == b"DDS ");
        header.unwrap() + 128
    });
}

fn assert_refused_with_a_changed_byte(place_in: fn(&[u8]) -> usize) {
    let fixture = Fixture::meadow().without_spare_lands();
    let project = fixture.ship();
    let mut pack = fixture.read(PACK);
    let place = place_in(&pack);
    pack[place] ^= 1;
    fixture.write(PACK, pack);
    let mut rig = Rig::solo_in(project);
    rig.run_until(2_000);
    let finding = rig.lands.failure().unwrap();
    assert!(
        finding.template.as_deref() == Some("meadow")
            && finding.message.contains("Land_meadow.pack is damaged"),
        "{finding}"
    );
    rig.leave_clean();
}

#[test]
fn a_project_and_a_pack_of_version_1_play() {
    let fixture = Path::new("fixtures/v1");
    let mut rig = Rig::solo_in(Project::open_packed(fixture, fixture.join("packs")).unwrap());
    rig.run_until(19_000);
    assert_eq!(rig.story(0, 0), WHOLE);
}

#[test]
fn packs_of_versions_2_and_3_play() {
    for packs in ["fixtures/v2/packs", "fixtures/v3/packs"] {
        let mut rig = Rig::solo_in(Project::open_packed("released/v1/project", packs).unwrap());
        rig.run_until(10_000);
        assert!(rig.machine().is_gate_open(0));
        rig.leave_clean();
    }
}

#[test]
fn a_pack_leaves_a_sheet_that_the_game_has_loaded_as_it_is() {
    let fixture = Fixture::meadow().without_spare_lands();
    for ending in ["png", "png.meta", "png.options"] {
        let from = fixture.path(&format!("data/lands/meadow/atlas.{ending}"));
        fs::rename(from, fixture.path(&format!("data/sheet.{ending}"))).unwrap();
    }
    run(fixture.root(), "lands pack --out packs").ends_with(0);
    let project = Project::open_packed(fixture.root(), fixture.path("packs")).unwrap();
    let mut rig = Rig::solo_in(project);
    let resources = rig.stage.engine.resource_manager.clone();
    let sheet = resources.request::<Texture>("data/sheet.png");
    rig.wait_for(|_| sheet.is_ok());
    sheet.data_ref().set_anisotropy_level(2.0);

    rig.run_until(12_000);
    assert!(rig.machine().is_gate_open(0));
    assert_eq!(sheet.data_ref().anisotropy_level(), 2.0);
}

#[test]
fn a_packed_land_has_every_tile_and_pixel_of_the_loose_one() {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.paint("meadow", |land| {
        land.atlas = driftlands_tests::atlas("many", 256, 384);
    });
    let tiles = |project| {
        let mut rig = Rig::solo_in(project);
        rig.run_until(2_000);
        let set = rig
            .stage
            .engine
            .resource_manager
            .request::<TileSet>("data/lands/meadow/tiles.tileset");
        let atlas = rig
            .stage
            .engine
            .resource_manager
            .request::<Texture>("data/lands/meadow/atlas.png");
        assert!(atlas.data_ref().data() == driftlands_tests::atlas("many", 256, 384).as_raw());
        assert_eq!(
            atlas.data_ref().minification_filter(),
            TextureMinificationFilter::Nearest
        );
        let set = set.data_ref();
        set.all_tiles()
            .map(|tile| (tile, set.get_tile_data(tile.into()).cloned()))
            .collect::<HashMap<_, _>>()
    };
    let loose = tiles(Project::open(fixture.root()).unwrap());
    assert!(loose.len() == 96 && loose == tiles(fixture.ship()));
    assert!(String::from_utf8_lossy(&fixture.read(PACK)).contains("tiles.tileset.twins"));
}
