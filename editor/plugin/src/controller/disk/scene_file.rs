//! What is known of the file of one open scene.

use crate::recovery::RecoveryCopy;
use driftlands::rules::limits;
use driftlands_project::files;
use fyrox::core::uuid::Uuid;
use fyroxed_base::scene::{GameScene, container::EditorSceneEntry};
use std::{collections::HashMap, io::ErrorKind, path::Path};

/// By the id of the scene.
pub type SceneFiles = HashMap<Uuid, SceneFile>;

#[derive(Default)]
pub struct SceneFile {
    /// The file as it was opened or last saved. It is `None` for one that is yet to be written.
    pub base: Option<Vec<u8>>,
    /// How many edits, undos and redos the scene has had.
    pub edit_count: u64,
    /// The edit count that the recovery copy is up to date with.
    pub kept_count: u64,
    pub copy: Option<RecoveryCopy>,
    /// The state of the file that the user was last asked about, and is not asked about again.
    pub told: Option<OnDisk>,
    /// The state of the file that the user has chosen to replace with the next save.
    pub may_replace: Option<OnDisk>,
}

impl SceneFile {
    pub fn with_base(base: Vec<u8>) -> Self {
        Self {
            base: Some(base),
            ..Self::default()
        }
    }

    /// For a scene that some other plugin has opened.
    pub fn adopt(entry: &EditorSceneEntry) -> Option<Self> {
        entry.controller.downcast_ref::<GameScene>()?;
        Some(match OnDisk::read(entry.path.as_ref()?) {
            OnDisk::Whole(bytes) => Self::with_base(bytes),
            _ => Self::default(),
        })
    }

    pub fn is_up_to_date(&self, on_disk: &OnDisk) -> bool {
        match on_disk {
            OnDisk::Whole(bytes) => self.base.as_ref() == Some(bytes),
            OnDisk::Missing => self.base.is_none(),
            OnDisk::Unusable(_) => false,
        }
    }

    pub fn delete_copy(&mut self) {
        self.kept_count = self.edit_count;
        if let Some(copy) = self.copy.take() {
            copy.delete();
        }
    }
}

/// A scene's file as it is now.
#[derive(Clone, PartialEq)]
pub enum OnDisk {
    Whole(Vec<u8>),
    Missing,
    /// It has a conflict, is damaged or cannot be read, as this sentence tells the user.
    Unusable(String),
}

impl OnDisk {
    pub fn read(path: &Path) -> Self {
        let name = path.display();
        match files::read(path, limits::FILE_BYTES) {
            Ok(bytes) => match files::check_whole(&bytes) {
                Ok(()) => Self::Whole(bytes),
                Err(damage) => Self::Unusable(format!("{name} {damage}.")),
            },
            Err(cause) if cause.kind() == ErrorKind::NotFound => Self::Missing,
            Err(cause) => Self::Unusable(format!("{name} cannot be read: {cause}.")),
        }
    }
}
