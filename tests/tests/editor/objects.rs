//! Objects in the viewport, the fields of the selected one, and those of a kind.

use crate::{
    read,
    scene::game_scene,
    user::{User, in_editor},
    viewport::{opens_meadow, sample},
};
use driftlands::{
    from_world,
    prefab::ObjectNode,
    rules::{
        Cell, Point,
        defs::{Object, Property, paths},
    },
};
use driftlands_tests::{Fixture, run};
use fyrox::{
    graph::SceneGraph,
    gui::message::{ButtonState, KeyCode, OsEvent},
    renderer::{
        bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{
        collider::BitMask,
        mesh::buffer::{VertexAttributeUsage, VertexReadTrait},
    },
};
use fyroxed_base::{Editor, Message};
use serde_json::json;
use std::fs;

const WORDS: &str = "C:\\new \"café\"\nends\\";

/// The meadow, and the kind `notice`, which has a property of each type.
fn with_notice() -> Fixture {
    let fixture = sample();
    let notice = json!({"version": 1, "is": "object", "size": [2, 1], "properties": {
        "guards": {"type": "object", "kind": "chest"},
        "mood": {"type": "text", "default": "calm", "choices": ["calm", "cross"]},
        "price": {"type": "number", "default": 3},
        "words": {"type": "text"},
    }});
    fixture.write(&paths::kind_definition("notice"), notice.to_string());
    fixture.write_sprite_kind("notice");
    fixture
}

fn object(editor: &Editor, kind: &str) -> Object {
    let scene = game_scene(editor);
    let graph = &editor.engine.scenes[scene.scene].graph;
    let mut all = ObjectNode::read_all(graph, scene.scene_content_root).into_iter();
    all.find(|found| found.object.kind == kind).unwrap().object
}

fn notice_has(name: &'static str, value: Option<Property>) -> impl FnOnce(&mut Editor) {
    move |editor| {
        assert_eq!(
            object(editor, "notice").properties.get(name),
            value.as_ref()
        );
    }
}

/// Types `text`, which may have any letter and line breaks.
fn writes<'a>(user: &'a mut User, text: &'static str) -> &'a mut User {
    user.then(move |editor| {
        for letter in text.chars() {
            let button = match letter {
                '\n' => KeyCode::Enter,
                _ => KeyCode::KeyQ,
            };
            let ui = editor.engine.user_interfaces.first_mut();
            ui.process_os_event(&OsEvent::KeyboardInput {
                button,
                state: ButtonState::Pressed,
                text: letter.into(),
            });
        }
    })
}

/// The corners of the quads that show kinds, from back to front, as the renderer is given them.
fn pictures(editor: &Editor) -> Vec<Vec<Point>> {
    let scene = game_scene(editor);
    let graph = &editor.engine.scenes[scene.scene].graph;
    let storage = RenderDataBundleStorage::from_graph(
        graph,
        BitMask::all(),
        0.0,
        &ObserverPosition::from_camera(&graph[scene.camera_controller.camera]),
        "Forward".into(),
        RenderDataBundleStorageOptions {
            collect_lights: false,
        },
        &mut DynamicSurfaceCache::new(),
    );
    let (drawer, _) = graph.find_by_name_from_root("DriftlandsObjects").unzip();
    let mut corners = Vec::new();
    for bundle in &storage.bundles {
        if (bundle.instances.iter()).any(|instance| Some(instance.node_handle) == drawer) {
            for vertex in bundle.data.data_ref().vertex_buffer.iter() {
                let position = vertex.read_3_f32(VertexAttributeUsage::Position);
                corners.push(from_world(position.unwrap()));
            }
        }
    }
    corners.chunks(4).map(<[Point]>::to_vec).collect()
}

/// The turn and the height of the last picture that is drawn over the middle of a cell.
fn picture_at(editor: &Editor, x: i32, y: i32) -> Option<(usize, f32)> {
    pictures_at(editor, x, y).pop()
}

fn pictures_at(editor: &Editor, x: i32, y: i32) -> Vec<(usize, f32)> {
    let at = Cell::new(x, y).centre();
    let covers = |quad: &Vec<Point>| {
        quad.iter().any(|it| it.x < at.x && it.y < at.y)
            && quad.iter().any(|it| it.x > at.x && it.y > at.y)
    };
    let all = pictures(editor).into_iter().enumerate();
    all.filter(|(_, quad)| covers(quad))
        .map(|(turn, quad)| (turn, quad[0].y - quad[2].y))
        .collect()
}

#[test]
fn an_object_is_drawn_as_its_prefab() {
    let script = |user: &mut User| {
        opens_meadow(user)
            .until("the pictures", |editor| {
                picture_at(editor, 7, 4).is_some() && picture_at(editor, -5, -7).is_some()
            })
            .then(|editor| {
                assert!(picture_at(editor, 7, 4) < picture_at(editor, -5, -7));
                assert!(picture_at(editor, 7, 4).unwrap().1 < 2.0);
                let ui = editor.engine.user_interfaces.first();
                let (_, labels) = ui.find_by_name_from_root("DriftlandsLabels").unwrap();
                assert!(labels.children().len() >= 2);
            })
            .clicks_exactly("Paint")
            .clicks_exactly("chest")
            .clicks_cell(2, -5)
            .then(|editor| {
                // The crown of an oak that stands further south is drawn over it.
                assert_eq!(pictures_at(editor, 2, -5).len(), 2);
                assert_eq!(pictures_at(editor, 7, 4).len(), 1);
                fs::copy(paths::kind("lighthouse"), paths::kind("chest")).unwrap();
            })
            .until("the changed prefab", |editor| {
                picture_at(editor, 7, 4).is_some_and(|(_, height)| height >= 2.0)
            })
            .clicks("Export cells")
            .sees("its cells exported");
    };
    if let Some(fixture) = in_editor(sample, script) {
        let saved = String::from_utf8(fixture.read(&paths::prefab("meadow"))).unwrap();
        assert!(!saved.contains("Sprite") && !saved.contains("DriftlandsObjects"));
    }
}

#[test]
fn an_objects_fields_are_set_in_the_panel() {
    let script = |user: &mut User| {
        opens_meadow(user).clicks_exactly("Paint");
        user.clicks_exactly("notice").clicks_cell(2, 0);
        user.clicks("Default: 3").types("7");
        // The focus goes straight from one field to the next.
        writes(user.clicks("Not set"), WORDS)
            .clicks("cross")
            .clicks("Pick")
            .clicks_cell(-5, -7)
            .sees("There is no chest there")
            .clicks_cell(7, 4)
            .presses_ctrl(KeyCode::KeyZ)
            .then(notice_has("guards", None))
            .presses_ctrl(KeyCode::KeyZ)
            .then(notice_has("mood", None))
            .presses_ctrl(KeyCode::KeyY)
            .presses_ctrl(KeyCode::KeyY)
            .sees("Set guards of notice")
            .clicks_beside("Id", 100.0)
            .presses_ctrl(KeyCode::KeyA)
            .types("board")
            .clicks("Solid")
            .clicks("Export cells")
            .sees("its cells exported");
        user.then(|editor| {
            let id = editor.scenes.current_scene_entry_ref().id;
            editor.message_sender.send(Message::CloseScene(id));
        });
        opens_meadow(user).then(notice_has("words", Some(Property::Text(WORDS.into()))));
    };
    let Some(fixture) = in_editor(with_notice, script) else {
        return;
    };
    assert_eq!(
        fixture.json(&paths::cells("meadow"))["objects"][0],
        json!({"id": "board", "kind": "notice", "cell": [2, 0], "size": [2, 1], "solid": true,
            "properties": {"guards": {"object": "cache"}, "mood": "cross", "price": 7.0, "words": WORDS}})
    );
    run(fixture.root(), "lands check").ends_with(0);
}

#[test]
fn a_kinds_default_is_set_in_the_panel() {
    let price_is = |price: f64| {
        move |_: &mut Editor| {
            read(&paths::kind_definition("notice"))["properties"]["price"]["default"] == price
        }
    };
    in_editor(with_notice, |user| {
        opens_meadow(user).clicks_exactly("Paint");
        user.clicks_exactly("notice").clicks_cell(2, 0);
        user.clicks("Edit its kind")
            .clicks_beside("price", 120.0)
            .presses_ctrl(KeyCode::KeyA)
            .types("9")
            .clicks("Close")
            .until("the new default", price_is(9.0))
            .sees("Default: 9")
            .presses_ctrl(KeyCode::KeyZ)
            .until("the old default", price_is(3.0))
            .sees("Default: 3");
    });
}
