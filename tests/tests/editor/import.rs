//! The Import form, and working on in an imported land.

use crate::user::{in_editor, listed, texts};
use driftlands_tests::Fixture;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{image::Image, message::KeyCode, test::UserInterfaceTestingExtension},
    scene::{
        base::BaseBuilder,
        light::{BaseLightBuilder, point::PointLightBuilder},
    },
};
use fyroxed_base::{
    Editor, Message,
    command::Command,
    scene::{GameScene, commands::graph::AddNodeCommand},
};
use std::fs;

fn project() -> Fixture {
    let fixture = Fixture::sample();
    for file in ["grove.tmx", "grove.png"] {
        fixture.write(file, fs::read(format!("../assets/maps/{file}")).unwrap());
    }
    fixture
}

fn has_node(editor: &Editor, name: &str) -> bool {
    let scene = editor
        .scenes
        .current_scene_controller_ref()
        .downcast_ref::<GameScene>();
    scene.is_some_and(|scene| {
        editor.engine.scenes[scene.scene]
            .graph
            .find_by_name_from_root(name)
            .is_some()
    })
}

#[test]
fn the_form_keeps_its_fields_after_an_error_and_shows_the_map() {
    in_editor(project, |user| {
        user.clicks("Import")
            .types("woods")
            .clicks_beside("Map file", 150.0)
            .types("grove.tm")
            .clicks("Make it")
            .sees("grove.tm cannot be imported")
            .clicks_beside("Map file", 200.0)
            .presses(KeyCode::End)
            .types("x")
            .clicks("Preview it")
            .sees("Walls are red");
        user.until("the picture", |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut images = ui
                .traverse_iter(ui.root())
                .filter(|(_, node)| node.cast::<Image>().is_some());
            images.any(|(_, node)| node.height().round() == 200.0)
        });
        user.clicks("Make it")
            .has_open("woods")
            .sees("Made woods as a draft");
    });
}

#[test]
fn clicks_in_the_preview_are_remembered() {
    let walled_island = || {
        let fixture = Fixture::sample();
        let folder = "../editor/import/tests/maps/cases/walled-island-in-sea";
        for file in ["map.tmx", "sheet.png"] {
            fixture.write(file, fs::read(format!("{folder}/{file}")).unwrap());
        }
        fixture
    };
    let edited = in_editor(walled_island, |user| {
        user.clicks("Import")
            .types("reef")
            .clicks_beside("Map file", 150.0)
            .types("map.tmx")
            .clicks("Preview it")
            .sees("84 cells of ground are cut off");
        user.then(|editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            let (_, picture) = ui.find_by_name_from_root("DriftlandsMapPicture").unwrap();
            let bounds = picture.screen_bounds();
            // The map has 12 by 10 cells, and a border of one.
            let share = Vector2::new(2.5 / 14.0, 9.5 / 12.0);
            ui.click(bounds.position + bounds.size.component_mul(&share));
        });
        user.sees("Objects are cut off")
            .clicks("Things")
            .clicks("skip")
            .until("a preview without objects", |editor| {
                let texts = texts(editor);
                !texts.iter().any(|text| text == "object layer")
            })
            .clicks("Make it")
            .has_open("reef");
    });
    if let Some(fixture) = edited {
        let file = fixture.root().join("data/lands/reef/import.json");
        let record = fs::read_to_string(file).unwrap();
        assert!(record.contains(r#""groundAt": "1,8""#), "{record}");
        assert!(record.contains("Things=skip"), "{record}");
    }
}

#[test]
fn a_saved_map_updates_its_land_and_a_light_that_was_added_stays() {
    let edited = in_editor(project, |user| {
        user.clicks("Import")
            .types("woods")
            .clicks_beside("Map file", 150.0)
            .types("grove.tmx")
            .clicks("Make it")
            .has_open("woods");
        user.then(|editor| {
            let light = PointLightBuilder::new(BaseLightBuilder::new(
                BaseBuilder::new().with_name("Lantern"),
            ));
            let add = AddNodeCommand::new(light.build_node(), Default::default(), false);
            editor
                .message_sender
                .send(Message::DoCommand(Command::new(add)));
        });
        user.until("the light", |editor| has_node(editor, "Lantern"));
        user.until("a check of the new land", |editor| {
            !listed(editor).iter().any(|text| text == "checking")
        });
        user.then(|_| {
            let map = fs::read_to_string("grove.tmx").unwrap();
            fs::write(
                "grove.tmx",
                map.replace(r#"name="Detail""#, r#"name="Moss""#),
            )
            .unwrap();
        });
        user.sees("Save woods, and it is updated")
            .clicks("Export cells")
            .sees("Updated woods");
        user.until("the updated scene", |editor| {
            has_node(editor, "Moss") && has_node(editor, "Lantern") && !has_node(editor, "Detail")
        });
    });
    if let Some(fixture) = edited {
        let findings = fixture.pipeline().check().unwrap();
        assert!(
            findings
                .iter()
                .all(|finding| finding.rule == "atlas.duplicate"),
            "{findings:?}"
        );
    }
}
