//! The Cargo workspace of a new project.

use crate::{Error, commands::resolve::setup::with_attributes, files};
use std::{fs, path::Path};

/// Each file, and its text. `GAME_PACKAGE` stands for the name of the game's package.
const FILES: [(&str, &str); 15] = [
    (
        "editor/Cargo.toml",
        include_str!("../../../templates/editor/package.toml"),
    ),
    (
        "editor/src/main.rs",
        include_str!("../../../templates/editor/main.rs"),
    ),
    (
        "executor/Cargo.toml",
        include_str!("../../../templates/executor/package.toml"),
    ),
    (
        "executor/src/main.rs",
        include_str!("../../../templates/executor/main.rs"),
    ),
    (
        "game/Cargo.toml",
        include_str!("../../../templates/game/package.toml"),
    ),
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

/// Writes the workspace of the game `package` into `project`.
pub fn write(project: &Path, package: &str, dependencies: &str) -> Result<(), Error> {
    let write_text = |file: &str, text: &str| files::write(&project.join(file), text.as_bytes());
    let manifest = include_str!("../../../templates/workspace.toml");
    write_text(
        "Cargo.toml",
        &manifest.replace("# driftlands", dependencies),
    )?;
    for (file, text) in FILES {
        write_text(file, &text.replace("GAME_PACKAGE", package))?;
    }
    write_text(
        ".cargo/config.toml",
        "[alias]\nlands = \"run --quiet --package lands --\"\n",
    )?;
    let attributes = "# Fyrox's files may be text or binary, so git must never convert them.\n*.rgs -text\n*.tileset -text\n";
    write_text(".gitattributes", &with_attributes(attributes.to_owned()))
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
