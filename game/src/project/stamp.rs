//! What tells one project from another, and so whose world a save is.

use super::{Project, read::absolute, read_file};
use driftlands_rules::{
    Finding, Host, HostOptions, NoGame, ProjectStamp, Save, TemplateId, defs::paths, limits,
};
use fyrox::core::uuid::Uuid;
use std::{collections::BTreeSet, fs, path::Path};

/// The stamp of the project in `root`. Its id is that of home's prefab, which every project has,
/// which `lands init` draws at random, and which goes with the project wherever it is copied.
pub(super) fn read(root: &Path) -> ProjectStamp {
    // Without a `.meta` the game still plays, but must not pass for the owner of every save.
    let id = home_id(root).unwrap_or(Uuid::nil());
    let folder = fs::canonicalize(root).unwrap_or_else(|_| absolute(root));
    let name = folder.file_name().unwrap_or(folder.as_os_str());
    ProjectStamp::new(id.to_string(), name.to_string_lossy())
}

fn home_id(root: &Path) -> Option<Uuid> {
    let meta = root.join(paths::HOME_PREFAB).with_added_extension("meta");
    let bytes = read_file(&meta, limits::FILE_BYTES).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.split('"').find_map(|word| Uuid::parse_str(word).ok())
}

/// How a save's lands compare with a project's. With no stamp, they are the only sign of whose it is.
#[derive(Default)]
pub(crate) struct LandMatch {
    /// How many of the lands that the world knows the project has.
    shared: usize,
    /// The lands that the world knows or has in its pool, and the project lacks.
    missing: BTreeSet<String>,
    /// Whether the world has one of them docked or in its pool, and so would lose it.
    loses_a_land: bool,
}

impl LandMatch {
    pub fn new(project: &Project, save: &Save) -> Self {
        let definitions = project.definitions();
        let mut lands = Self::default();
        // `NoGame` reads none of the game's part, so this resumes the save of any game.
        let resumed = Host::resume(definitions.clone(), NoGame, &HostOptions::default(), save);
        let Ok((host, warnings)) = resumed else {
            return lands;
        };
        let known: &[TemplateId] = host.machine().world().known_templates();
        for template in known {
            if definitions.land(template).is_some() {
                lands.shared += 1;
            } else {
                lands.missing.insert(template.to_string());
            }
        }
        for template in warnings.into_iter().filter_map(|warning| warning.template) {
            if definitions.land(&template).is_none() {
                lands.missing.insert(template);
                lands.loses_a_land = true;
            }
        }
        lands
    }

    /// Whether the project has every land of the save.
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty()
    }

    /// Whether `save` should be kept as it is before it is played. It may be of a copy of the project
    /// or, with no stamp, of another project.
    pub fn calls_for_a_copy(&self, save: &Save) -> bool {
        self.loses_a_land || save.project().is_none() && !self.is_complete()
    }

    /// Whether the project has most of them, as it would after a land or two were removed.
    pub fn is_close(&self) -> bool {
        self.is_complete() || self.shared > self.missing.len()
    }

    /// Refuses the save if the project has none of them.
    pub fn refuse_if_foreign(&self, project: &Project) -> Result<(), Box<Finding>> {
        if self.is_complete() || self.shared > 0 {
            return Ok(());
        }
        let missing: Vec<&str> = self.missing.iter().map(String::as_str).collect();
        let message = format!(
            "The save is a world of another project: `{}` has none of the lands that it knows, and lacks `{}`. It was left as it is. \
            Use another save or, if it is this project's, restore those lands for one run.",
            project.stamp().name,
            missing.join("`, `")
        );
        Err(Box::new(Finding::error("save.project", message)))
    }
}
