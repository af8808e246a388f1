//! Each rule fails on a project that is broken in just that way, and passes once it is fixed.

use driftlands::rules::{Cell, Finding, defs::Seconds};
use driftlands_pipeline::scaffold;
use driftlands_tests::{Fixture, Sketch, atlas, rectangle};
use fyrox::core::uuid::Uuid;
use std::{collections::BTreeSet, fs};

const PREFAB: &str = "data/lands/meadow/land.rgs";
const ATLAS: &str = "data/lands/meadow/atlas.png";
const OPTIONS: &str = "data/lands/meadow/atlas.png.options";

/// Requires that `damage` gives findings of just `rules`, one of which says `words`, and that undoing it gives none.
#[track_caller]
pub fn check(rules: &str, words: &str, damage: impl FnOnce(&Fixture)) -> Vec<Finding> {
    let fixture = Fixture::new(|config| {
        config.sockets.truncate(2);
        config.pool.truncate(2);
    })
    .without_spare_lands();
    let sound = fixture.files("data");
    damage(&fixture);
    let broken = fixture.files("data");
    let findings = fixture.pipeline().check().unwrap();
    assert!(fixture.files("data") == broken, "check changed data/");
    let found: BTreeSet<_> = findings
        .iter()
        .map(|finding| finding.rule.as_str())
        .collect();
    assert_eq!(found, rules.split(' ').collect(), "{findings:#?}");
    assert!(
        findings
            .iter()
            .any(|finding| finding.to_string().contains(words)),
        "{findings:#?}"
    );
    for finding in &findings {
        let land = finding.file.as_ref().unwrap().strip_prefix("data/lands/");
        assert!(
            land.is_none() || finding.template.is_some(),
            "{finding} names no template"
        );
    }
    fs::remove_dir_all(fixture.path("data")).unwrap();
    for (file, bytes) in &sound {
        fixture.write(&format!("data/{}", file.display()), bytes);
    }
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    findings
}

fn painted(edit: impl FnOnce(&mut Sketch)) -> impl FnOnce(&Fixture) {
    |fixture| fixture.paint("meadow", edit)
}

fn exported(edit: impl FnOnce(&mut Sketch)) -> impl FnOnce(&Fixture) {
    |fixture| {
        fixture.paint("meadow", edit);
        fixture.export();
    }
}

#[test]
fn the_definitions_rules_reach_check() {
    check("config.range", "32 to 128", |fixture| {
        fixture.edit_config(|config| config.budget_mb = 8);
    });
    check("config.range", "periodSeconds", |fixture| {
        fixture.edit_config(|config| config.tide.period_seconds = Seconds(1.0));
    });
    check("template.key", "land/meadow", |fixture| {
        fixture.edit_template("meadow", |template| template.key = "land/x".into());
    });
    check(
        "template.count",
        "Spawns",
        exported(|land| land.layer("Spawns").tiles.truncate(1)),
    );
    check("config.reference", "Did you mean `shore`?", |fixture| {
        fixture.replace("data/lands/meadow/template.json", "shore", "shoer");
    });
    check("world.deposit", "[9, 9]", |fixture| {
        fixture.edit_config(|config| config.sockets[0].deposit = Cell::new(9, 9));
    });
    check(
        "world.overlap",
        "would overlap",
        exported(|land| land.paint("Ground", 0, rectangle([-16, 2], [-4, 2]))),
    );
}

#[test]
fn cells() {
    let findings = check(
        "cells.walkable",
        "Candidates_shore",
        exported(|land| land.paint("Candidates_shore", 0, [Cell::new(5, 5)])),
    );
    assert_eq!(findings[0].cell, Some(Cell::new(5, 5)));
    check(
        "cells.overlap",
        "[2, 2]",
        exported(|land| land.paint("Candidates_shore", 0, [Cell::new(2, 2)])),
    );
    let islet = |land: &mut Sketch| {
        for layer in ["Ground", "Spawns"] {
            land.paint(layer, 0, [Cell::new(5, 5)]);
        }
    };
    check("cells.reachable", "[5, 5]", exported(islet));
    check(
        "cells.stale",
        "lands export meadow",
        painted(|land| land.layer("Spawns").tiles.truncate(5)),
    );
    check(
        "cells.stale cells.walkable",
        "[5, 5]",
        painted(|land| land.paint("Spawns", 0, [Cell::new(5, 5)])),
    );
    check("config.missing", "lands export", |fixture| {
        fixture.remove("data/lands/meadow/cells.json");
    });
}

