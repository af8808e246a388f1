//! The Select tool, and flood fill.

use crate::{
    assert_passes,
    paint::{LAVA, remembers_tiles, sheet_tile, with_own_sheet},
    scene::tile_at,
    user::{User, in_editor},
};
use driftlands::{
    LandObject, ObjectProperty, PropertyValue,
    prefab::ObjectNode,
    rules::defs::{Object, Property},
};
use driftlands_terrain::Tile;
use driftlands_tests::{Fixture, run};
use fyrox::{core::ComponentProvider, gui::message::KeyCode};
use fyroxed_base::{Editor, command::CommandContext, scene::GameScene};

const PINE_TRUNK: Tile = 68;
const PINE_TIP: Tile = 69;

fn with_two_lands() -> Fixture {
    let fixture = with_own_sheet();
    run(fixture.root(), "lands new cinder --draft --biome volcano").ends_with(0);
    fixture
}

fn game_scene(editor: &Editor) -> &GameScene {
    let controller = editor.scenes.current_scene_controller_ref();
    controller.downcast_ref().unwrap()
}

fn object_nodes(editor: &Editor) -> Vec<ObjectNode> {
    let scene = game_scene(editor);
    let graph = &editor.engine.scenes[scene.scene].graph;
    ObjectNode::read_all(graph, scene.scene_content_root)
}

/// Each object, as `id x y` and the ids that it links to.
fn objects(editor: &Editor) -> Vec<String> {
    let describe = |Object {
                        id,
                        cell,
                        properties,
                        ..
                    }| {
        let mut text = format!("{id} {} {}", cell.x, cell.y);
        for property in properties.values() {
            if let Property::Object { object } = property {
                text += &format!(" {object}");
            }
        }
        text
    };
    let nodes = object_nodes(editor).into_iter();
    nodes.map(|node| describe(node.object)).collect()
}

fn link_second_object_to_first(editor: &mut Editor) {
    let (nodes, scene) = (object_nodes(editor), game_scene(editor).scene);
    let node = &mut editor.engine.scenes[scene].graph[nodes[1].node];
    let script = node.try_get_script_mut::<LandObject>().unwrap();
    script.properties.push(ObjectProperty {
        name: "opens".into(),
        value: PropertyValue::Object(nodes[0].node),
    });
}

fn last_step(editor: &mut Editor) -> String {
    let stack = &mut editor.scenes.current_scene_entry_mut().command_stack;
    stack.commands[stack.top.unwrap()].name(&NoContext)
}

#[derive(ComponentProvider)]
struct NoContext;

impl CommandContext for NoContext {}

fn has_pine(editor: &Editor, x: i32, y: i32) -> bool {
    tile_at(editor, "Things", x, y) == sheet_tile(PINE_TRUNK)
        && tile_at(editor, "Tops", x, y + 2) == sheet_tile(PINE_TIP)
}

#[test]
fn a_garden_is_moved_and_copied_to_another_land() {
    let script = |user: &mut User| {
        user.clicks("volcano").has_open("volcano");
        user.clicks_exactly("Paint");
        user.clicks_exactly("Pine").clicks_cell(-3, 2);
        user.clicks_exactly("Road").drags_cells([-3, 0], [-2, 0]);
        user.clicks("Another kind")
            .types("gate")
            .presses(KeyCode::Enter);
        user.clicks_cell(-4, 1).clicks_cell(-2, 1);
        user.then(link_second_object_to_first);
        let is_as_before = remembers_tiles(user);

        user.clicks_exactly("Select").drags_cells([-4, -1], [-1, 2]);
        user.drags_cells([-3, 1], [2, 1]).then(|editor| {
            assert!(has_pine(editor, 2, 2));
            assert_eq!(tile_at(editor, "Tops", -3, 4), None);
            assert!(tile_at(editor, "Ground", -3, 1).is_some());
            assert_eq!(objects(editor), ["gate 1 1", "gate_2 3 1 gate"]);
            assert_eq!(last_step(editor), "Move Selection");
        });
        user.presses_ctrl(KeyCode::KeyC);
        user.presses_ctrl(KeyCode::KeyZ).then(is_as_before);
        let is_as_before = remembers_tiles(user);

        user.clicks_exactly("Paste")
            .clicks_cell(3, -2)
            .then(|editor| {
                assert!(has_pine(editor, 2, -1) && has_pine(editor, -3, 2));
                assert_eq!(objects(editor)[2..], ["gate_3 1 -2", "gate_4 3 -2 gate_3"]);
            });
        user.presses_ctrl(KeyCode::KeyZ).then(is_as_before);
        user.then(|editor| assert_eq!(objects(editor), ["gate -4 1", "gate_2 -2 1 gate"]));

        user.clicks("cinder").has_open("cinder");
        user.clicks_exactly("Paint").presses_ctrl(KeyCode::KeyV);
        user.clicks_cell(0, 0).sees("Pasted").then(|editor| {
            assert!(has_pine(editor, -1, 1));
            assert_eq!(objects(editor), ["gate -2 0", "gate_2 0 0 gate"]);
        });
        user.presses_ctrl(KeyCode::KeyS).sees("its cells exported");
    };
    if let Some(fixture) = in_editor(with_two_lands, script) {
        assert_passes(&fixture);
    }
}

#[test]
fn a_click_takes_a_whole_stamp_or_fills() {
    let script = |user: &mut User| {
        user.clicks("volcano").has_open("volcano");
        user.clicks_exactly("Paint");
        user.clicks_exactly("Pine").clicks_cell(-3, 2);
        let is_as_before = remembers_tiles(user);
        user.clicks_exactly("Select").clicks_cell(-3, 4);
        user.drags_cells([-3, 4], [12, 4]).sees("no room");
        user.then(is_as_before);

        let is_as_before = remembers_tiles(user);
        // The second must not reach the editor, which has `Ground` selected.
        user.presses(KeyCode::Delete).presses(KeyCode::Delete);
        user.then(|editor| {
            assert_eq!(tile_at(editor, "Things", -3, 2), None);
            assert_eq!(last_step(editor), "Delete Pine");
        });
        user.presses_ctrl(KeyCode::KeyZ).then(is_as_before);

        let is_as_before = remembers_tiles(user);
        user.clicks_exactly("Lava").clicks_exactly("Fill");
        user.clicks_cell(0, 0).then(|editor| {
            let is_lava = |&x: &i32| tile_at(editor, "Ground", x, 0) == sheet_tile(LAVA);
            assert!((-7..=7).filter(is_lava).count() > 4);
        });
        user.presses_ctrl(KeyCode::KeyZ).then(is_as_before);
    };
    in_editor(with_own_sheet, script);
}
