//! The Co-op page. The project's `executor` is a small real package, which notes how it was started.
#![cfg(target_os = "linux")]

use crate::user::{User, in_editor};
use driftlands_tests::Fixture;
use fyrox::gui::message::KeyCode;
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

fn enters(user: &mut User, label: &'static str, number: &'static str) {
    user.clicks_beside(label, 160.0)
        .presses_ctrl(KeyCode::KeyA)
        .types(number)
        .presses(KeyCode::Enter);
}

#[test]
fn two_lagged_players_start_and_stop() {
    let script = |user: &mut User| {
        builds_in_the_project(user)
            .clicks("meadow")
            .has_open("meadow")
            .clicks("Co-op");
        enters(user, "Lag, in ms", "150");
        enters(user, "Loss, in %", "10");
        user.clicks("Dock only meadow")
            .clicks("Play together")
            .sees("Playing.")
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
