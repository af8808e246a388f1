//! New kind, and a kind that follows its art.

use crate::user::in_editor;
use driftlands_tests::{
    Fixture,
    aseprite::{Sprite, WALKER},
};
use fyrox::{
    graph::SceneGraph,
    gui::{image::Image, message::KeyCode},
};
use std::{fs, path::Path};

const PREFAB: &str = "data/kinds/bat.rgs";

fn project() -> Fixture {
    let fixture = Fixture::meadow();
    let tags = &WALKER[..5];
    fixture.write("bat.aseprite", Sprite { side: 16, tags }.file());
    fixture
}

#[test]
fn a_kind_is_previewed_made_and_follows_its_file() {
    in_editor(project, |user| {
        user.clicks("meadow")
            .has_open("meadow")
            .clicks("Paint")
            .clicks("New kind")
            .clicks_beside("Art file", 150.0)
            .types("bat.aseprite")
            .clicks("Preview it")
            .sees("walk left");
        let mut first = None;
        user.until("the preview to move", move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let mut images = (ui.traverse_iter(ui.root())).filter_map(|it| it.1.cast::<Image>());
            let shown = images.find(|it| it.width() == 54.0).map(|it| *it.uv_rect);
            shown.is_some_and(|uv| *first.get_or_insert(uv) != uv)
        });
        user.clicks("Make it")
            .sees("Made the kind bat")
            .presses_ctrl(KeyCode::KeyZ)
            .until("the undo", |_| !Path::new(PREFAB).exists())
            .presses_ctrl(KeyCode::KeyY)
            .until("the redo", |_| Path::new(PREFAB).exists())
            .then(|_| {
                let tags = &WALKER;
                fs::write("bat.aseprite", Sprite { side: 16, tags }.file()).unwrap();
            })
            .sees("The kind bat has followed its art")
            .then(|_| assert!(fs::read_to_string(PREFAB).unwrap().contains("death")));
    });
}
