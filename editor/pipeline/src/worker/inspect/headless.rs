//! An engine with no window, to load one prefab with.

use super::{contents::SourceFile, stand_ins};
use driftlands::loader::{self, PackFiles};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{SafeLock, task::TaskPool},
    engine::{Engine, EngineInitParams},
    gui::constructor::new_widget_constructor_container,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Use one for each prefab. A resource manager gives every reader of an embedded id the copy that
/// it already holds, so in a shared one a copied land would read as its original.
pub struct HeadlessEngine {
    engine: Engine,
    pub reader_panics: loader::ReaderPanics,
}

impl HeadlessEngine {
    /// An engine for the project in `root`. It knows only the resources in `files`, and those that
    /// are later loaded from `pack_files`.
    pub fn new(root: &Path, files: &[SourceFile], pack_files: Option<PackFiles>) -> Self {
        let task_pool = Arc::new(TaskPool::new());
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Default::default(),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(Arc::new(FsResourceIo), task_pool.clone()),
            task_pool,
        })
        .expect("an engine with no window has nothing that can fail to start");
        driftlands::register(&engine.serialization_context);
        let registry = files
            .iter()
            .map(|file| (file.id, PathBuf::from(&file.path)))
            .collect();
        loader::mount_with(&engine.resource_manager, root, pack_files, Some(registry));
        let reader_panics = loader::guard_readers(&engine.resource_manager);
        Self {
            engine,
            reader_panics,
        }
    }

    /// Lets it load `files`, though they have scripts and nodes of the game's own.
    pub fn accept_types_of(&self, files: &[SourceFile]) {
        stand_ins::register(&self.engine.serialization_context, files);
    }

    /// Whether Fyrox itself has a reader for `file`. If not, it is a resource of the game's own.
    pub fn can_read(&self, file: &str) -> bool {
        let loaders = self.resources().state().loaders.clone();
        loaders.safe_lock().is_supported_resource(Path::new(file))
    }

    pub fn resources(&self) -> &ResourceManager {
        &self.engine.resource_manager
    }
}

impl Drop for HeadlessEngine {
    /// Loaders hold their own manager, which would keep it and all its resources for ever.
    fn drop(&mut self) {
        let loaders = self.resources().state().loaders.clone();
        *loaders.safe_lock() = Default::default();
    }
}
