//! A project's folder, and the checks that boot runs on it.

use crate::pack;
use driftlands_rules::{
    Definitions, Finding, Sources, TemplateId,
    defs::{self, LandSource, PoolEntry, Seconds, paths},
    limits,
};
use serde::de::DeserializeOwned;
use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

/// The folder of packs beside a shipped program.
pub const SHIPPED_PACKS: &str = "packs";

fn shipped() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.parent()?.to_owned();
    (folder.join(paths::CONFIG).exists() && folder.join(SHIPPED_PACKS).is_dir()).then_some(folder)
}

/// A project whose definitions are valid and whose pooled lands all have content.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    definitions: Arc<Definitions>,
    /// The folder of packs, if lands come from there.
    pub(crate) packs: Option<PathBuf>,
}

impl Project {
    /// The folder of this program if `lands ship` put it there, and otherwise the current one.
    pub fn folder() -> PathBuf {
        shipped().unwrap_or_else(|| ".".into())
    }

    /// Opens the project in [`folder`](Self::folder): from its packs if it was shipped, and otherwise for
    /// `scene`, the path that Fyrox gives `Plugin::init`.
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn find(scene: Option<&str>) -> Result<Self, Vec<Finding>> {
        match shipped() {
            Some(folder) => Self::open_packed(&folder, folder.join(SHIPPED_PACKS)),
            None => Self::open_for_scene(".", scene.unwrap_or_default()),
        }
    }

    /// Opens the project in the folder `root`, which holds `data/`: validation, then the catalog check.
    ///
    /// # Errors
    /// Every finding of the first of the two that fails.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Vec<Finding>> {
        Self::boot(root.as_ref(), read_definitions(root.as_ref())?, None)
    }

    /// As [`open`](Self::open), but lands load from the packs in the folder `packs` and from nowhere else.
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn open_packed(
        root: impl AsRef<Path>,
        packs: impl AsRef<Path>,
    ) -> Result<Self, Vec<Finding>> {
        Self::boot(
            root.as_ref(),
            read_definitions(root.as_ref())?,
            Some(std::path::absolute(&packs).unwrap_or_else(|_| packs.as_ref().to_owned())),
        )
    }

    /// For the editor's Play button, which passes the open scene as `--override-scene`. If that is a land, the
    /// project has that land alone, and it docks at once. For any other scene this is [`open`](Self::open).
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn open_for_scene(
        root: impl AsRef<Path>,
        scene: impl AsRef<Path>,
    ) -> Result<Self, Vec<Finding>> {
        let (root, scene) = (root.as_ref(), scene.as_ref());
        let id = scene
            .parent()
            .and_then(Path::file_name)
            .and_then(|id| id.to_str())
            .filter(|id| scene.ends_with(paths::prefab(id)));
        let Some(id) = id else {
            return Self::open(root);
        };
        let (mut sources, mut unread) = read_sources(root);
        sources.lands.retain(|other, _| **other == *id);
        unread.retain(|finding| finding.template.as_deref().is_none_or(|other| other == id));
        if let Some(config) = &mut sources.config {
            let cells = sources.lands.get(id).and_then(|land| land.cells.as_ref());
            let listed = config
                .pool
                .iter()
                .find(|entry| *entry.template == *id)
                .and_then(|entry| entry.sockets.as_ref());
            let fitting = (0..=u8::MAX).zip(&config.sockets).filter(|(_, socket)| {
                cells.is_some_and(|cells| cells.dock(socket.side.opposite()).is_some())
            });
            if let Some((_, socket)) = fitting
                .min_by_key(|(index, _)| listed.is_some_and(|listed| !listed.contains(index)))
            {
                config.sockets = vec![socket.clone()];
                config.sockets[0].offset_seconds = Seconds(0.0);
            }
            (config.pool, config.starting_templates) =
                (vec![PoolEntry::new(id.into(), 1)], Vec::new());
        }
        Self::boot(
            root,
            sources
                .validate()
                .map_err(|found| [unread, found].concat())?,
            None,
        )
    }

    fn boot(
        root: &Path,
        definitions: Definitions,
        packs: Option<PathBuf>,
    ) -> Result<Self, Vec<Finding>> {
        let project = Self {
            root: root.to_owned(),
            definitions: Arc::new(definitions),
            packs,
        };
        let missing = project.catalog(
            project
                .definitions
                .config()
                .pool
                .iter()
                .map(|entry| &entry.template),
        );
        if missing.is_empty() {
            Ok(project)
        } else {
            Err(missing)
        }
    }

    /// The project's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its definitions.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// Looks at the content of `templates`, and loads none.
    pub(crate) fn catalog<'a>(
        &self,
        templates: impl Iterator<Item = &'a TemplateId>,
    ) -> Vec<Finding> {
        let missing = templates.filter_map(|template| {
            let (file, problem) = match &self.packs {
                Some(packs) => {
                    let file = packs.join(pack::file_name(template));
                    let problem = pack::look_at(
                        &file,
                        template,
                        &self.definitions.land(template)?.cells.walkable,
                    )
                    .err()?;
                    (
                        file.display().to_string(),
                        format!("its pack {problem}. Reinstall the game, or run `lands pack`"),
                    )
                }
                None if self.root.join(paths::prefab(template)).is_file() => return None,
                None => (
                    paths::prefab(template),
                    "its prefab is missing. Restore it, or take the land out of the pool".into(),
                ),
            };
            Some(
                Finding::error(
                    "ldu.catalog",
                    format!("`{template}` is in the pool, but {problem}."),
                )
                .template(template)
                .file(file),
            )
        });
        missing.collect()
    }
}

