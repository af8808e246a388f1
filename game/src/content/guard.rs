//! Keeps a panic in one of Fyrox's readers from killing its worker thread, which would leave the
//! resource pending for ever.

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader, ResourceLoadersContainer},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{SafeLock, futures::FutureExt, uuid::Uuid},
    engine::SerializationContext,
    resource::model::loader::ModelLoader,
    scene::tilemap::tileset::TileSetLoader,
};
use std::{
    panic::AssertUnwindSafe,
    path::PathBuf,
    sync::{Arc, LazyLock, OnceLock},
};

/// The error of every load whose reader panicked. A `LoadError` cannot be downcast, so this one is
/// told by its address.
static READER_PANICKED: LazyLock<LoadError> =
    LazyLock::new(|| LoadError::new("it is damaged, and Fyrox's reader gave up on it"));

/// Whether a load failed because its reader panicked, as it would in the editor too.
pub fn is_reader_panic(error: &LoadError) -> bool {
    match (&error.0, &READER_PANICKED.0) {
        (Some(error), Some(panicked)) => Arc::ptr_eq(error, panicked),
        _ => false,
    }
}

/// Turns a panic in Fyrox's readers of prefabs and tile sets into a failed load. Call it before
/// loading a land. Calling it twice is harmless.
pub fn guard_readers(resources: &ResourceManager) {
    let state = resources.state();
    let mut loaders = state.loaders.safe_lock();
    guard::<ModelLoader>(&mut loaders);
    guard::<TileSetLoader>(&mut loaders);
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

fn guard<L: ResourceLoader + Sync>(loaders: &mut ResourceLoadersContainer) {
    // The container hands out a loader only in exchange for its replacement. So the wrapper goes in
    // empty, and is filled afterwards.
    let inner = Arc::new(OnceLock::new());
    if let Some(loader) = loaders.try_replace::<L, _>(Guarded(inner.clone())) {
        inner.get_or_init(|| loader);
    }
}

/// A loader that passes each call on to `L`, and catches its panics.
struct Guarded<L>(Arc<OnceLock<L>>);

impl<L> Guarded<L> {
    fn inner(&self) -> &L {
        self.0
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
        let load = AssertUnwindSafe(self.inner().load(path, io)).catch_unwind();
        Box::pin(async { load.await.unwrap_or_else(|_| Err(READER_PANICKED.clone())) })
    }
}
