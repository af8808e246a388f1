//! Loads a scene from given bytes, in place of Fyrox's loader.
//!
//! That one accepts a file that it has read only part of. It also drops the tiles that it has read
//! for any that it still holds with the same id, such as those of a scene that was closed unsaved.

use fyrox::{
    asset::manager::ResourceManager,
    core::{uuid::Uuid, visitor::Visitor},
    scene::{Scene, SceneLoader},
};
use fyroxed_base::Editor;
use std::{
    panic::{self, AssertUnwindSafe},
    path::Path,
    sync::mpsc::{self, Receiver},
};

/// Starts to load `bytes` as the scene at `path`. The scene comes once its resources are loaded.
/// The error says what is wrong with the bytes.
pub fn start_load(editor: &Editor, path: &Path, bytes: &[u8]) -> Result<Receiver<Scene>, String> {
    let engine = &editor.engine;
    let read = || {
        SceneLoader::load(
            "Scene",
            engine.serialization_context.clone(),
            engine.dyn_type_constructors.clone(),
            engine.resource_manager.clone(),
            &mut Visitor::load_from_memory(bytes)?,
            Some(path.to_owned()),
        )
    };
    let loader = without_embedded_resources(&engine.resource_manager, || {
        panic::catch_unwind(AssertUnwindSafe(read))
    });
    let loader = loader.map_err(|_| "it made Fyrox's reader panic".to_owned())?;
    let loader = loader.map_err(|cause| cause.to_string())?;

    let (sender, scene) = mpsc::channel();
    (engine.task_pool.inner()).spawn_task(async move { _ = sender.send(loader.finish().await) });
    Ok(scene)
}

/// Runs `read` while the manager cannot find any embedded resource that it holds. It has no call
/// to forget one that is in use, so they have other ids meanwhile.
fn without_embedded_resources<T>(manager: &ResourceManager, read: impl FnOnce() -> T) -> T {
    let mut hidden = Vec::new();
    let resources = manager.state().resources();
    for resource in resources {
        let id = resource.resource_uuid();
        let is_built_in = (manager.state().built_in_resources.find_by_uuid(id)).is_some();
        if resource.is_embedded() && !is_built_in {
            resource.lock().uuid = Uuid::new_v4();
            hidden.push((resource, id));
        }
    }
    let result = read();
    for (resource, id) in hidden {
        resource.lock().uuid = id;
    }
    result
}
