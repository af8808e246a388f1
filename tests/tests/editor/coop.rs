//! The Co-op page. The project's `executor` is a small real package, which notes how it was started.
#![cfg(target_os = "linux")]

use crate::user::{User, in_editor};
use driftlands_tests::Fixture;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    gui::{UiNode, test::UserInterfaceTestingExtension, text::Text},
};
use std::{fs, path::Path};

const GAME: &str = r#"fn main() {
    let flags: Vec<String> = std::env::args().collect();
    let role = if flags[1] == "--host" { "host" } else { "guest" };
    let note = format!("{} {}", std::process::id(), flags.join(" "));
    std::fs::write(format!("{role}.part"), note).unwrap();
    std::fs::rename(format!("{role}.part"), role).unwrap();
    println!("invitation here");
    std::thread::sleep(std::time::Duration::from_secs(100));
}"#;

fn project(game: &str) -> Fixture {
    let fixture = Fixture::meadow().without_spare_lands();
    let manifest = "[package]\nname = 'executor'\nedition = '2024'\n[workspace]";
    fixture.write("Cargo.toml", manifest);
    fixture.write("src/main.rs", game);
    fixture
}

/// Keeps this package away from the workspace's own `executor`. Call it in the editor's process.
fn builds_in_the_project(user: &mut User) -> &mut User {
    // SAFETY: This process runs one test, and has started no thread yet.
    unsafe {
        std::env::remove_var("CARGO_TARGET_DIR");
        std::env::remove_var("CARGO");
    }
    user
}

fn is_running(role: &str) -> bool {
    let note = fs::read_to_string(role).unwrap();
    let (process, _) = note.split_once(' ').unwrap();
    Path::new("/proc").join(process).exists()
}

/// Clicks the field and types, as on a frame that is slower than the user.
fn enters_in_one_frame(user: &mut User, label: &'static str, keys: &'static str) {
    user.sees(label).then(move |editor| {
        let ui = editor.engine.user_interfaces.first_mut();
        let is_label = |node: &UiNode| node.cast::<Text>().is_some_and(|text| text.text() == label);
        let (_, node) = ui.find_from_root(&mut |node| is_label(node)).unwrap();
        let field = node.screen_position() + Vector2::new(160.0, 8.0);
        ui.click(field);
        ui.type_text(keys);
    });
}

#[test]
fn two_lagged_players_start_and_stop() {
    let script = |user: &mut User| {
        builds_in_the_project(user)
            .clicks("meadow")
            .has_open("meadow")
            .clicks("Co-op");
        enters_in_one_frame(user, "Lag, in ms", "150");
        // Fyrox has forgotten Ctrl by the time it reads the A of a quick Ctrl+A.
        enters_in_one_frame(user, "Loss, in %", "a10");
        user.clicks("Dock only meadow")
            .clicks("Play together")
            .sees("Playing.")
            .sees("Players: 2. Lag: 150 ms. Loss: 10%.")
            .until("the guest", |_| Path::new("guest").exists())
            .then(|_| {
                let guest = fs::read_to_string("guest").unwrap();
                assert!(guest.contains("--join here --lag 150 --loss 10"), "{guest}");
                assert!(guest.contains("--land=meadow"), "{guest}");
                assert!(is_running("host") && is_running("guest"));
            })
            .clicks("Stop playing")
            .sees("The games have ended.")
            .sees("Play together")
            .then(|_| assert!(!is_running("host") && !is_running("guest")));
    };
    in_editor(|| project(GAME), script);
}

#[test]
fn a_failed_build_is_told() {
    let script = |user: &mut User| {
        builds_in_the_project(user)
            .clicks("Co-op")
            .clicks("Play together")
            .sees("did not build")
            .sees("Play together");
    };
    in_editor(|| project("not Rust"), script);
}
