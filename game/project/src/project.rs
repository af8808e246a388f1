//! Opening a project to play it: finding its folder, and the checks that run at boot.

use crate::{
    definitions::{self, read_definitions, read_sources_with_drafts},
    files::{self, FileLock},
    kinds::kinds,
    land_match::LandMatch,
    pack, packs_lock, stamp,
};
use driftlands_rules::{
    Definitions, Finding, HostOptions, ProjectStamp, Save, Sources, TemplateId,
    defs::{Cells, Config, PoolEntry, Seconds, Socket, paths},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// The name of the folder of packs beside a shipped program.
pub const SHIPPED_PACKS: &str = "packs";
/// The name of the list of files that `lands ship` writes beside a shipped program.
pub const SHIPPED_MANIFEST: &str = "lands-manifest.json";

/// A game's content on disk: the folder that holds `data/`, and the definitions read from it.
///
/// Opening one validates the definitions, and checks that each land in the pool has a prefab or a
/// pack. It loads no land. Open it once at start-up, usually with [`find`](Self::find), and give
/// it to `Driftlands::new`.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
    definitions: Arc<Definitions>,
    stamp: ProjectStamp,
    kinds: Vec<String>,
    packs: Option<PathBuf>,
    /// Whether this machine loads lands, as all but a dedicated server do.
    needs_content: bool,
    /// Keeps `lands` from changing the packs under the game.
    _packs_lock: Option<Arc<FileLock>>,
}

impl Project {
    /// The folder that [`find`](Self::find) opens: that of the running program if `lands ship` put
    /// it there, and otherwise the current one.
    pub fn folder() -> PathBuf {
        shipped_folder().unwrap_or_else(|| ".".into())
    }

    /// Whether `lands ship` put the running program where it is, even if files have been lost since.
    pub fn is_shipped() -> bool {
        shipped_folder().is_some()
    }

    /// Opens the project of the running game. Call it in `Plugin::init`, and pass the scene path
    /// that Fyrox gives that method.
    ///
    /// A shipped game loads lands from its packs. Any other opens the current folder with
    /// [`open_for_scene`](Self::open_for_scene).
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn find(scene: Option<&str>) -> Result<Self, Vec<Finding>> {
        let Some(folder) = shipped_folder() else {
            return Self::open_for_scene(".", scene.unwrap_or_default());
        };
        for (rule, part) in [
            ("ldu.catalog", SHIPPED_PACKS),
            ("config.missing", paths::CONFIG),
        ] {
            let path = folder.join(part);
            if !path.exists() {
                let message = "This part of the game is missing. Reinstall the game.";
                return Err(vec![Finding::error(rule, message).file(path.display())]);
            }
        }
        Self::open_packed(&folder, folder.join(SHIPPED_PACKS))
    }

    /// Opens the project in the folder `root`, which holds `data/`. Lands load from their prefabs.
    ///
    /// # Errors
    /// Every mistake in the definitions or, if they have none, every missing prefab.
    pub fn open(root: impl AsRef<Path>) -> Result<Self, Vec<Finding>> {
        let root = root.as_ref();
        Self::checked(root, read_definitions(root)?, None)
    }

    /// Opens the project in the folder `root`, which holds `data/`. Lands load only from the packs
    /// that `lands pack` wrote to the folder `packs`.
    ///
    /// Until the project and its clones are dropped, `lands pack` and `lands ship` refuse to change
    /// that folder. It may be read-only.
    ///
    /// # Errors
    /// Every mistake in the definitions or, if they have none, every missing, damaged or stale pack.
    pub fn open_packed(
        root: impl AsRef<Path>,
        packs: impl AsRef<Path>,
    ) -> Result<Self, Vec<Finding>> {
        let root = root.as_ref();
        let packs = files::absolute(packs.as_ref());
        let lock = packs_lock::lock_for_play(&packs).map_err(|finding| vec![*finding])?;
        Ok(Self {
            _packs_lock: lock.map(Arc::new),
            ..Self::checked(root, read_definitions(root)?, Some(packs))?
        })
    }

    /// Opens only the JSON of the project in the folder `root`, for a host that loads no land. No
    /// prefab or pack need be there.
    ///
    /// # Errors
    /// Every mistake in the definitions.
    pub fn open_definitions(root: impl AsRef<Path>) -> Result<Self, Vec<Finding>> {
        let root = root.as_ref();
        Ok(Self::without_content(root, read_definitions(root)?))
    }

    /// Opens the project in `root` for the editor's Play button, which passes the open scene as
    /// `--override-scene`.
    ///
    /// If `scene` is a land's prefab, the project has that land alone, and it docks at once, even
    /// if it is a draft. For any other scene this is [`open`](Self::open).
    ///
    /// # Errors
    /// Every finding of the first check that fails.
    pub fn open_for_scene(
        root: impl AsRef<Path>,
        scene: impl AsRef<Path>,
    ) -> Result<Self, Vec<Finding>> {
        let root = root.as_ref();
        let Some(id) = land_of_scene(scene.as_ref()) else {
            return Self::open(root);
        };
        let (mut sources, mut unread) = read_sources_with_drafts(root, &[id.to_owned()]);
        keep_only_land(&mut sources, id);
        unread.retain(|finding| finding.template.as_deref().is_none_or(|other| other == id));
        Self::checked(root, definitions::validate(sources, unread)?, None)
    }

    fn without_content(root: &Path, definitions: Definitions) -> Self {
        Self {
            root: root.to_owned(),
            stamp: stamp::read(root, definitions.config()),
            definitions: Arc::new(definitions),
            kinds: kinds(root),
            packs: None,
            needs_content: false,
            _packs_lock: None,
        }
    }

