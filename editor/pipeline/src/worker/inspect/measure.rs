//! Measures what each file of an island costs, in its pack and in memory.

use super::{
    contents::{Contents, SourceFile},
    headless::HeadlessEngine,
};
use crate::{Island, formats::report::Asset};
use driftlands::loader::{self, Loaded, PackFiles, duplicate_tiles, tile_chunks};
use driftlands::rules::{Mask, TemplateId, defs::Cells};
use driftlands_project::pack;
use std::{cmp::Reverse, collections::BTreeMap, path::Path};

/// The cost of each file so far, by its path.
pub struct FileSizes(BTreeMap<String, FileSize>);

#[derive(Default)]
struct FileSize {
    pack_bytes: u64,
    resident_bytes: u64,
}

impl FileSizes {
    /// Starts with the colliders of `cells`, which are charged to the island's `cells.json`.
    pub fn of_colliders(island: &Island, cells: &Cells) -> Self {
        let colliders = FileSize {
            pack_bytes: 0,
            resident_bytes: loader::collider_bytes(cells),
        };
        Self(BTreeMap::from([(island.cells(), colliders)]))
    }

    /// Charges each resource of `loaded` to the file that it came from, unless it is shared.
    pub fn add_resident(&mut self, loaded: &Loaded) {
        for dependency in loaded
            .dependencies
            .iter()
            .filter(|dependency| !dependency.is_shared)
        {
            let file = dependency.file.to_string_lossy().replace('\\', "/");
            let size = self.0.entry(file).or_default();
            size.resident_bytes += loader::resident_bytes(&dependency.resource);
        }
    }

    /// Charges `bytes` of memory to `file`.
    pub fn add(&mut self, file: &str, bytes: u64) {
        self.0.entry(file.to_owned()).or_default().resident_bytes += bytes;
    }

    /// The files, largest first, each with its hash from `hashes`.
    pub fn into_assets(self, hashes: &BTreeMap<String, String>) -> Vec<Asset> {
        let mut assets = Vec::new();
        for (file, size) in self.0 {
            assets.push(Asset {
                hash: hashes.get(&file).cloned().unwrap_or_default(),
                file,
                pack_bytes: size.pack_bytes,
                resident_bytes: size.resident_bytes,
            });
        }
        assets.sort_by_key(|asset| Reverse(asset.bytes()));
        assets
    }
}

/// What `file` takes once `engine` has loaded it, with all that is embedded in it. One that only
/// the game can read counts as its size on the disk.
pub fn resident_bytes_of(engine: &HeadlessEngine, file: &SourceFile) -> u64 {
    let mut bytes = 0;
    if engine.can_read(&file.path) {
        let path = Path::new(&file.path);
        let resource = engine.resources().state().request_uuid(file.id);
        let (dependencies, _) = loader::dependencies(engine.resources(), vec![resource], path);
        for dependency in dependencies
            .iter()
            .filter(|dependency| dependency.file == path)
        {
            bytes += loader::resident_bytes(&dependency.resource);
        }
    }
    if bytes > 0 {
        return bytes;
    }
    // The binary form of a text file is the same whatever its line endings.
    match file.tree.as_ref().map(|tree| tree.to_binary()) {
        Some(Ok(binary)) => binary.len() as u64,
        _ => file.bytes.len() as u64,
    }
}

/// Makes the pack of `files` and loads it as the game will, so that what is added to `sizes` is
/// what is played. An error completes the sentence "The land's pack …".
pub fn pack_and_load(
    root: &Path,
    id: &TemplateId,
    walkable: &Mask,
    contents: &Contents,
    files: &[pack::File],
    sizes: &mut FileSizes,
) -> Result<Vec<u8>, String> {
    let (bytes, manifest) = pack::write(id, walkable, files)?;
    for entry in &manifest.files {
        // Import options and lists of tiles are charged to the file that they belong to.
        let file = entry
            .path
            .trim_end_matches(".options")
            .trim_end_matches(tile_chunks::SUFFIX)
            .trim_end_matches(duplicate_tiles::SUFFIX);
        let size = sizes.0.entry(file.to_owned()).or_default();
        size.pack_bytes += u64::from(entry.packed_bytes);
    }

    let pack_files = PackFiles::default();
    // The engine knows no loose file of the land, so all of that has come from the pack.
    let engine = HeadlessEngine::new(root, &contents.shared, Some(pack_files.clone()));
    engine.accept_types_of(&contents.files);
    engine.accept_types_of(&contents.shared);
    let mut loaded = pack_files.load(engine.resources(), id, "it", &bytes, |_| Ok(()));
    // This turns `loaded.prefab` into an error if its ground is not what was exported.
    loaded.require_ground(walkable);
    if let Err(cause) = &loaded.prefab {
        return Err(format!("does not load: {cause}"));
    }
    sizes.add_resident(&loaded);
    Ok(bytes)
}
