//! A save changes only the lines of what was edited.

use crate::user::{User, in_editor};
use driftlands_pipeline::stable_scene;
use driftlands_tests::{Fixture, run};
use fyrox::{
    core::{
        futures::executor::block_on,
        visitor::{Visit, Visitor},
    },
    gui::message::KeyCode,
    scene::tilemap::tileset::TileSet,
};
use fyroxed_base::{Message, scene::GameScene};
use std::{fs, path::Path};

/// Fails with the first line that differs, if stabilising `saved` does not give `file` back.
#[track_caller]
fn assert_unchanged(file: &str, saved: &[u8]) {
    let previous = fs::read_to_string(file).unwrap();
    let stable = stable_scene(Some(previous.as_bytes()), saved).unwrap();
    let stable = String::from_utf8(stable).unwrap();
    for (number, (old, new)) in (1..).zip(previous.lines().zip(stable.lines())) {
        assert_eq!(old, new, "{file}:{number}");
    }
    assert_eq!(previous.len(), stable.len());
}

fn saves_untouched(user: &mut User, file: &'static str) {
    user.then(move |editor| editor.message_sender.send(Message::LoadScene(file.into())));
    user.until(file, move |editor| {
        let path = &editor.scenes.current_scene_entry_ref().path;
        path.as_ref().is_some_and(|path| path.ends_with(file))
    });
    user.then(move |editor| {
        let controller = &mut editor.scenes.current_scene_entry_mut().controller;
        let scene = controller.downcast_mut::<GameScene>().unwrap();
        let raw = Path::new("raw.rgs");
        (scene.save(raw, &editor.settings, &mut editor.engine)).unwrap();
        assert_unchanged(file, &fs::read(raw).unwrap());
    });
}

fn saves_tile_set(user: &mut User, file: &'static str) {
    user.then(move |editor| {
        let set = block_on(editor.engine.resource_manager.request::<TileSet>(file)).unwrap();
        let mut visitor = Visitor::new();
        set.data_ref().visit("TileSet", &mut visitor).unwrap();
        assert_unchanged(file, visitor.save_ascii_to_string().as_bytes());
    });
}

#[test]
fn an_untouched_save_of_the_sample_changes_nothing() {
    in_editor(Fixture::sample, |user| {
        saves_untouched(user, "data/lands/meadow/land.rgs");
        saves_tile_set(user, "data/lands/meadow/tiles.tileset");
        // One was painted in the editor, and one was imported.
        saves_untouched(user, "data/lands/haven/land.rgs");
        saves_untouched(user, "data/lands/grove/land.rgs");
        saves_tile_set(user, "data/lands/grove/tiles.tileset");
        saves_untouched(user, "data/kinds/player.rgs");
    });
}

#[test]
fn an_untouched_save_of_a_new_project_changes_nothing() {
    let project = || {
        let fixture = Fixture::empty();
        run(fixture.root(), "lands init . --driftlands file:///x").ends_with(0);
        run(fixture.root(), "lands new reef").ends_with(0);
        fixture
    };
    in_editor(project, |user| {
        saves_untouched(user, "data/home/home.rgs");
        saves_untouched(user, "data/lands/starter/land.rgs");
        saves_untouched(user, "data/lands/reef/land.rgs");
        saves_tile_set(user, "data/lands/reef/tiles.tileset");
    });
}

#[test]
fn one_tile_changes_one_line() {
    const PREFAB: &str = "data/lands/reef/land.rgs";
    let project = || {
        let fixture = Fixture::meadow().without_spare_lands();
        run(fixture.root(), "lands new reef").ends_with(0);
        fixture.write("before.txt", fixture.read(PREFAB));
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("reef").has_open("reef");
        crate::paints(user, "Candidates_shore", [-6, 2]);
        user.clicks_cell(-6, 0)
            .sees("unsaved")
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported");
    };
    let Some(fixture) = in_editor(project, script) else {
        return;
    };
    let [before, after] = ["before.txt", PREFAB].map(|file| fixture.read(file));
    let [before, after] = [&before, &after].map(|text| text.split(|&byte| byte == b'\n'));
    assert_eq!(before.clone().count(), after.clone().count());
    assert_eq!(before.zip(after).filter(|(old, new)| old != new).count(), 1);
}
