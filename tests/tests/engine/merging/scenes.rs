//! The merge of one scene, judged by what the engine loads from it.

use super::{CELLS, LAND};
use driftlands::rules::{
    Cell,
    defs::{Object, Property},
};
use driftlands_pipeline::{Island, Merged, Side, merge_island, merge_scene, scaffold::LayerPlan};
use driftlands_terrain::{Brush, BrushSize, MemoryTiles, Painter, grid::Area};
use driftlands_tests::{Fixture, Sketch};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed, TestRunner},
};
use serde_json::json;
use std::collections::BTreeSet;

fn scene(fixture: &Fixture, edit: impl FnOnce(&mut Sketch)) -> Vec<u8> {
    fixture.paint("meadow", edit);
    fixture.read(LAND)
}

fn exported(fixture: &Fixture, scene: &[u8]) -> serde_json::Value {
    fixture.write(LAND, scene);
    fixture.export();
    fixture.json(CELLS)
}

fn object(id: &str, x: i32, target: Option<&str>) -> Object {
    let mut object = Object::new(id, "chest", Cell::new(x, 1));
    if let Some(target) = target.map(String::from) {
        let property = Property::Object { object: target };
        object.properties.insert("opens".into(), property);
    }
    object
}

fn with_objects(fixture: &Fixture, objects: &[Object]) -> Vec<u8> {
    scene(fixture, |land| land.objects = objects.to_vec())
}

fn places(merged: &Merged) -> Vec<&str> {
    merged.conflicts.iter().map(|it| &*it.place).collect()
}

/// Each thing is a cell, or an object that is moved, removed or added. Only one side edits each.
fn edit(land: &mut Sketch, things: &[(bool, u8)], is_made_by: impl Fn(bool) -> bool) {
    let mut tiles =
        BTreeSet::from_iter(land.layer("Ground").tiles.iter().map(|it| (it.0.x, it.0.y)));
    for (index, &(side, choice)) in (0..).zip(things) {
        let is_made = is_made_by(side);
        let id = format!("thing_{index}");
        match (choice % 5, is_made) {
            (0 | 1, true) => {
                // These cross the edges of chunks, and make some and empty others.
                let cell = (index * 3 - 18, i32::from(choice) / 8 - 16);
                if !tiles.remove(&cell) {
                    tiles.insert(cell);
                }
            }
            (2, true) => land.objects.push(object(&id, -index, None)),
            (2 | 3, false) => land.objects.push(object(&id, index, None)),
            (4, true) => land.objects.push(object(&id, index, Some("anchor"))),
            _ => {}
        }
    }
    // It is last, so each version has it at another index.
    land.objects.push(object("anchor", 0, None));
    let tiles = tiles.into_iter().map(|(x, y)| (Cell::new(x, y), 0));
    land.layer("Ground").tiles = tiles.collect();
}

