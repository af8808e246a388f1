//! `lands new` and `lands layout --png`.

use driftlands_tests::{Fixture, Rig, rectangle, run};

#[test]
fn new_lands_pass_check_as_made_and_dock() {
    let fixture = Fixture::sample();
    run(fixture.root(), "lands new reef").ends_with(0);
    let made = run(fixture.root(), "lands new shoal --from meadow --json")
        .ends_with(0)
        .json();
    assert!(!made["sockets"].as_array().unwrap().is_empty());
    assert_eq!(fixture.pipeline().check().unwrap(), []);
    // With no terrains, a second copy of an atlas is not a biome.
    fixture.remove("data/lands/shoal/terrain.json");
    let findings = fixture.pipeline().check().unwrap();
    assert!(
        findings.len() == 1 && !findings[0].is_error(),
        "only the copy's atlas is a warning: {findings:#?}"
    );
    assert_eq!(
        fixture.read("data/lands/shoal/cells.json"),
        fixture.read("data/lands/meadow/cells.json")
    );
    fixture.edit_config(|config| config.pool.retain(|entry| *entry.template == *"reef"));
    let mut rig = Rig::solo(&fixture);
    rig.run_until(10_000);
    assert!(rig.machine().is_gate_open(0) && !rig.machine().world().lands()[0].swings().is_empty());
}

#[test]
fn a_new_land_goes_only_where_it_fits_and_gets_the_projects_bands() {
    // At the south pier, this crag has an arm that reaches where a new land would lie at the east one.
    let fixture = Fixture::new(|config| config.pool[2].sockets = Some(vec![3]));
    fixture.paint("crag", |land| {
        land.layer("Docks").tiles.retain(|(cell, _)| cell.y == 5);
        land.paint(
            "Ground",
            0,
            rectangle([5, 4], [25, 4]).chain(rectangle([25, 4], [25, 20])),
        );
    });
    fixture.export();
    assert_eq!(
        run(fixture.root(), "lands new reef --json")
            .ends_with(0)
            .json()["sockets"],
        serde_json::json!([1, 2, 3])
    );
    assert_eq!(fixture.pipeline().check().unwrap(), []);
}

#[test]
fn a_refused_land_leaves_nothing() {
    let fixture = Fixture::meadow();
    fixture.write("data/lands/dunes/land.rgs", "garbage");
    let before = fixture.files("data");
    for (line, words) in [
        ("meadow", "already"),
        ("../up", "cannot be an id"),
        ("home", "home island"),
        ("x --from medow", "`meadow`"),
        ("x --from dunes", "dunes/land.rgs"),
    ] {
        let said = run(fixture.root(), &format!("lands new {line}"))
            .ends_with(1)
            .stderr;
        assert!(said.contains(words), "{said}");
    }
    assert!(fixture.files("data") == before);
}

#[test]
fn a_layouts_picture_marks_each_node_on_its_cell() {
    let fixture = Fixture::meadow();
    let layout = run(
        fixture.root(),
        "lands layout meadow --seed 1 --socket 0 --cycle 0 --json --png layout.png",
    )
    .ends_with(0)
    .json();
    let picture = image::open(fixture.path("layout.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(picture.dimensions(), (9 * 32, 9 * 32));
    for node in layout["nodes"].as_array().unwrap() {
        let [x, y] = [0, 1].map(|axis| node["cell"][axis].as_i64().unwrap());
        let colour = driftlands_pipeline::BAND_COLOURS[usize::from(node["band"] == "inland")].1;
        assert_eq!(
            picture
                .get_pixel((x + 4) as u32 * 32 + 16, (4 - y) as u32 * 32 + 16)
                .0[..3],
            colour
        );
    }
}

#[test]
fn a_land_starts_from_one_thing_only() {
    let fixture = Fixture::empty();
    for flags in [
        "--from a --biome b",
        "--biome b --atlas c.png",
        "--from a --atlas c.png",
    ] {
        run(fixture.root(), &format!("lands new reef {flags}")).ends_with(2);
    }
}
