//! Tiled's pictures, encodings, walls and markers.

use super::*;

#[test]
fn the_picture_is_faithful_to_flips_offsets_opacity_and_objects() {
    let flips: Vec<_> = (0..48_u32)
        .map(|i| {
            if i < 8 {
                (4 | i << 29).to_string()
            } else {
                "0".into()
            }
        })
        .collect();
    let flips = format!(
        r#"<layer name="Flips" width="8" height="6"><data encoding="csv">{}</data></layer>"#,
        flips.join(",")
    );
    let faint = layer(
        r#"name="Faint" offsety="2" opacity="0.5""#,
        "........ ........ ..0..... ........ ........ ........",
    );
    let object = r#"<objectgroup name="Things"><object id="1" gid="2147483649" x="83" y="77" width="32" height="16"/></objectgroup>"#;
    let fixture = plain(&format!(
        r#"{}{flips}<group name="All" offsetx="5">{faint}</group>{object}"#,
        grass()
    ));
    import(&fixture, &[]).unwrap();

    let mut expected = RgbaImage::from_pixel(8 * 32, 6 * 32, SEA);
    imageops::tile(&mut expected, &tile(0));
    for i in 0..8 {
        let mut tile = if i & 1 == 0 {
            tile(3)
        } else {
            imageops::flip_horizontal(&imageops::rotate90(&tile(3)))
        };
        if i & 4 > 0 {
            imageops::flip_horizontal_in_place(&mut tile);
        }
        if i & 2 > 0 {
            imageops::flip_vertical_in_place(&mut tile);
        }
        imageops::overlay(&mut expected, &tile, 32 * i, 0);
    }
    let mut faint = tile(0);
    for pixel in faint.pixels_mut() {
        pixel[3] = 128;
    }
    imageops::overlay(&mut expected, &faint, 64 + 10, 64 + 4);
    imageops::overlay(
        &mut expected,
        &imageops::flip_horizontal(&imageops::resize(&tile(0), 64, 32, imageops::Nearest)),
        166,
        122,
    );
    assert!(
        picture(&fixture)
            .iter()
            .zip(expected.iter())
            .all(|(a, b)| a.abs_diff(*b) <= 1)
    );
}