#[test]
fn different_edits_give_both_in_either_order() {
    let fixture = Fixture::meadow().without_spare_lands();
    let mut runner = TestRunner::new(Config {
        cases: 8,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..Config::default()
    });
    let things = proptest::collection::vec(any::<(bool, u8)>(), 6..14);
    let outcome = runner.run(&things, |things| {
        let version = |sides: &[bool]| {
            scene(&fixture, |land| {
                edit(land, &things, |side| sides.contains(&side));
            })
        };
        let [base, first, second] = [&[][..], &[true], &[false]].map(version);
        let both = exported(&fixture, &version(&[true, false]));
        for (ours, theirs) in [(&first, &second), (&second, &first)] {
            let merged = merge_scene(&base, ours, theirs, None).unwrap();
            prop_assert_eq!(&merged.conflicts, &[]);
            prop_assert_eq!(&exported(&fixture, &merged.bytes), &both);
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_reference_follows_its_renamed_object() {
    let fixture = Fixture::meadow();
    let base = with_objects(&fixture, &[]);
    let ours = with_objects(&fixture, &[object("gate", -1, None)]);
    let theirs = [object("gate", 1, None), object("lever", 0, Some("gate"))];
    let merged = merge_scene(&base, &ours, &with_objects(&fixture, &theirs), None).unwrap();
    let objects = &exported(&fixture, &merged.bytes)["objects"];
    assert_eq!(objects[1]["id"], "gate_2");
    assert_eq!(objects[1]["cell"], json!([1, 1]));
    assert_eq!(objects[2]["properties"]["opens"]["object"], "gate_2");
}

#[test]
fn removing_what_the_other_side_uses_is_a_conflict() {
    let fixture = Fixture::meadow();
    let gate = object("gate", 1, None);
    let base = with_objects(&fixture, std::slice::from_ref(&gate));
    let ours = with_objects(&fixture, &[]);
    let theirs = with_objects(&fixture, &[gate, object("lever", 0, Some("gate"))]);
    let merged = merge_scene(&base, &ours, &theirs, Some(Side::Theirs)).unwrap();
    assert_eq!(places(&merged), ["gate, which one side removed"]);
    assert_eq!(
        exported(&fixture, &merged.bytes),
        exported(&fixture, &theirs)
    );
}

#[test]
fn an_unknown_script_is_merged_by_field() {
    let fixture = Fixture::meadow();
    let known = String::from_utf8(with_objects(&fixture, &[object("bell", 1, None)])).unwrap();
    let base = known.replace("7e1d4c52-93ab", "00000000-93ab");
    assert_ne!(base, known);
    let ours = base.replace("str:\"chest\"", "str:\"a > \\\"b\\\"\"");
    let theirs = base.replace("vec2u32:1; 1", "vec2u32:2; 2");
    let merged = merge_scene(base.as_bytes(), ours.as_bytes(), theirs.as_bytes(), None).unwrap();
    let both = ours.replace("vec2u32:1; 1", "vec2u32:2; 2");
    assert!(merged.bytes == both.as_bytes());
}

#[test]
fn merging_no_edits_changes_no_line() {
    let fixture = Fixture::sample();
    for (path, bytes) in fixture.files("data") {
        let name = path.to_string_lossy();
        if name.ends_with(".rgs") || name.ends_with("haven/tiles.tileset") {
            let merged = merge_scene(&bytes, &bytes, &bytes, None).unwrap();
            assert!(merged.bytes == bytes, "{name}");
        }
    }
}

#[test]
fn neighbouring_strokes_are_no_conflict() {
    let fixture = Fixture::meadow();
    let definition = include_str!("../../../../data/lands/meadow/terrain.json");
    fixture.write("data/lands/meadow/terrain.json", definition);
    let terrains = driftlands_pipeline::terrains::read(fixture.root(), "data/lands/meadow");
    let terrains = terrains.unwrap().unwrap();
    let with_bays = |rows: &[i32]| {
        let mut tiles = MemoryTiles::default();
        let mut painter = Painter {
            terrains: &terrains,
            tiles: &mut tiles,
            seed: 1,
        };
        painter.add_land(Area::of(Cell::default()).grown(8).cells().collect());
        for point in rows.iter().map(|&y| Cell::new(8, y).centre()) {
            painter.stroke(Brush::Water, BrushSize::Medium, point, point);
        }
        scene(&fixture, |land| {
            let ground = land.layers.remove(0);
            land.layers
                .extend(terrains.layers.iter().map(|name| LayerPlan {
                    name: name.clone(),
                    tiles: tiles.layer(name),
                    columns: terrains.columns.into(),
                    ..ground.clone()
                }));
        })
    };
    let [base, ours, theirs] = [&[][..], &[2], &[-3]].map(with_bays);
    assert_ne!(
        merge_scene(&base, &ours, &theirs, None).unwrap().conflicts,
        []
    );
    let meadow = Island::Land("meadow".into());
    let merged = merge_island(fixture.root(), &meadow, &base, &ours, &theirs, None).unwrap();
    assert_eq!(merged.conflicts, []);
}
