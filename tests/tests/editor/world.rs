//! The World tab: sockets in the viewport, the tide, the pool, the bands and the docked view.

use crate::{
    assert_passes, read,
    user::{User, in_editor, near_centre},
};
use driftlands::rules::defs::paths;
use driftlands_pipeline::scaffold::LayerPlan;
use driftlands_tests::{Fixture, rectangle};
use fyrox::{
    graph::SceneGraph,
    gui::{message::KeyCode, test::UserInterfaceTestingExtension, text_box::TextBox},
    scene::tilemap::TileMap,
};
use fyroxed_base::{Editor, scene::GameScene};
use serde_json::{Value, json};

impl User {
    /// Replaces the text of the one field that shows `old`, and presses Enter.
    fn retypes(&mut self, old: &'static str, new: &'static str) -> &mut Self {
        self.until(old, move |editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            let Some((panel, _)) = ui.find_by_name_from_root("DriftlandsLands") else {
                return false;
            };
            let found = ui.traverse_iter(panel).find(|(_, node)| {
                node.cast::<TextBox>()
                    .is_some_and(|field| field.text() == old)
            });
            let Some((_, node)) = found else { return false };
            let centre = near_centre(node);
            ui.click(centre);
            true
        });
        self.presses_ctrl(KeyCode::KeyA)
            .types(new)
            .presses(KeyCode::Enter)
    }

    /// Waits until the config has `expected` at the JSON pointer `at`. What it lacks counts as null.
    fn finds_in_config(&mut self, at: &'static str, expected: Value) -> &mut Self {
        self.until(&format!("{expected} at {at}"), move |_| {
            *read(paths::CONFIG).pointer(at).unwrap_or(&Value::Null) == expected
        })
    }
}

fn has_unsaved_changes(editor: &Editor) -> bool {
    editor.scenes.current_scene_entry_ref().has_unsaved_changes
}

#[test]
fn a_socket_is_added_dragged_and_removed_and_the_project_passes() {
    let project = || {
        let fixture = Fixture::new(|config| config.sockets.truncate(1));
        // A second east pier, so near the first that `crag` has no room at both.
        fixture.paint_home(|home| home.paint("Ground", 0, rectangle([2, -11], [12, -9])));
        fixture.export();
        fixture
    };
    let script = |user: &mut User| {
        user.clicks_exactly("World")
            .clicks("Open home")
            .until("home to be framed", |editor| {
                !editor.scenes.current_scene_entry_ref().selection.is_empty()
            })
            .sees("Click a green +");
        user.clicks_cell(4, 3)
            .sees("No land has room there")
            .clicks_cell(11, 4)
            .sees("A world needs one socket");

        user.clicks_cell(12, -10)
            .sees("Added the 2nd east pier, for meadow and dunes.")
            .finds_in_config("/pool/2/sockets", json!([0]))
            .finds_in_config("/sockets/1/offsetSeconds", json!(16));
        user.drags_cells([12, -10], [-8, 8])
            .sees("A socket goes on the end of a pier")
            .drags_cells([12, -10], [-11, 1])
            .sees("the west pier, for meadow, dunes and crag.")
            .finds_in_config("/sockets/1/anchor", json!([-12, 0]))
            .finds_in_config("/pool/2/sockets", Value::Null);
        user.drags_cells([-4, 0], [-8, 8])
            .sees("is not walkable home")
            .drags_cells([-4, 0], [-2, 2])
            .finds_in_config("/sockets/1/deposit", json!([-2, 2]));

        user.clicks_cell(-11, -4)
            .sees("Removed the socket of the west pier")
            .finds_in_config("/sockets/1", Value::Null)
            .presses_ctrl(KeyCode::KeyZ)
            .finds_in_config("/sockets/1/deposit", json!([-2, 2]))
            .presses_ctrl(KeyCode::KeyZ)
            .finds_in_config("/sockets/1/deposit", json!([-4, 0]))
            .presses_ctrl(KeyCode::KeyY)
            .finds_in_config("/sockets/1/deposit", json!([-2, 2]));

        // The lists of sockets are renumbered when an earlier one goes.
        user.clicks_cell(12, -10)
            .finds_in_config("/pool/2/sockets", json!([0, 1]))
            .clicks_cell(-11, -4)
            .finds_in_config("/pool/2/sockets", json!([0]))
            .then(|editor| assert!(!has_unsaved_changes(editor)));
    };
    let Some(fixture) = in_editor(project, script) else {
        return;
    };
    let sockets = &fixture.json(paths::CONFIG)["sockets"];
    assert_eq!(sockets[1]["anchor"], json!([12, -10]));
    assert_passes(&fixture);
}