#[test]
fn layers() {
    check(
        "prefab.layer",
        "`Docks`",
        painted(|land| land.layers.retain(|layer| layer.name != "Docks")),
    );
    check(
        "prefab.misspelt",
        "Did you mean `Spawns`?",
        painted(|land| land.layer("Spawns").name = "Spwans".into()),
    );
    check(
        "prefab.misspelt",
        "Did you mean `Candidates_shore`?",
        painted(|land| land.layer("Candidates_shore").name = "Candidates_shoer".into()),
    );
    let extra = |land: &mut Sketch| {
        let layer = scaffold::LayerPlan {
            name: "Candidates_lava".into(),
            ..land.layer("Spawns").clone()
        };
        land.layers.push(layer);
    };
    check("prefab.unknown", "inland", painted(extra));
    check(
        "prefab.dock",
        "three cells",
        painted(|land| land.layer("Docks").tiles.truncate(11)),
    );
    check(
        "prefab.size",
        "1024×1024",
        painted(|land| land.paint("Ground", 0, [Cell::new(2000, 0)])),
    );
    check(
        "prefab.tile",
        "[0, 0]",
        painted(|land| land.paint("Ground", 9, [Cell::new(0, 0)])),
    );
    check("prefab.tag", "`land`", painted(|land| land.tag = "lands"));
}

#[test]
fn a_band_with_no_layer_has_no_candidates() {
    check(
        "template.count",
        "has 0 candidates",
        exported(|land| {
            land.layers
                .retain(|layer| layer.name != "Candidates_inland");
        }),
    );

    let fixture = Fixture::meadow();
    fixture.edit_config(|config| {
        let mut band = config.bands[0].clone();
        band.id = "peak".into();
        config.bands.push(band);
    });
    assert_eq!(fixture.pipeline().check().unwrap(), []);
}

#[test]
fn transforms() {
    check("prefab.transform", "`Spawns`", |fixture| {
        fixture.replace(PREFAB, "vec3f32:0; 0; -1.12", "vec3f32:0.5; 0; -1.12");
    });
    check("prefab.transform", "`Ground`", |fixture| {
        fixture.replace(
            PREFAB,
            "TileScale[Value<vec2f32:1; 1>",
            "TileScale[Value<vec2f32:2; 2>",
        );
    });
    check("prefab.transform", "`Ground`", |fixture| {
        fixture.replace(
            PREFAB,
            "LocalScale[Value<vec3f32:1; 1; 1>",
            "LocalScale[Value<vec3f32:1; 2; 1>",
        );
    });
}

fn id(land: &str, part: &str) -> String {
    scaffold::Ids(scaffold::Ids(Uuid::nil()).of(land))
        .of(part)
        .to_string()
}

#[test]
fn dependencies_and_ids() {
    check("prefab.dependency", ATLAS, |fixture| fixture.remove(ATLAS));
    check(
        "prefab.dependency",
        "no file under data/ has that id",
        |fixture| {
            for file in &[ATLAS.into(), format!("{ATLAS}.meta")] {
                fixture.remove(file);
            }
        },
    );
    check("prefab.meta", "land.rgs.meta", |fixture| {
        fixture.remove("data/lands/meadow/land.rgs.meta");
    });
    let pasted = |fixture: &Fixture| {
        fixture.paint("meadow", |land| {
            let layer = scaffold::LayerPlan {
                name: "Props".into(),
                ..land.layers[0].clone()
            };
            land.layers.push(layer);
        });
        fixture.replace(
            PREFAB,
            &id("meadow", "tiles Props"),
            &id("meadow", "tiles Ground"),
        );
    };
    check("prefab.shared", "shares its tile data with", pasted);
}

#[test]
fn a_folder_copied_by_hand_is_caught() {
    let copy = |fixture: &Fixture| {
        fixture.copy("data/lands/meadow", "data/lands/twin");
        fixture.edit_template("twin", |template| template.key = "land/twin".into());
    };
    check(
        "prefab.meta prefab.shared atlas.duplicate",
        "lands new NEW --from",
        copy,
    );
    // The editor gives the files new ids if their .meta files are deleted, but not the tile data inside.
    let with_new_file_ids = |fixture: &Fixture| {
        copy(fixture);
        fixture.paint("meadow", |land| land.atlas = atlas("another", 64, 32));
        for (part, files) in [
            ("prefab", &["land.rgs.meta"][..]),
            ("tile set", &["tiles.tileset.meta", "land.rgs"]),
            ("atlas", &["atlas.png.meta", "tiles.tileset"]),
        ] {
            for file in files {
                fixture.replace(
                    &format!("data/lands/twin/{file}"),
                    &id("meadow", part),
                    &id("twin", part),
                );
            }
        }
    };
    check(
        "prefab.shared",
        "`twin` shares the id of",
        with_new_file_ids,
    );
}

