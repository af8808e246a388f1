//! Tiled's XML and JSON, old and new, and LDtk.

use super::*;
use driftlands::rules::defs::Property;
use driftlands_pipeline::scaffold::png;
use driftlands_project::layers::STANDING_ROW;
use fyrox::scene::tilemap::tileset::TileSetPropertyValue;
use serde_json::{Value, json};

const TMX: &str = include_str!("../../../fixtures/maps/twin.tmx");
const TMJ: &str = include_str!("../../../fixtures/maps/twin.tmj");
const LDTK: &str = include_str!("../../../../editor/import/tests/maps/all.ldtk");

/// A project with the map `name`, and the sheet of eight 4 px tiles that it uses.
fn project_with(name: &str, text: &str) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write(name, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let sheet = RgbaImage::from_fn(16, 8, |x, y| Rgba([16 * x as u8, 32 * y as u8, 0, 255]));
    fixture.write("sheet.png", png(&sheet));
    fixture
}

fn objects(fixture: &Fixture) -> Value {
    fixture.json("data/lands/isle/cells.json")["objects"].clone()
}

#[test]
fn one_map_in_xml_and_in_json_gives_one_land_with_its_objects() {
    let mut lands = Vec::new();
    for (name, text) in [("map.tmx", TMX), ("map.tmj", TMJ), ("map.json", TMJ)] {
        let fixture = project_with(name, text);
        import_with(&fixture, &[name, "--id", "isle"]).unwrap();
        assert_eq!(
            rows(&cells(&fixture).walkable),
            "...... .#.... ...... ....## ......"
        );
        let chest_properties = json!({"gold": 12.0, "opens": {"object": "gate"}});
        assert_eq!(
            objects(&fixture),
            json!([
                {"id": "gate", "kind": "gate", "cell": [0, -5]},
                {"id": "old_chest", "kind": "chest", "cell": [2, -5], "properties": chest_properties},
            ])
        );
        lands.push((cells(&fixture), fixture.read("data/lands/isle/atlas.png")));
    }
    assert!(lands[0] == lands[1] && lands[1] == lands[2]);
}

#[test]
fn an_old_wang_set_names_tiles() {
    let fixture = project_with("map.tmx", TMX);
    import_with(
        &fixture,
        &["map.tmx", "--id", "isle", "--wall-tiles", "moss"],
    )
    .unwrap();
    assert!(rows(&cells(&fixture).walkable).ends_with("#....."));
}

#[test]
fn tiles_animate_with_their_own_timing_and_tall_ones_stand() {
    let fixture = project_with("map.tmx", TMX);
    import_with(&fixture, &["map.tmx", "--id", "isle"]).unwrap();
    with_layers(&fixture, |layers, set| {
        let tile_at = |name, cell| {
            let mut tiles = layer_named(layers, name).unwrap().tiles();
            tiles.find(|&(at, _)| at == cell).unwrap().1
        };
        let animated = tile_at("Props", Cell::new(3, -2));
        let shown =
            [0.05, 0.15, 0.35, 0.45].map(|time| set.get_animated_version(time, animated).unwrap());
        assert!(shown[0] != shown[1] && shown[1] == shown[2] && shown[3] == shown[0]);
        assert_eq!(
            set.get_animated_version(0.15, tile_at("Ground", Cell::new(0, -1))),
            None
        );

        let property = set.property_name_to_uuid(&STANDING_ROW.into()).unwrap();
        let row_of = |name, cell| {
            let data = set.get_tile_data(tile_at(name, cell).into()).unwrap();
            data.properties.get(&property).cloned()
        };
        assert_eq!(
            row_of("Props", Cell::new(3, -4)),
            Some(TileSetPropertyValue::I32(1))
        );
        assert_eq!(
            row_of("Props", Cell::new(3, -3)),
            Some(TileSetPropertyValue::I32(2))
        );
        assert_eq!(
            row_of("Objects", Cell::new(0, -5)),
            Some(TileSetPropertyValue::I32(1))
        );
        assert_eq!(row_of("Props", Cell::new(1, -2)), None);
    });
}