    /// The project, if each land in its pool has content.
    fn checked(
        root: &Path,
        definitions: Definitions,
        packs: Option<PathBuf>,
    ) -> Result<Self, Vec<Finding>> {
        let project = Self {
            packs,
            needs_content: true,
            ..Self::without_content(root, definitions)
        };
        let mut findings = Vec::new();
        for entry in &project.definitions.config().pool {
            if let Some(finding) = project.content_problem(&entry.template) {
                findings.push(finding);
            }
        }
        if findings.is_empty() {
            Ok(project)
        } else {
            Err(findings)
        }
    }

    /// The project's folder, which holds `data/`.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The validated config, home's cells, and each land's template and cells.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// The folder of packs, if lands come from there.
    pub fn packs(&self) -> Option<&Path> {
        self.packs.as_deref()
    }

    /// The kinds that have a prefab in `data/kinds/`, sorted.
    pub fn kinds(&self) -> &[String] {
        &self.kinds
    }

    /// What this project's saves are marked with. The id is the config's `projectId`,
    /// and is fit to be a file's name. The name is that of the project's folder.
    pub fn stamp(&self) -> &ProjectStamp {
        &self.stamp
    }

    /// Whether `save` is a world of this project. Use it to choose among saves.
    ///
    /// A save of version 1 has no stamp. It counts if the project has most of its lands.
    pub fn owns(&self, save: &Save) -> bool {
        match save.project() {
            Some(theirs) => theirs.id == self.stamp.id,
            None => LandMatch::new(self, save).is_close(),
        }
    }

    /// Refuses a save of version 1, which has no stamp, if the project has none of its lands. A host
    /// judges any later one by its stamp.
    ///
    /// # Errors
    /// `save.project`, with the lands that are missing.
    pub fn refuse_if_foreign(&self, save: &Save) -> Result<(), Box<Finding>> {
        if save.project().is_some() {
            return Ok(());
        }
        LandMatch::new(self, save).refuse_if_foreign(self)
    }

    /// `options`, with what only the project's files can tell: its stamp, and the lands that have
    /// no content here.
    pub fn complete_options(&self, options: &HostOptions) -> HostOptions {
        let mut options = options.clone();
        if options.project.is_none() {
            options.project = Some(self.stamp.clone());
        }
        // Opening the project checked only the config's pool. A save or the game may have another.
        for (template, _) in self.definitions.lands() {
            if self.content_problem(template).is_some() {
                options.without_content.push(template.clone());
            }
        }
        options
    }

    /// The catalog check: why `template` could not be loaded, as far as that shows without loading it.
    fn content_problem(&self, template: &TemplateId) -> Option<Finding> {
        if !self.needs_content {
            return None;
        }
        let finding = |file: String, problem: &str| {
            let message = format!("`{template}` is in the pool, but {problem}.");
            Finding::error("ldu.catalog", message)
                .template(template)
                .file(file)
        };
        if let Some(packs) = &self.packs {
            let file = packs.join(pack::file_name(template));
            let walkable = &self.definitions.land(template)?.cells.walkable;
            let problem = pack::check_manifest(&file, template, walkable).err()?;
            let problem = format!("its pack {problem}. Reinstall the game, or run `lands pack`");
            return Some(finding(file.display().to_string(), &problem));
        }
        let prefab = paths::prefab(template);
        if self.root.join(&prefab).is_file() {
            return None;
        }
        let problem = "its prefab is missing. Restore it, or take the land out of the pool";
        Some(finding(prefab, problem))
    }
}

/// The running program's folder, if `lands ship` made it.
fn shipped_folder() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let folder = program.parent()?;
    is_shipment(folder).then(|| folder.to_owned())
}

/// No one sign is needed, so that a shipment that has lost files is not taken for something else.
fn is_shipment(folder: &Path) -> bool {
    if folder.join(SHIPPED_MANIFEST).exists() {
        return true;
    }
    if !folder.join(paths::CONFIG).exists() {
        return false;
    }
    let has_prefab = |id: &String| folder.join(paths::prefab(id)).exists();
    folder.join(SHIPPED_PACKS).is_dir() || !definitions::land_ids(folder).iter().any(has_prefab)
}

/// The id of the land whose prefab `scene` is, if it is one.
fn land_of_scene(scene: &Path) -> Option<&str> {
    let id = scene.parent()?.file_name()?.to_str()?;
    scene.ends_with(paths::prefab(id)).then_some(id)
}

/// Cuts `sources` down to the land `id` and one socket, where it docks at once.
fn keep_only_land(sources: &mut Sources, id: &str) {
    sources.lands.retain(|other, _| **other == *id);
    let Some(config) = &mut sources.config else {
        return;
    };
    if let Some(land) = sources.lands.get(id)
        && let Some(cells) = &land.cells
        && let Some(socket) = socket_to_play_at(config, id, cells)
    {
        let mut socket = socket.clone();
        socket.offset_seconds = Seconds(0.0);
        config.sockets = vec![socket];
    }
    config.pool = vec![PoolEntry::new(id.into(), 1)];
    config.starting_templates = Vec::new();
}

/// The first socket that the tide may bring the land `id` to, or else the first that it fits.
fn socket_to_play_at<'a>(config: &'a Config, id: &str, cells: &Cells) -> Option<&'a Socket> {
    if let Some(entry) = config.pool.iter().find(|entry| *entry.template == *id) {
        for (index, socket) in (0..=u8::MAX).zip(&config.sockets) {
            if entry.fits(index, socket, cells) {
                return Some(socket);
            }
        }
    }
    config.sockets.iter().find(|socket| socket.fits(cells))
}