/// Reads and validates the definitions under `root`.
pub fn read_definitions(root: &Path) -> Result<Definitions, Vec<Finding>> {
    let (sources, unread) = read_sources(root);
    sources.validate().map_err(|found| [unread, found].concat())
}

/// Reads every definition file under `root`. Each one that cannot be read gives a finding.
pub fn read_sources(root: &Path) -> (Sources, Vec<Finding>) {
    let mut findings = Vec::new();
    let mut sources = Sources::default();
    if !root.join(paths::CONFIG).exists() {
        let folder = std::path::absolute(root).unwrap_or_else(|_| root.to_owned());
        let message = format!(
            "There is no such file in {}. Run this in a project's folder, or name one with --project.",
            folder.display()
        );
        return (
            sources,
            vec![Finding::error("config.missing", message).file(paths::CONFIG)],
        );
    }
    sources.config = read_definition(root, paths::CONFIG)
        .map_err(|finding| findings.push(*finding))
        .ok();
    sources.home = read_definition(root, paths::HOME_CELLS)
        .map_err(|finding| findings.push(*finding))
        .ok();

    for id in land_ids(root) {
        let mut note = |finding: Box<Finding>| findings.push(finding.template(&id));
        let template = read_definition(root, &paths::template(&id))
            .map_err(&mut note)
            .ok();
        let cells = read_definition(root, &paths::cells(&id))
            .map_err(&mut note)
            .ok();
        sources
            .lands
            .insert(id.into(), LandSource { template, cells });
    }
    (sources, findings)
}

/// Reads and parses the definition file `file` of the project in `root`.
pub fn read_definition<T: DeserializeOwned>(root: &Path, file: &str) -> Result<T, Box<Finding>> {
    let bytes = read_file(&root.join(file), limits::FILE_BYTES).map_err(|cause| {
        let (rule, mend) = match cause.kind() {
            io::ErrorKind::FileTooLarge => ("config.range", "Make it smaller."),
            _ if file.ends_with("cells.json") => ("config.missing", "Run `lands export`."),
            _ => ("config.missing", "Restore it."),
        };
        Finding::error(rule, format!("The file cannot be read: {cause}. {mend}")).file(file)
    })?;
    defs::parse(file, &bytes)
}

/// The bytes of the file at `path`, unless there are more than `limit_bytes`.
pub fn read_file(path: &Path, limit_bytes: u64) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > limit_bytes {
        return Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("it is past the limit of {} MB", limit_bytes >> 20),
        ));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The name of each folder of `data/lands/` that holds any of a land's files, in order.
pub fn land_ids(root: &Path) -> Vec<String> {
    // Without the folder there are no lands, and validation names each one that the pool misses.
    let folders = fs::read_dir(root.join(paths::LANDS))
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| {
            ["template.json", "cells.json", "land.rgs"]
                .iter()
                .any(|file| entry.path().join(file).exists())
        });
    let mut ids: Vec<_> = folders
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|id| !id.starts_with('.'))
        .collect();
    ids.sort();
    ids
}
