//! `lands init`: a new Fyrox project with Driftlands wired in.

use crate::{
    Error, Pipeline, files,
    scaffold::{self, Ids},
};
use driftlands::rules::defs::paths;
use fyrox::core::uuid::Uuid;
use std::{fs, path::Path};

const STARTER: &str = "starter";

impl Pipeline<'_> {
    /// Makes a project in this pipeline's folder, which must have no files but `.git`: Fyrox's own template with a
    /// small game, the Lands panel, `cargo lands`, a home and a starter land. `source` is the git URL or the folder of Driftlands.
    ///
    /// # Errors
    /// If the folder has files, `source` is neither, or a file cannot be written.
    pub fn init(&mut self, source: &str) -> Result<(), Error> {
        let target = std::path::absolute(&self.root).map_err(Error::file(&self.root))?;
        let (Some(parent), Some(name)) = (target.parent(), target.file_name()) else {
            return Err(Error::Refused("Name a new folder.".into()));
        };
        if fs::read_dir(&target)
            .is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() != ".git"))
        {
            return Err(Error::Refused(format!(
                "{} is not empty. Name a new folder.",
                target.display()
            )));
        }
        let letters = name
            .to_string_lossy()
            .to_lowercase()
            .replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let is_free = |name: &&str| {
            fyrox_template_core::check_name(name).is_ok()
                && ![
                    "editor",
                    "executor",
                    "lands",
                    "driftlands",
                    "fyrox",
                    "std",
                    "core",
                    "alloc",
                ]
                .contains(name)
        };
        let package = Some(letters.trim_matches('_'))
            .filter(is_free)
            .unwrap_or("my_game");
        let dependencies = dependencies(source)?;

        // The template runs `cargo init`, which would join any workspace that it found above the folder.
        let scratch = tempfile::tempdir().map_err(Error::file(std::env::temp_dir()))?;
        fyrox_template_core::init_project(scratch.path(), package, "2d", "none", false).map_err(
            |cause| {
                Error::Refused(format!(
                    "Fyrox's project template failed, and it needs cargo: {cause}"
                ))
            },
        )?;
        fs::create_dir_all(parent).map_err(Error::file(parent))?;
        let draft = tempfile::Builder::new()
            .prefix(".new")
            .tempdir_in(parent)
            .map_err(Error::file(parent))?;
        let project = draft.path().join(name);
        wire(&scratch.path().join(package), &project, &dependencies)?;
        if let Ok(lock) = fs::read(Path::new(source).join("Cargo.lock")) {
            files::write(&project.join("Cargo.lock"), &lock)?;
        }
        let named = std::mem::replace(&mut self.root, project.clone());
        let made = self.write_world();
        self.root = named;
        made?;
        // Into the folder and not over it, because it may be someone's current one.
        fs::create_dir_all(&target).map_err(Error::file(&target))?;
        let mut entries = fs::read_dir(&project)
            .map_err(Error::file(&project))?
            .flatten();
        entries
            .try_for_each(|entry| fs::rename(entry.path(), target.join(entry.file_name())))
            .map_err(Error::file(&target))
    }

    fn write_world(&mut self) -> Result<(), Error> {
        files::write(
            &self.root.join(paths::CONFIG),
            include_bytes!("../../templates/land-dock.json"),
        )?;
        let ids = Ids(Uuid::new_v4());
        let layers = scaffold::write_art(
            &self.root.join(paths::HOME),
            ids,
            &driftlands_art::home(),
            false,
        )?;
        scaffold::write_prefab(&self.root.join(paths::HOME_PREFAB), ids, "home", &layers)?;
        self.export(&[], true)?;
        self.new_land(STARTER).map(drop)
    }
}

/// The lines of `[workspace.dependencies]` for our crates.
fn dependencies(source: &str) -> Result<String, Error> {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let place = |folder: &str| match fs::canonicalize(source) {
        Ok(checkout) if checkout.join("game/rules/Cargo.toml").exists() => Ok(format!(
            "path = {}",
            quoted(&checkout.join(folder).to_string_lossy())
        )),
        Err(_) if source.contains("://") => Ok(format!("git = {}", quoted(source))),
        _ => Err(Error::Refused(format!(
            "`{source}` is no checkout of Driftlands. Give its folder or its git URL (https://, ssh:// or file://) with --driftlands."
        ))),
    };
    let crates = [
        ("driftlands", "game"),
        ("driftlands-editor", "editor/plugin"),
        ("driftlands-pipeline", "editor/pipeline"),
    ];
    let lines = crates.map(|(name, folder)| Ok(format!("{name} = {{ {} }}", place(folder)?)));
    Ok(lines
        .into_iter()
        .collect::<Result<Vec<_>, Error>>()?
        .join("\n"))
}

/// Copies the template's game, editor and executor from `from` to `to`, with Driftlands added. Its other packages
/// stay behind: Driftlands needs threads and files, and is linked statically.
fn wire(from: &Path, to: &Path, dependencies: &str) -> Result<(), Error> {
    const NEEDS: &str = "[dependencies]";
    let edits: [(&str, &str, &str); 5] = [
        (
            "game/Cargo.toml",
            NEEDS,
            "\ndriftlands = { workspace = true }",
        ),
        (
            "executor/Cargo.toml",
            NEEDS,
            "\ndriftlands = { workspace = true }",
        ),
        (
            "editor/Cargo.toml",
            NEEDS,
            "\ndriftlands-editor = { workspace = true }",
        ),
        (
            "executor/src/main.rs",
            "EventLoop::new().unwrap()));",
            "\n    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());\n    \
             // Its watcher covers the whole current folder, which for a shipped game may be any.\n    \
             executor.set_resource_hot_reloading_enabled(cfg!(debug_assertions));",
        ),
        (
            "editor/src/main.rs",
            "fn main() {",
            "\n    let lands = driftlands_editor::LandsPlugin::new();",
        ),
    ];
    for (file, after, added) in edits {
        let text = fs::read_to_string(from.join(file)).map_err(Error::file(from.join(file)))?;
        let text = text.replacen(after, &format!("{after}{added}"), 1);
        let text = text
            .replace(
                "    editor.run(",
                "    editor.add_editor_plugin(lands);\n    editor.run(",
            )
            .replace("data/scene.rgs", &paths::prefab(STARTER))
            .replace(", fyrox::core::log::Log}", "}")
            .replace("edition = \"2021\"", "edition = \"2024\"");
        // A shipped game may be in a folder that it cannot write to.
        let lines = text
            .trim_start()
            .lines()
            .filter(|line| !line.contains("Log::set_file_name") && !line.contains("log::Log;"));
        files::write(
            &to.join(file),
            (lines.collect::<Vec<_>>().join("\n") + "\n").as_bytes(),
        )?;
    }
    files::write(
        &to.join("Cargo.toml"),
        include_str!("../../templates/workspace.toml")
            .replace("# driftlands", dependencies)
            .as_bytes(),
    )?;
    let own = [
        ("game/src/lib.rs", include_str!("../../templates/game.rs")),
        (
            "lands/Cargo.toml",
            include_str!("../../templates/lands.toml"),
        ),
        ("lands/src/main.rs", include_str!("../bin/lands.rs")),
        (
            ".cargo/config.toml",
            "[alias]\nlands = \"run --quiet --package lands --\"\n",
        ),
        (
            ".gitignore",
            "/target\n/settings.ron\n/data/resources.registry\nhistory.bin\n*.log\n",
        ),
    ];
    own.into_iter()
        .try_for_each(|(file, text)| files::write(&to.join(file), text.as_bytes()))
}
