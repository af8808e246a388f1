//! The Cargo workspace of a new project: Fyrox's template, edited to use Driftlands.

use super::STARTER_LAND;
use crate::{Error, commands::resolve::setup::with_attributes, files};
use driftlands::rules::defs::paths;
use std::{fs, path::Path};

/// A change to one file of Fyrox's template: the first `find` becomes `replace`.
struct Edit {
    file: &'static str,
    find: &'static str,
    replace: &'static str,
}

/// The only files that are taken from Fyrox's template. Its other packages are left out, because
/// Driftlands needs threads and files, and is linked statically.
const EDITS: [Edit; 5] = [
    Edit {
        file: "game/Cargo.toml",
        find: "[dependencies]",
        replace: "[dependencies]\ndriftlands = { workspace = true }\nrules = { path = \"../rules\" }",
    },
    Edit {
        file: "executor/Cargo.toml",
        find: "[dependencies]",
        replace: "[dependencies]\ndriftlands = { workspace = true }",
    },
    Edit {
        file: "editor/Cargo.toml",
        find: "[dependencies]",
        replace: "[dependencies]\ndriftlands-editor = { workspace = true }",
    },
    Edit {
        file: "executor/src/main.rs",
        find: "let mut executor = Executor::new(Some(EventLoop::new().unwrap()));",
        replace: "// The engine would name every file that it reads.
    fyrox::core::log::Log::set_log_info(false);
    let has_window = !std::env::args_os().any(|word| word == \"--headless\");
    let mut executor = Executor::new(has_window.then(|| EventLoop::new().unwrap()));
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
    // Its watcher covers the whole current folder, which for a shipped game may be any.
    executor.set_resource_hot_reloading_enabled(cfg!(debug_assertions));",
    },
    Edit {
        file: "editor/src/main.rs",
        find: "fn main() {",
        replace: "fn main() -> std::process::ExitCode {
    // The Lands panel starts this program again to read prefabs. Such a run opens no editor.
    if let Some(code) = driftlands_editor::run_worker_if_asked() {
        return code;
    }
    let lands = driftlands_editor::LandsPlugin::new();",
    },
];

/// The files that are ours, and are written as they are.
const FILES: [(&str, &str); 10] = [
    (
        "game/src/lib.rs",
        include_str!("../../../templates/game/lib.rs"),
    ),
    (
        "game/src/hero.rs",
        include_str!("../../../templates/game/hero.rs"),
    ),
    (
        "rules/Cargo.toml",
        include_str!("../../../templates/rules/package.toml"),
    ),
    (
        "rules/src/lib.rs",
        include_str!("../../../templates/rules/lib.rs"),
    ),
    (
        "rules/tests/play.rs",
        include_str!("../../../templates/rules/play.rs"),
    ),
    (
        "server/Cargo.toml",
        include_str!("../../../templates/server/package.toml"),
    ),
    (
        "server/src/main.rs",
        include_str!("../../../templates/server/main.rs"),
    ),
    (
        "lands/Cargo.toml",
        include_str!("../../../templates/lands.toml"),
    ),
    ("lands/src/main.rs", include_str!("../../bin/lands.rs")),
    (".gitignore", include_str!("../../../templates/gitignore")),
];

/// The end of the editor's `main` in Fyrox's template, and what takes its place.
const RUN_EDITOR: &str = "    editor.run(event_loop)";
const RUN_EDITOR_WITH_PANEL: &str = "    editor.add_editor_plugin(lands);
    editor.run(event_loop);
    std::process::ExitCode::SUCCESS";

/// Writes the workspace into `project`, from Fyrox's template in the folder `template`.
pub fn write(template: &Path, project: &Path, dependencies: &str) -> Result<(), Error> {
    let write_text = |file: &str, text: &str| files::write(&project.join(file), text.as_bytes());
    for edit in EDITS {
        let path = template.join(edit.file);
        let text = driftlands_project::files::read_text(&path).map_err(Error::file(&path))?;
        let text = text
            .replacen(edit.find, edit.replace, 1)
            .replace(RUN_EDITOR, RUN_EDITOR_WITH_PANEL)
            .replace("data/scene.rgs", &paths::prefab(STARTER_LAND))
            .replace("edition = \"2021\"", "edition = \"2024\"");
        write_text(edit.file, &without_log_file(text.trim_start()))?;
    }

    let manifest = include_str!("../../../templates/workspace.toml");
    write_text(
        "Cargo.toml",
        &manifest.replace("# driftlands", dependencies),
    )?;
    for (file, text) in FILES {
        write_text(file, text)?;
    }
    write_text(
        ".cargo/config.toml",
        "[alias]\nlands = \"run --quiet --package lands --\"\n",
    )?;
    let attributes = "# Fyrox's files may be text or binary, so git must never convert them.\n*.rgs -text\n*.tileset -text\n";
    write_text(".gitattributes", &with_attributes(attributes.to_owned()))
}

/// Takes out the code that opens a log file: a shipped game may be in a folder that is read-only.
fn without_log_file(source: &str) -> String {
    let source = source.replace(", fyrox::core::log::Log}", "}");
    let mut kept = String::new();
    for line in source.lines() {
        if !line.contains("Log::set_file_name") && !line.contains("log::Log;") {
            kept.push_str(line);
            kept.push('\n');
        }
    }
    kept
}

/// The lines of `[workspace.dependencies]` that take our crates from `source`.
pub fn dependency_lines(source: &str) -> Result<String, Error> {
    let crates = [
        ("driftlands", "game"),
        ("driftlands-editor", "editor/plugin"),
        ("driftlands-pipeline", "editor/pipeline"),
        ("driftlands-project", "game/project"),
        ("driftlands-rules", "game/rules"),
        ("driftlands-server", "game/server"),
    ];
    let mut lines = Vec::new();
    for (name, folder) in crates {
        lines.push(format!("{name} = {{ {} }}", location(source, folder)?));
    }
    Ok(lines.join("\n"))
}

/// The `path` or `git` key for the crate that is in `folder` of the repository `source`.
fn location(source: &str, folder: &str) -> Result<String, Error> {
    // A JSON string is a TOML string too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    // On Windows a canonical path starts with `\\?\`, after which `/` and `..` do not work.
    let checkout = if cfg!(windows) && Path::new(source).exists() {
        std::path::absolute(source)
    } else {
        fs::canonicalize(source)
    };
    match checkout {
        Ok(checkout) if checkout.join("game/rules/Cargo.toml").exists() => {
            let path = checkout.join(folder);
            Ok(format!("path = {}", quoted(&path.to_string_lossy())))
        }
        Err(_) if source.contains("://") => Ok(format!("git = {}", quoted(source))),
        _ => Err(Error::Refused(format!(
            "`{source}` is no checkout of Driftlands. Give its folder or its git URL (https://, ssh:// or file://) with --driftlands."
        ))),
    }
}
