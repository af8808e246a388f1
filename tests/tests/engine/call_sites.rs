//! Only the lifecycle loads land content at run time.

use driftlands_tests::Fixture;
use std::path::Path;

/// The files under `folder` of the repository that contain any of `calls`, apart from those that
/// hold only tests.
fn callers(folder: &str, calls: &[&str]) -> Vec<String> {
    let sources = Fixture::files_in(&Path::new("..").join(folder));
    assert!(!sources.is_empty());
    let mut files = Vec::new();
    for (file, bytes) in sources {
        // A window has a request too, which loads nothing.
        let text = String::from_utf8_lossy(&bytes).replace(".request_inner_size", "");
        if !file.ends_with("tests.rs") && calls.iter().any(|call| text.contains(call)) {
            files.push(file.display().to_string());
        }
    }
    files
}

#[test]
fn only_the_content_module_asks_the_resource_manager() {
    assert_eq!(
        callers("game/src", &[".request", ".try_request"]),
        ["content/load.rs", "content/pack_files.rs"]
    );
}

#[test]
fn the_game_loads_no_prefab() {
    let calls = [
        "<Model>",
        "load_scene",
        "request_untyped",
        "loader",
        "paths::prefab",
    ];
    assert_eq!(callers("game/sample/src", &calls), [""; 0]);
}