#[test]
fn a_template_and_a_json_tile_set_of_the_oldest_form_are_read() {
    let object = r#"<objectgroup name="Things"><object id="7" template="parts\pot.tj" x="32" y="32">
        <properties><property name="coins" type="int" value="3"/></properties></object></objectgroup>"#;
    let fixture = plain(&(grass() + &layer(r#"name="Rocks""#, &only('3', 5, 3)) + object));
    fixture.replace(MAP, "own.tsx", "own.tsj");
    let set = json!({
        "name": "own", "tilewidth": 16, "tileheight": 16, "margin": 2, "spacing": 1, "image": "sheet.png",
        "tiles": {"0": {"type": "pot"}}, "tileproperties": {"3": {"Solid": "true"}},
    });
    fixture.write("cartes à moi/own.tsj", set.to_string());
    let template = json!({
        "tileset": {"firstgid": 1, "source": "../own.tsj"},
        "object": {"gid": 1, "width": 32, "height": 16, "properties": {"coins": 1, "cracked": true}},
    });
    fixture.write("cartes à moi/parts/pot.tj", template.to_string());
    import(&fixture, &[]).unwrap();

    assert!(!cells(&fixture).walkable.contains(Cell::new(5, -4)));
    let properties = json!({"coins": 3.0, "cracked": true});
    assert_eq!(
        objects(&fixture),
        json!([{"id": "pot", "kind": "pot", "cell": [2, -2], "size": [2, 1], "properties": properties}])
    );
}

#[test]
fn an_ldtk_level_has_its_floor_walls_stacked_tiles_and_entities() {
    let fixture = project_with("map.ldtk", LDTK);
    let said = import_with(&fixture, &["map.ldtk", "--id", "isle"]).unwrap();
    assert!(said.contains("`walls`, `water`"), "{said}");
    let land = cells(&fixture);
    assert_eq!(rows(&land.walkable), "...... .#.... ...... ....## ......");
    let [gate, chest] = land.objects.as_slice() else {
        panic!("{:?}", land.objects);
    };
    assert_eq!((gate.cell, gate.size), (Cell::new(0, -5), [1, 2]));
    assert_eq!(
        (chest.kind.as_str(), chest.cell),
        ("old_chest", Cell::new(2, -5))
    );
    assert_eq!(chest.properties["loot.1"].as_text(), Some("Bow"));
    assert_eq!(chest.properties["opens"].as_object(), Some("gate"));
    assert_eq!(chest.properties["patrol.0.y"], Property::Number(-3.0));

    let drawn = picture(&fixture);
    // The background is one pixel of the sheet, repeated.
    assert_eq!(drawn[(4, 4)], Rgba([0x20, 0x40, 0, 255]));
    // Half of a mirrored tile 2 over tile 1: their reds here are 176 and 64.
    assert!(drawn[(36, 36)][0].abs_diff(120) <= 1);
    // Tile 3 lies half a cell to the east.
    assert_eq!((drawn[(44, 68)][0], drawn[(52, 68)][0]), (0x20, 192));
}

#[test]
fn a_level_is_chosen_by_name_and_may_be_in_a_file_of_its_own() {
    let mut project: Value = serde_json::from_str(LDTK).unwrap();
    let mut bay = project["levels"][0].clone();
    bay["identifier"] = json!("Bay");
    bay["pxWid"] = json!(28);
    let mut stub = bay.clone();
    stub["layerInstances"] = Value::Null;
    stub["externalRelPath"] = json!("map/Bay.ldtkl");
    project["levels"].as_array_mut().unwrap().push(stub);
    let fixture = project_with("map.ldtk", &project.to_string());
    fixture.write("map/Bay.ldtkl", bay.to_string());

    for level in [&[][..], &["--level", "Reef"]] {
        let said =
            import_with(&fixture, &[&["map.ldtk", "--id", "isle"], level].concat()).unwrap_err();
        assert!(said.contains("Cove, Bay"), "{said}");
    }
    import_with(&fixture, &["map.ldtk", "--id", "isle", "--level", "bay"]).unwrap();
    import_with(&fixture, &["--id", "isle", "--open-tiles", "water"]).unwrap();
    assert_eq!(cells(&fixture).walkable.cells().count(), 7 * 5 - 1);
}
