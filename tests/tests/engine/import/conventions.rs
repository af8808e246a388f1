//! What an import makes of a map with no flags, and the flags that correct it.

use super::*;

fn named(name: &str, rows: &str) -> String {
    layer(&format!(r#"name="{name}""#), rows)
}

fn walkable_count(fixture: &Fixture) -> usize {
    cells(fixture).walkable.cells().count()
}

#[test]
fn marks_block_unseen_and_art_blocks_in_view_until_a_flag_says_otherwise() {
    let marks = named("COLLISION", &only('3', 2, 2));
    let art = named("house-collisions", &only('3', 4, 2));
    let fixture = plain(&(grass() + &marks + &art));
    let said = import(&fixture, &[]).unwrap();
    assert!(
        said.contains("only mark walls: `COLLISION`. --layer NAME=walls"),
        "{said}"
    );
    assert_eq!(walkable_count(&fixture), 46);
    with_layers(&fixture, |layers, _| {
        assert!(layer_named(layers, "COLLISION").is_none());
        assert!(layer_named(layers, "house-collisions").is_some());
    });

    import(
        &fixture,
        &[
            "--layer",
            "collision=walls",
            "--layer",
            "house-collisions=floor",
        ],
    )
    .unwrap();
    assert_eq!(walkable_count(&fixture), 47);
    with_layers(&fixture, |layers, _| {
        assert!(layer_named(layers, "COLLISION").is_some());
    });
}

#[test]
fn a_group_names_its_layers() {
    let spawns = format!(
        r#"<group name="Spawns">{}</group>"#,
        named("a", &only('3', 2, 2))
    );
    let leaves = format!(
        r#"<group name="Over1">{}</group>"#,
        named("Leaves", &only('1', 4, 4))
    );
    let fixture = plain(&(grass() + &spawns + &leaves));
    import(&fixture, &[]).unwrap();
    assert_eq!(cells(&fixture).spawn_points, [Cell::new(2, -3)]);
    assert_eq!(walkable_count(&fixture), 48);
    with_layers(&fixture, |layers, _| {
        assert!(layer_named(layers, "Leaves").unwrap().depth < -0.6);
    });
}

#[test]
fn a_tall_tile_blocks_all_that_it_covers_and_a_stray_click_nothing() {
    let set = r#"<tileset firstgid="5" name="big" tilewidth="32" tileheight="32"><image source="big.png"/>
        <tile id="0"><properties><property name="Collides" value="true"/></properties></tile></tileset>"#;
    let click = r#"<objectgroup name="Collisions"><object id="1" x="100" y="70"/></objectgroup>"#;
    let fixture = plain(&format!(
        "{set}{}{}{click}",
        grass(),
        named("Props", &only('4', 2, 3))
    ));
    fixture.write(
        "cartes à moi/big.png",
        driftlands_pipeline::scaffold::png(&atlas("big", 32, 32)),
    );
    import(&fixture, &[]).unwrap();
    assert_eq!(
        rows(&cells(&fixture).walkable),
        "........ ........ ..##.... ..##.... ........ ........"
    );
    import(&fixture, &["--open-tiles", "collides"]).unwrap();
    assert_eq!(walkable_count(&fixture), 48);
}

#[test]
fn floors_beside_ground_are_walked_and_the_sea_under_it_is_not() {
    let sea = named("Water", &"3".repeat(48));
    let paths = named("Paths", &"...00...".repeat(6));
    let ground = named("Ground", &"000.....".repeat(6));
    let deck = named("Deck", &".....00.".repeat(6));
    let fixture = plain(&(sea + &paths + &ground + &deck));
    import(&fixture, &[]).unwrap();
    assert_eq!(walkable_count(&fixture), 42);
}

#[test]
fn art_of_an_awkward_size_is_a_warning() {
    let fixture = plain(&grass());
    assert!(!import(&fixture, &[]).unwrap().contains("`tilePixels`"));
    fixture.edit_config(|config| config.tile_pixels = 24);
    let preview = fixture.pipeline().preview_import(
        &fixture.path(MAP),
        &driftlands_pipeline::Island::Land("isle".into()),
        &Default::default(),
    );
    let warnings = preview.unwrap().notes.join("\n");
    assert!(
        warnings.contains("Warning: Its 16 px tiles are scaled to 24 px")
            && warnings.contains("`tilePixels`")
    );
}

#[test]
fn an_object_out_of_reach_is_kept_and_says_so() {
    let lamp = r#"<objectgroup name="Things"><object id="1" name="Lamp" x="300" y="40"><point/></object></objectgroup>"#;
    let fixture = plain(&(grass() + lamp));
    assert!(
        import(&fixture, &[])
            .unwrap()
            .contains("No one can walk to `lamp`")
    );
    assert_eq!(
        cells(&fixture).objects[0].properties["outOfReach"].as_boolean(),
        Some(true)
    );
    fixture.replace("data/lands/isle/cells.json", "outOfReach", "lit");
    let findings = fixture.pipeline().check().unwrap();
    assert!(
        findings
            .iter()
            .any(|finding| finding.rule == "object.reachable")
    );
}

#[test]
fn a_wrong_flag_lists_the_names_that_exist() {
    let fixture = plain(&grass());
    for (flags, listed) in [
        (["--wall-layer", "Fence"], "`Grass`"),
        (["--wall-tiles", "lava"], "`water`"),
        (["--layer", "Grass=roof"], "overhead, walls"),
    ] {
        let said = import(&fixture, &flags).unwrap_err();
        assert!(said.contains(listed), "{said}");
    }
}

#[test]
fn a_preview_shows_walls_and_docks_and_changes_nothing() {
    let fixture = plain(&(grass() + &named("Collision", &only('3', 2, 2))));
    let before = fixture.files("data");
    import_with(&fixture, &[MAP, "--preview", "seen.png"]).unwrap();
    assert!(fixture.files("data") == before);

    let seen = image::open(fixture.path("seen.png")).unwrap().into_rgba8();
    let pixel_of = |column: u32, row: u32| seen[(32 * (column + 1), 32 * (row + 1))];
    let plain = tile(0)[(0, 0)];
    assert_eq!(pixel_of(4, 2), plain);
    assert!(pixel_of(2, 2) != plain && pixel_of(2, 2)[0] >= plain[0]);
    assert!(pixel_of(0, 3)[0] < 60 && pixel_of(0, 3)[2] > 195);

    import_with(&fixture, &[MAP, "--preview", "seen.png"]).unwrap();
    import_with(&fixture, &[MAP, "--preview", "cartes à moi/sheet.png"]).unwrap_err();
}

#[test]
fn a_layer_that_names_its_walls_keeps_its_other_objects() {
    let things = r#"<objectgroup name="obstacles"><object id="1" name="wall" x="32" y="32" width="32" height="16"/>
        <object id="2" name="player" x="80" y="64" width="16" height="16"/></objectgroup>"#;
    let fixture = plain(&(grass() + things));
    import(&fixture, &[]).unwrap();
    assert_eq!(walkable_count(&fixture), 46);
    assert_eq!(cells(&fixture).objects[0].id, "player");
}

#[test]
fn a_large_layer_called_docks_is_art() {
    let fixture = plain(&(grass() + &named("Docks", &"..333...".repeat(6))));
    import(&fixture, &[]).unwrap();
    with_layers(&fixture, |layers, _| {
        assert!(layer_named(layers, "Art of Docks").is_some());
    });
}