#[test]
fn atlas_pictures() {
    check(
        "atlas.size",
        "2080×32",
        painted(|land| land.atlas = atlas("wide", 2080, 32)),
    );
    check("atlas.size", "4096×4096", |fixture| {
        fixture.paint_home(|home| home.atlas = atlas("wide", 4128, 32));
    });
    check("atlas.format", "DXT1", |fixture| {
        fixture.replace(OPTIONS, "NoCompression", "Speed");
    });
    check("atlas.format", "RGB8", |fixture| {
        image::RgbImage::new(64, 32)
            .save(fixture.path(ATLAS))
            .unwrap();
    });
    check("atlas.format", "no BC7", |fixture| {
        fixture.replace(OPTIONS, "NoCompression", "BC7");
    });
    let bc7 = [
        &b"DDS "[..],
        &[124, 0, 0, 0],
        &[0; 76],
        b"DX10",
        &[0; 40],
        &[98],
        &[0; 99],
    ]
    .concat();
    check("atlas.format", "no BC7", |fixture| {
        fixture.write(ATLAS, bc7);
    });
    check("atlas.tile", "outside the 16×16 atlas", |fixture| {
        atlas("small", 16, 16).save(fixture.path(ATLAS)).unwrap();
    });
    check("atlas.tile", "16×16", |fixture| {
        fixture.replace(
            "data/lands/meadow/tiles.tileset",
            "vec2u32:32; 32",
            "vec2u32:16; 16",
        );
    });
}

#[test]
fn atlas_settings() {
    check("atlas.filter", "Linear", |fixture| {
        fixture.replace(
            OPTIONS,
            "magnification_filter: Nearest",
            "magnification_filter: Linear",
        );
    });
    check("atlas.filter atlas.mips", "trilinear", |fixture| {
        fixture.remove(OPTIONS);
    });
    check("atlas.options", "byte order mark", |fixture| {
        fixture.write(
            OPTIONS,
            [&b"\xef\xbb\xbf"[..], &fixture.read(OPTIONS)].concat(),
        );
    });
}

#[test]
fn atlases_are_one_to_a_land() {
    let other = Uuid::parse_str(&id("dunes", "tile set")).unwrap();
    check(
        "atlas.duplicate",
        "both use",
        painted(|land| land.layers[0].tile_set = other),
    );
    let findings = check(
        "atlas.duplicate",
        "same bytes",
        painted(|land| land.atlas = atlas("dunes", 64, 32)),
    );
    assert!(!findings[0].is_error());
    let second = |fixture: &Fixture| {
        let tile_set = scaffold::write_tile_set(
            &fixture.path("data/lands/meadow/more"),
            scaffold::Ids(Uuid::max()),
            &atlas("more", 64, 32),
            &[],
            false,
        );
        fixture.paint("meadow", |land| {
            land.layers.push(scaffold::LayerPlan {
                name: "Props".into(),
                tile_set: tile_set.unwrap(),
                ..land.layers[0].clone()
            });
        });
    };
    check("atlas.count", "2 pictures", second);
}

#[test]
fn ui_art() {
    let icon = |fixture: &Fixture, side| {
        scaffold::write_texture(
            &fixture.path("data/ui/icon.png"),
            Uuid::max(),
            &atlas("icon", side, side),
            false,
        )
        .unwrap();
    };
    check("atlas.ui", "129×129", |fixture| icon(fixture, 129));
    check("atlas.filter", "data/ui/icon.png", |fixture| {
        icon(fixture, 128);
        fixture.remove("data/ui/icon.png.options");
    });
    check("atlas.ui", "is UI art", |fixture| {
        icon(fixture, 64);
        fixture.replace(
            "data/lands/meadow/tiles.tileset",
            &id("meadow", "atlas"),
            &Uuid::max().to_string(),
        );
    });
    check("atlas.ui", "draws from data/home/atlas.png", |fixture| {
        fixture.write(
            "data/ui/hud.ui",
            format!("Texture[Uuid<uuid:{}>]", id("home", "atlas")),
        );
    });
}

#[test]
fn all_findings_come_at_once() {
    check(
        "prefab.dependency prefab.misspelt",
        "no whole PNG",
        |fixture| {
            fixture.paint("meadow", |land| land.layer("Spawns").name = "Spwans".into());
            fixture.write(ATLAS, &fixture.read(ATLAS)[..99]);
        },
    );
    check(
        "cells.stale cells.walkable prefab.tag atlas.filter atlas.mips template.key config.range",
        "dunes",
        |fixture| {
            fixture.paint("meadow", |land| {
                land.tag = "";
                land.paint("Spawns", 0, [Cell::new(5, 5)]);
            });
            fixture.remove(OPTIONS);
            fixture.edit_template("dunes", |template| template.key.clear());
            fixture.edit_config(|config| config.budget_mb = 500);
        },
    );
}
