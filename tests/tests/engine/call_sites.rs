//! Only the lifecycle loads land content at run time.

use driftlands_tests::Fixture;
use std::path::Path;

/// The files under `folder`, of the repository, that contain any of `calls`.
fn callers(folder: &str, calls: &[&str]) -> Vec<String> {
    let sources = Fixture::files_in(&Path::new("..").join(folder));
    assert!(!sources.is_empty());
    let calling = sources.into_iter().filter(|(_, bytes)| {
        calls
            .iter()
            .any(|call| String::from_utf8_lossy(bytes).contains(call))
    });
    calling
        .map(|(file, _)| file.display().to_string())
        .collect()
}

#[test]
fn only_the_content_module_asks_the_resource_manager() {
    assert_eq!(
        callers("game/src", &[".request", ".try_request"]),
        ["content/load.rs", "content/pack_files.rs"]
    );
}

#[test]
fn the_game_loads_no_prefab_and_uses_nothing_hidden() {
    assert_eq!(
        callers(
            "executor/src",
            &[
                "Model",
                "load_scene",
                "request_untyped",
                "tooling",
                "paths::prefab"
            ]
        ),
        [""; 0]
    );
}
