//! `lands new --biome` and `--atlas`: a land from another's art, or from a studio's own sheet.

use driftlands::rules::{Severity, defs::paths};
use driftlands_pipeline::scaffold;
use driftlands_tests::{Fixture, Rig, atlas, run};
use serde_json::json;

#[test]
fn a_land_of_any_biome_passes_check_and_has_that_biomes_brushes() {
    let fixture = Fixture::sample();
    // These have a BC3 atlas, no markers, and an imported sheet.
    for biome in ["ember", "home", "grove"] {
        let line = format!("lands new like_{biome} --biome {biome} --json");
        let made = run(fixture.root(), &line).ends_with(0).json();
        assert_eq!(made["sockets"], json!([0, 1, 2, 3]), "{biome}");
    }
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    assert_eq!(
        fixture.json("data/lands/like_ember/terrain.json"),
        fixture.json("data/lands/ember/terrain.json")
    );
}

#[test]
fn a_land_from_a_sheet_of_another_layout_docks() {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    // As an editor on Windows saves it.
    let terrains = String::from_utf8(fixture.read("art/terrain.json")).unwrap();
    let terrains = format!("\u{feff}{}", terrains.replace('\n', "\r\n"));
    fixture.write("art/terrain.json", terrains);
    let line = format!("lands new volcano --atlas {sheet}");
    run(fixture.root(), &line).ends_with(0);
    assert_eq!(
        fixture.json(&paths::cells("volcano"))["docks"],
        json!([{"side": "west", "cell": [-8, 0]}, {"side": "north", "cell": [0, 8]}])
    );
    assert_eq!(fixture.pipeline().check().unwrap(), []);

    fixture.edit_config(|config| config.pool.retain(|entry| *entry.template == *"volcano"));
    let mut rig = Rig::solo(&fixture);
    rig.run_until(10_000);
    assert!(rig.machine().is_gate_open(0));
}

#[test]
fn a_sheet_that_declares_nothing_gives_plain_ground() {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    fixture.remove("art/terrain.json");
    let line = format!("lands new plain --atlas {sheet}");
    let said = run(fixture.root(), &line).ends_with(1).stderr;
    assert!(said.contains("--tile-size"), "{said}");
    run(fixture.root(), &format!("{line} --tile-size 16")).ends_with(0);
    assert_eq!(fixture.json("data/lands/plain/terrain.json")["columns"], 32);
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    assert_eq!(
        fixture.json("data/lands/plain/terrain.json")["terrains"],
        json!([])
    );
}

#[test]
fn a_bad_sheet_is_refused_by_name_and_leaves_nothing() {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write_own_sheet();
    let picture = |width, height| scaffold::png(&atlas("bad", width, height));
    fixture.write("art/text.png", "not a picture");
    fixture.write("art/ragged.png", picture(500, 160));
    fixture.write("art/short.png", picture(512, 64));
    fixture.write("other/sheet.png", picture(512, 160));
    fixture.write("other/terrain.json", "{\"version\": 1}");
    let before = fixture.files("data");
    for (flag, file, cause) in [
        ("--atlas art/gone.png", "gone.png", "os error"),
        ("--atlas art/text.png", "text.png", "cannot be read"),
        ("--atlas art/ragged.png", "ragged.png", "`tilePixels`"),
        ("--atlas art/short.png", "terrain.json", "tiles up to 78"),
        ("--atlas other/sheet.png", "terrain.json", "columns"),
        ("--biome medow", "medow", "`meadow`"),
    ] {
        let ran = run(fixture.root(), &format!("lands new reef {flag}"));
        let said = ran.ends_with(1).stderr;
        assert!(said.contains(file) && said.contains(cause), "{said}");
    }
    assert!(fixture.files("data") == before);
}

#[test]
fn a_mistake_in_a_lands_terrains_is_a_warning() {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    run(fixture.root(), &format!("lands new reef --atlas {sheet}")).ends_with(0);
    fixture.replace("data/lands/reef/terrain.json", "Lava", "Moss");
    let findings = fixture.pipeline().check().unwrap();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    assert_eq!(findings[0].rule, "terrain.definition");
    assert_eq!(findings[0].severity, Severity::Warning);
    assert!(findings[0].message.contains("Two terrains"));
}

#[test]
fn terrains_that_do_not_suit_their_atlas_are_named_and_are_no_biome() {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    run(
        fixture.root(),
        &format!("lands new volcano --atlas {sheet}"),
    )
    .ends_with(0);
    let file = "data/lands/volcano/terrain.json";
    let mut terrains = fixture.json(file);
    terrains["columns"] = json!(8);
    fixture.write(file, terrains.to_string());

    let findings = fixture.pipeline().check().unwrap();
    assert!(findings.len() == 1 && findings[0].message.contains("a sheet of 8 columns"));
    run(fixture.root(), "lands new crater --biome volcano").ends_with(1);
}

#[test]
fn a_sheet_of_smaller_tiles_is_scaled() {
    let fixture = Fixture::meadow().without_spare_lands();
    let sheet = fixture.write_own_sheet();
    let small = atlas("small", 256, 80);
    fixture.write(sheet, scaffold::png(&small));
    run(fixture.root(), &format!("lands new reef --atlas {sheet}")).ends_with(0);
    let scaled = image::load_from_memory(&fixture.read("data/lands/reef/atlas.png"));
    let doubled = image::RgbaImage::from_fn(512, 160, |x, y| *small.get_pixel(x / 2, y / 2));
    assert!(scaled.unwrap().into_rgba8() == doubled);
}

#[test]
fn the_wang_sets_of_tiled_become_brushes() {
    let fixture = Fixture::meadow().without_spare_lands();
    let mut tiles = String::new();
    for mask in 0..16 {
        let [nw, ne, sw, se] = [0, 1, 2, 3].map(|bit| 1 + ((mask >> bit) & 1));
        tiles += &format!("<wangtile tileid='{mask}' wangid='0,{ne},0,{se},0,{sw},0,{nw}'/>");
    }
    let tile_set = format!(
        "<tileset tilewidth='16' tileheight='16' spacing='1'><image source='dunes.png'/><wangsets><wangset>\
         <wangcolor name='Sand'/><wangcolor name='Water'/>{tiles}</wangset></wangsets></tileset>"
    );
    fixture.write("tiled/dunes.tsx", tile_set);
    fixture.write("tiled/dunes.png", scaffold::png(&atlas("dunes", 67, 67)));
    let root = fixture.root();
    let draft = driftlands_pipeline::SheetDraft::open(root, &fixture.path("tiled/dunes.tsx"));
    let save = draft.unwrap().unwrap().prepare_save(root, 32).unwrap();
    let lock = driftlands_pipeline::EditLock::try_take(root).unwrap();
    lock.apply(save).unwrap();
    drop(lock);

    run(root, "lands new dunes --atlas tiled/dunes.png").ends_with(0);
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    let setup = fixture.json("tiled/terrain.json");
    assert_eq!(
        setup["terrains"][0]["block"]["corners"]["13"],
        json!([1, 3])
    );
    let terrains = fixture.json("data/lands/dunes/terrain.json");
    assert_eq!(terrains["terrains"][0]["solid"], true);
    assert_eq!(terrains["coast"]["rings"].as_array().unwrap().len(), 1);
}