#[test]
fn the_pacing_is_changed_and_the_shares_follow() {
    let project = || {
        Fixture::new(|config| {
            config.sockets.truncate(1);
            config.pool.truncate(2);
            config.pool[1].from_cycle = 7;
            config.pool[1].rest_cycles = 9;
        })
    };
    let script = |user: &mut User| {
        user.clicks_exactly("World")
            .clicks_exactly("Pacing")
            .retypes("7", "2")
            .finds_in_config("/pool/1/fromCycle", json!(2))
            .retypes("9", "500")
            .sees("Make it at most 100")
            .retypes("500", "0")
            .finds_in_config("/pool/1/restCycles", Value::Null);
        // Two lands at one pier must take turns, whatever their weights.
        user.clicks_exactly("Avoid")
            .finds_in_config("/repeats", json!("avoid"))
            .sees("meadow 50%")
            .clicks_exactly("Only one")
            .until("a unique land", |_| {
                read(paths::CONFIG).to_string().contains("unique")
            });
        user.clicks_exactly("Pool")
            .sees("dunes 50%")
            .retypes("5", "0")
            .sees("could be left with no land");
    };
    if let Some(fixture) = in_editor(project, script) {
        assert_passes(&fixture);
    }
}

#[test]
fn the_tide_and_the_pool_are_changed_and_a_bad_value_loses_nothing() {
    let script = |user: &mut User| {
        user.clicks_exactly("World")
            .clicks_exactly("Tide")
            .sees("0:20");
        user.retypes("20", "soon")
            .sees("'soon' is not a number of seconds")
            .retypes("soon", "8")
            .sees("Lengthen the period")
            .sees("Typed, but not saved: '8'")
            .finds_in_config("/tide/periodSeconds", json!(20));
        // The shorter window makes the period that was typed good, and both are saved.
        user.retypes("10", "4.5")
            .finds_in_config("/tide/periodSeconds", json!(8))
            .finds_in_config("/tide/windowSeconds", json!(4.5))
            .sees("0:16");

        user.clicks_exactly("Pool")
            .retypes("64", "500")
            .sees("Make it 32 to 128")
            .retypes("500", "48")
            .retypes("3", "0")
            .sees("Not in the pool")
            .retypes("1", "0")
            .finds_in_config("/pool/1", Value::Null)
            .clicks_exactly("north")
            .sees("No pooled template fits")
            .presses_ctrl(KeyCode::KeyZ)
            .finds_in_config("/pool/1/template", json!("crag"))
            .clicks_exactly("north")
            .until("a list of sockets", |_| {
                let config = read(paths::CONFIG);
                let mut pool = config["pool"].as_array().unwrap().iter();
                pool.any(|entry| entry["sockets"] == json!([0, 2]))
            });
    };
    let project = || Fixture::new(|config| config.sockets.truncate(3));
    let Some(fixture) = in_editor(project, script) else {
        return;
    };
    assert_eq!(fixture.json(paths::CONFIG)["landTemplateBudgetMB"], 48);
    assert_passes(&fixture);
}

fn meadow_has(words: &str) -> bool {
    let prefab = std::fs::read_to_string(paths::prefab("meadow")).unwrap();
    prefab.contains(words)
}

