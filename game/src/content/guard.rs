//! Keeps a panic in one of Fyrox's readers from killing its worker thread, which would leave the
//! resource pending for ever.

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader, ResourceLoadersContainer},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{SafeLock, futures::FutureExt, parking_lot::Mutex, uuid::Uuid},
    engine::SerializationContext,
    resource::model::loader::ModelLoader,
    scene::tilemap::tileset::TileSetLoader,
};
use std::{
    panic::AssertUnwindSafe,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

/// The files on which a reader has panicked. Fyrox keeps only the text of a load's error.
#[derive(Clone, Debug, Default)]
pub struct ReaderPanics(Arc<Mutex<Vec<PathBuf>>>);

impl ReaderPanics {
    /// Whether a reader has panicked on `file`, as it would in the editor too.
    pub fn contains(&self, file: &Path) -> bool {
        self.0.safe_lock().iter().any(|panicked| panicked == file)
    }
}

/// Turns a panic in Fyrox's readers of prefabs and tile sets into a failed load. Call it before
/// loading a land. Calling it twice is harmless, but only the first call's list is filled.
pub fn guard_readers(resources: &ResourceManager) -> ReaderPanics {
    let panics = ReaderPanics::default();
    let state = resources.state();
    let mut loaders = state.loaders.safe_lock();
    guard::<ModelLoader>(&mut loaders, &panics);
    guard::<TileSetLoader>(&mut loaders, &panics);
    panics
}

/// The constructors with which `resources` reads prefabs, which are its engine's. `None` if it
/// belongs to no engine.
pub fn serialization_context(resources: &ResourceManager) -> Option<Arc<SerializationContext>> {
    let state = resources.state();
    let loaders = state.loaders.safe_lock();
    let loader = match loaders.find::<Guarded<ModelLoader>>() {
        Some(guarded) => guarded.inner(),
        None => loaders.find::<ModelLoader>()?,
    };
    Some(loader.serialization_context.clone())
}

fn guard<L: ResourceLoader + Sync>(loaders: &mut ResourceLoadersContainer, panics: &ReaderPanics) {
    // The container hands out a loader only in exchange for its replacement. So the wrapper goes in
    // empty, and is filled afterwards.
    let inner = Arc::new(OnceLock::new());
    let guarded = Guarded {
        inner: inner.clone(),
        panics: panics.clone(),
    };
    if let Some(loader) = loaders.try_replace::<L, _>(guarded) {
        inner.get_or_init(|| loader);
    }
}

/// A loader that passes each call on to `L`, and catches its panics.
struct Guarded<L> {
    inner: Arc<OnceLock<L>>,
    panics: ReaderPanics,
}

impl<L> Guarded<L> {
    fn inner(&self) -> &L {
        self.inner
            .get()
            .expect("it is filled before the container's lock is let go")
    }
}

impl<L: ResourceLoader + Sync> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.inner().extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.inner().is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.inner().data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let load = AssertUnwindSafe(self.inner().load(path.clone(), io)).catch_unwind();
        let panics = self.panics.clone();
        Box::pin(async move {
            load.await.unwrap_or_else(|_| {
                panics.0.safe_lock().push(path);
                Err(LoadError::new(
                    "it is damaged, and Fyrox's reader gave up on it",
                ))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{asset::io::FsResourceIo, core::futures::executor::block_on};

    struct PanickingLoader;

    impl ResourceLoader for PanickingLoader {
        fn extensions(&self) -> &[&str] {
            &["rgs"]
        }

        fn data_type_uuid(&self) -> Uuid {
            Uuid::nil()
        }

        fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
            Box::pin(async { panic!("a damaged file") })
        }
    }

    #[test]
    fn a_readers_panic_is_a_failed_load_of_a_known_file() {
        let guarded = Guarded {
            inner: Arc::new(PanickingLoader.into()),
            panics: ReaderPanics::default(),
        };
        assert!(block_on(guarded.load("bad.rgs".into(), Arc::new(FsResourceIo))).is_err());
        assert!(guarded.panics.contains(Path::new("bad.rgs")));
        assert!(!guarded.panics.contains(Path::new("good.rgs")));
    }
}