#[test]
fn every_encoding_and_an_infinite_map_give_the_same_land() {
    let tiles = r#"<tile gid="1"/>"#.repeat(48);
    let data = [
        format!("<data>{tiles}</data>"),
        format!(
            r#"<data encoding="base64">{}</data>"#,
            "AQAAAAEAAAABAAAA".repeat(16)
        ),
        r#"<data encoding="base64" compression="zlib">eJxjZGBgYBzCGAATIAAx</data>"#.into(),
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkYGBgHMIYAMxpR8DAAAAA</data>"#
            .into(),
        r#"<data encoding="base64" compression="zstd">KLUv/QRYXQAAIAEAAAABALkpRwSxUwVt</data>"#
            .into(),
    ];
    let finite = data.map(|data| {
        plain(&format!(
            r#"<layer name="Grass" width="8" height="6">{data}</layer>"#
        ))
    });
    let chunk = format!(
        r#"<data encoding="csv"><chunk x="-16" y="32" width="8" height="6">{}</chunk></data>"#,
        ["1"; 48].join(",")
    );
    let infinite = project(
        r#"orientation="orthogonal" infinite="1""#,
        &format!(r#"<layer name="Grass" width="8" height="6">{chunk}</layer>"#),
    );
    let pictures = finite
        .into_iter()
        .chain([infinite, plain(&grass())])
        .map(|fixture| {
            import(&fixture, &[]).unwrap();
            picture(&fixture)
        });
    assert!(
        pictures
            .collect::<Vec<_>>()
            .windows(2)
            .all(|pair| pair[0] == pair[1])
    );
}

#[test]
fn walls_come_from_shapes_a_layer_and_named_tiles_and_a_pier_reaches_the_ground() {
    let ground = layer(
        r#"name="Base""#,
        "22222222 22000020 22010020 22000022 22000022 22222222",
    );
    let fence = layer(
        r#"name="Fence" visible="0""#,
        "........ ........ ........ ........ .....0.. ........",
    );
    let fixture = plain(&format!("{ground}{fence}"));
    let said = import(
        &fixture,
        &["--wall-tiles", "water", "--wall-layer", "fence"],
    )
    .unwrap();
    assert_eq!(
        rows(&cells(&fixture).walkable),
        "...... ...#.. ...... ##...#"
    );
    for words in [
        "2 cells of ground are cut off",
        "Proposed `Docks`: west, at the end of a new pier",
        "Proposed `Spawns`",
    ] {
        assert!(said.contains(words), "{said}");
    }
    fixture.edit_config(|config| config.pool.retain(|entry| *entry.template == *"isle"));
    let mut rig = Rig::solo(&fixture);
    rig.run_until(6_000);
    assert!(rig.machine().is_gate_open(0) && !rig.machine().world().lands()[0].swings().is_empty());
}

#[test]
fn ground_that_only_an_upper_layer_draws_is_walkable() {
    let fixture = plain(&(layer(r#"name="Under""#, &format!("0{}", ".".repeat(47))) + &grass()));
    import(&fixture, &[]).unwrap();
    assert_eq!(cells(&fixture).walkable.cells().count(), 48);
}

#[test]
fn ground_covers_the_sea_and_a_bridge_the_river_but_a_door_covers_no_wall() {
    let island = layer(
        r#"name="Ground""#,
        "........ 000200.. 000200.. 010200.. ........ ........",
    );
    let on_top = layer(
        r#"name="Bridges""#,
        "........ ........ ...0.... .0...... ........ ........",
    );
    for sea in ["1", "2"] {
        let fixture = plain(&(layer(r#"name="Sea""#, &sea.repeat(48)) + &island + &on_top));
        import(&fixture, &["--wall-tiles", " water,"]).unwrap();
        assert_eq!(rows(&cells(&fixture).walkable), "...#.. ...... .#.#..");
    }
}

#[test]
fn a_shape_blocks_the_cells_that_it_is_on_and_no_others() {
    let walkable = |shape: &str| {
        let fixture = plain(&format!(
            r#"{}<objectgroup name="Collision">{shape}</objectgroup>"#,
            grass()
        ));
        import(&fixture, &[]).unwrap();
        rows(&cells(&fixture).walkable)
    };
    assert_eq!(
        walkable(r#"<object x="32" y="16" width="32" height="48"/>"#),
        "........ ..##.... ..##.... ..##.... ........ ........"
    );
    assert_eq!(
        walkable(r#"<object x="63" y="16" width="2" height="48"/>"#),
        "........ ...##... ...##... ...##... ........ ........"
    );
    assert_eq!(
        walkable(r#"<object x="16" y="16"><polygon points="0,0 64,0 0,64"/></object>"#),
        "........ .####... .###.... .##..... .#...... ........"
    );
    assert_eq!(
        walkable(r#"<object x="24" y="24"><polyline points="0,0 80,0 80,48"/></object>"#),
        "........ .######. ......#. ......#. ......#. ........"
    );
}

#[test]
fn proposed_candidates_leave_those_of_the_map_alone() {
    let coast = layer(
        r#"name="Candidates_inland""#,
        &format!(".00{}", ".".repeat(45)),
    );
    let fixture =
        plain(&(grass() + &coast + &layer(r#"name="spawns""#, &format!("3{}", ".".repeat(47)))));
    assert!(import(&fixture, &[]).unwrap().contains("call it `Spawns`"));
    assert_eq!(
        cells(&fixture).candidates_of("inland"),
        [Cell::new(1, -1), Cell::new(2, -1)]
    );
}

#[test]
fn a_land_joins_the_pool_once_it_fits_and_no_import_takes_it_out() {
    let docks = |row: &str| {
        layer(
            r#"name="Docks""#,
            &format!("........ {} ........ ........", row.repeat(3)),
        )
    };
    let east = docks(".......0");
    let west = docks("0.......");
    let fixture = plain(&(grass() + &east));
    assert!(
        import(&fixture, &[])
            .unwrap()
            .contains("Give it one on its west side")
    );
    fixture.replace(MAP, &east, &west);
    assert!(import(&fixture, &[]).unwrap().contains("It is in the pool"));
    let before = fixture.files("data");
    fixture.replace(MAP, &west, &east);
    assert!(
        import(&fixture, &[])
            .unwrap_err()
            .contains("would leave the pool")
            && fixture.files("data") == before
    );
}

#[test]
fn markers_are_kept_and_importing_again_keeps_the_settings() {
    let spawns = layer(
        r#"name="Spawns""#,
        "........ ...00... ........ ........ ........ ........",
    );
    let fixture = plain(&format!("{}{spawns}", grass()));
    import(&fixture, &["--wall-tiles", "own:2"]).unwrap();
    let first = cells(&fixture);
    assert_eq!(first.spawn_points, [Cell::new(3, -2), Cell::new(4, -2)]);
    fixture.edit_template("isle", |template| template.traversal.speed_permille = 700);
    fixture.edit_config(|config| config.pool[1].weight = 9);
    fixture.replace(
        "data/lands/isle/atlas.png.options",
        "NoCompression",
        "Quality",
    );
    let kept = || {
        [
            "lands/isle/template.json",
            "land-dock.json",
            "lands/isle/atlas.png.options",
            "lands/isle/land.rgs.meta",
        ]
        .map(|file| fixture.read(&format!("data/{file}")))
    };
    let before = kept();
    fixture.replace(MAP, "1,1</data>", "1,3</data>");
    assert!(
        import(&fixture, &[])
            .unwrap()
            .contains("Kept `Candidates_inland`")
    );
    assert!(kept() == before && !cells(&fixture).walkable.contains(Cell::new(7, -6)));
    assert_eq!(
        cells(&fixture).candidates_of("inland"),
        first.candidates_of("inland")
    );
}

#[test]
fn the_wall_flags_of_a_version_1_record_apply_until_they_are_cleared() {
    let rest = ".".repeat(46);
    let fixture = plain(
        &(grass()
            + &layer(r#"name="Pond""#, &format!(".2{rest}"))
            + &layer(r#"name="Fence""#, &format!("0.{rest}"))),
    );
    import(&fixture, &[]).unwrap();
    // That record is of a prefab with other ids.
    fixture.remove("data/lands/isle/land.rgs");
    fixture.write(
        "data/lands/isle/import.json",
        include_str!("../../../fixtures/v1/import.json"),
    );
    for (flags, walkable) in [(&[][..], 46), (&["--wall-tiles", ""], 48)] {
        import(&fixture, flags).unwrap();
        assert_eq!(cells(&fixture).walkable.cells().count(), walkable);
    }
}

#[test]
fn what_cannot_be_a_land_is_refused_by_name_and_leaves_nothing() {
    let refused = |fixture: Fixture, flags: &[&str], words: &str| {
        let before = fixture.files("data");
        let said = import(&fixture, flags).unwrap_err();
        assert!(
            said.contains(words) && fixture.files("data") == before,
            "{said}"
        );
    };
    for orientation in ["isometric", "hexagonal", "staggered"] {
        refused(
            project(&format!(r#"orientation="{orientation}""#), &grass()),
            &[],
            orientation,
        );
    }
    let unreadable = plain(&grass());
    unreadable.write("cartes à moi/sheet.png", "no picture");
    refused(unreadable, &[], "sheet.png cannot be read");
    refused(
        plain(&layer(r#"name="Short""#, "000")),
        &[],
        "map.tmx cannot be imported",
    );
    refused(plain("<layer"), &[], "map.tmx cannot be imported");
    refused(plain(""), &[], "no visible tile layer");
    refused(plain(&grass()), &["--wall-tiles", "lava"], "`lava`");
    refused(
        plain(&grass()),
        &["--wall-tiles", "0-3"],
        "all of it is wall",
    );
    refused(
        plain(&(grass() + &layer(r#"name="Docks""#, &format!("0{}", ".".repeat(47))))),
        &[],
        "tile 0, 0",
    );
    let painted = plain(&grass());
    run(painted.root(), "lands new isle").ends_with(0);
    refused(painted, &[], "already");
}

#[test]
fn a_project_of_16_px_tiles_gets_new_and_imported_lands_of_that_size() {
    let fixture = plain(&layer(r#"name="Ground""#, &"0".repeat(48)));
    fixture.edit_config(|config| config.tile_pixels = 16);
    run(fixture.root(), "lands new reef").ends_with(0);
    fixture
        .pipeline()
        .import(
            &fixture.path(MAP),
            "isle",
            &Default::default(),
            driftlands_pipeline::LandStatus::Published,
        )
        .unwrap();

    let checked = run(fixture.root(), "lands check --json")
        .ends_with(1)
        .json();
    let findings = checked["findings"].as_array().unwrap().iter();
    let mut wrong: Vec<_> = findings
        .map(|finding| format!("{} {}", finding["rule"], finding["file"]))
        .collect();
    wrong.sort();
    assert_eq!(
        wrong,
        [
            r#""atlas.tile" "data/home/home.rgs""#,
            r#""atlas.tile" "data/lands/meadow/land.rgs""#
        ]
    );
    let imported = image::open(fixture.path("data/lands/isle/atlas.png"))
        .unwrap()
        .into_rgba8();
    let has_the_tile = (0..imported.width()).step_by(16).any(|left| {
        imageops::crop_imm(&imported, left, 0, 16, 16).to_image() == atlas("0", 16, 16)
    });
    assert!(has_the_tile);
}

#[cfg(unix)]
#[test]
fn a_map_behind_a_linked_folder_is_imported_again_through_the_link() {
    let fixture = plain(&grass());
    fixture.replace(MAP, "own.tsx", "../cartes à moi/own.tsx");
    fixture.write("far/away/map.tmx", fixture.read(MAP));
    std::os::unix::fs::symlink("far/away", fixture.path("linked")).unwrap();
    import_with(&fixture, &["linked/map.tmx", "--id", "isle"]).unwrap();
    import_with(&fixture, &["--id", "isle"]).unwrap();
}