#[test]
fn a_band_gains_and_drops_a_kind_of_node_with_undo() {
    let project = || {
        let fixture = Fixture::meadow().without_spare_lands();
        fixture.edit_config(|config| config.bands[1].swings = 77);
        fixture.write("data/kinds/gold.json", r#"{"version": 1, "is": "node"}"#);
        fixture
    };
    in_editor(project, |user| {
        let tin = json!([{"node": "tin", "swings": 77, "weight": 3}]);
        user.clicks("meadow")
            .has_open("meadow")
            .clicks_exactly("World")
            .clicks_exactly("Bands")
            .clicks_exactly("Add a node")
            .finds_in_config("/bands/1/others/0/node", json!("gold"))
            .retypes("gold", "tin")
            .finds_in_config("/bands/1/others/0/node", json!("tin"))
            .retypes("1", "3")
            .finds_in_config("/bands/1/others", tin.clone());
        user.clicks_exactly("Drop")
            .finds_in_config(
                "/bands/1",
                json!({"id": "inland", "node": "berry", "swings": 77}),
            )
            .presses_ctrl(KeyCode::KeyZ)
            .finds_in_config("/bands/1/others", tin);
    });
}

#[test]
fn a_band_is_renamed_removed_and_added_in_every_land() {
    let script = |user: &mut User| {
        // The prefab is first saved by the editor, whose text differs from that of a new land.
        user.clicks("meadow")
            .has_open("meadow")
            .clicks_exactly("World")
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported")
            .clicks_exactly("Bands");
        user.retypes("shore", "Beach")
            .sees("cannot be an id")
            .retypes("Beach", "beach")
            .sees("Renamed shore to beach in every land")
            .until("the scene to close", |editor| {
                !editor.scenes.has_active_scene()
            })
            .then(|_| assert!(meadow_has("Candidates_beach") && !meadow_has("Candidates_shore")));

        user.retypes("berry", "plum")
            .finds_in_config("/bands/1/node", json!("plum"));
        user.clicks_exactly("Remove band")
            .clicks("Remove it")
            .finds_in_config("/bands/1", Value::Null)
            .clicks("meadow")
            .has_open("meadow")
            .clicks("Take it back")
            .finds_in_config("/bands/1/node", json!("plum"))
            .then(|_| assert!(meadow_has("Candidates_beach") && meadow_has("Candidates_inland")))
            .clicks_exactly("Remove band")
            .clicks("Remove it")
            .finds_in_config("/bands/1", Value::Null);

        user.retypes("", "forest")
            .finds_in_config("/bands/1/id", json!("forest"))
            .clicks("meadow")
            .has_open("meadow")
            .clicks("Findings")
            .sees("Nothing is wrong");
    };
    let Some(fixture) = in_editor(Fixture::meadow, script) else {
        return;
    };
    assert_passes(&fixture);
}

/// How many red shapes the World tab draws in the viewport.
fn red_shapes(editor: &Editor) -> usize {
    let controller = editor.scenes.current_scene_controller_ref();
    let scene = controller.downcast_ref::<GameScene>().unwrap();
    let graph = &editor.engine.scenes[scene.scene].graph;
    let (_, node) = graph.find_by_name_from_root("DriftlandsWorldView").unwrap();
    let effects = format!("{:?}", node.cast::<TileMap>().unwrap().after_effects);
    effects.matches("r: 255, g: 20, b: 30").count()
}

#[test]
fn the_docked_view_marks_an_overlap_and_is_not_saved() {
    let project = || {
        let fixture = Fixture::new(|config| config.sockets.truncate(2));
        // Rocks beyond its west dock lie on the east pier.
        fixture.paint("meadow", |land| {
            land.layers.push(LayerPlan {
                name: "Rocks".into(),
                tiles: rectangle([-6, 0], [-4, 0]).map(|cell| (cell, 0)).collect(),
                ..land.layers[0].clone()
            });
        });
        fixture.export();
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("meadow")
            .has_open("meadow")
            .clicks_exactly("World")
            .clicks("Show it docked")
            .sees("Overlaps home, on 3 cells.")
            .then(|editor| assert_eq!(red_shapes(editor), 1));
        user.clicks("at north")
            .sees("At the north pier it overlaps nothing.")
            .then(|editor| {
                assert_eq!(red_shapes(editor), 0);
                assert!(!has_unsaved_changes(editor));
            });
        user.clicks("at east")
            .sees("Overlaps home")
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported")
            .then(|_| assert!(meadow_has("Rocks") && !meadow_has("Driftlands")));
        user.clicks("Show it alone")
            .then(|editor| assert_eq!(red_shapes(editor), 0));
    };
    in_editor(project, script);
}
