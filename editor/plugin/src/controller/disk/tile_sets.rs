//! Keeps both sides' edits when the file of an edited tile set changes.
//!
//! Fyrox reloads a tile set over its edits, and saves it over a newer file when its window closes.
//! A plugin can stop neither, so this remembers the edits and merges as soon as the file changes.

use super::{following::merge_edits, scene_file::OnDisk};
use crate::{
    model::{Model, Tone},
    project::project_root,
    recovery::FOLDER,
};
use driftlands_pipeline::{exact_text, stable_scene};
use driftlands_project::files;
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        uuid::Uuid,
        visitor::{Visit, Visitor},
    },
    scene::tilemap::tileset::{TileSet, TileSetResource},
};
use std::{
    collections::BTreeMap,
    error::Error,
    fs,
    path::{Path, PathBuf},
};

#[derive(Default)]
pub struct EditedTileSets(BTreeMap<PathBuf, Edited>);

struct Edited {
    resource: TileSetResource,
    /// The file as it was at the first edit.
    base: Vec<u8>,
    /// The tile set as it last was with its edits, which a reload leaves alone.
    ours: TileSet,
}

impl EditedTileSets {
    /// Call it on each tick. `is_settled` says that no file is known to be changing.
    pub fn update(&mut self, is_settled: bool, model: &mut Model, resources: &ResourceManager) {
        self.remember_edits(resources);
        self.0.retain(|path, edited| {
            let theirs = match OnDisk::read(path) {
                OnDisk::Whole(bytes) if bytes == edited.base && is_edited(&edited.resource) => {
                    return true;
                }
                OnDisk::Whole(bytes) => Some(bytes),
                // It may be half written.
                _ if !is_settled => return true,
                _ => None,
            };
            let kept = edited.keep_both(path, theirs.as_deref(), model, resources);
            if let Err(cause) = &kept {
                let text = format!("Your edits to {} are not saved: {cause}.", path.display());
                model.say(Tone::Error, text);
            }
            kept.is_err()
        });
    }

    fn remember_edits(&mut self, resources: &ResourceManager) {
        let all = resources.state().resources();
        for resource in all.iter().filter_map(|it| it.try_cast::<TileSet>()) {
            if is_edited(&resource)
                && let Some(path) = resources.resource_path(&resource)
                && let Some(ours) = copy_of(&resource)
            {
                if let Some(edited) = self.0.get_mut(&path) {
                    edited.ours = ours;
                } else if let Ok(base) = fs::read(&path) {
                    let edited = Edited {
                        resource,
                        base,
                        ours,
                    };
                    self.0.insert(path, edited);
                }
            }
        }
    }
}

impl Edited {
    /// Merges the edits into the file, which holds `theirs`, or else writes them to a copy.
    fn keep_both(
        &mut self,
        path: &Path,
        theirs: Option<&[u8]>,
        model: &mut Model,
        resources: &ResourceManager,
    ) -> Result<(), Box<dyn Error>> {
        let mut visitor = Visitor::new();
        self.ours.visit("TileSet", &mut visitor)?;
        let base = Some(self.base.as_slice());
        let ours = stable_scene(base, exact_text(&visitor).as_bytes())?;
        // The change to the file was the save of these edits.
        if theirs.is_some_and(|it| stable_scene(base, it).is_ok_and(|it| it == ours)) {
            return Ok(());
        }
        let name = path.display();
        match theirs.map(|theirs| merge_edits(path, &self.base, &ours, theirs, None)) {
            Some(Ok(merged)) if merged.conflicts.is_empty() => {
                files::write_durably(path, &merged.bytes)?;
                let text = format!("{name} has changed, and your edits were merged into it.");
                model.say(Tone::Success, text);
            }
            _ => {
                let folder = project_root().join(FOLDER);
                let copy = folder.join(format!("{}.tileset", Uuid::new_v4()));
                files::write(&folder.join(".gitignore"), b"*\n")?;
                files::write_durably(&copy, &ours)?;
                let text = format!(
                    "{name} has changed, and cannot be merged with your edits. \
                     Your version is kept as {}.",
                    copy.display()
                );
                model.say(Tone::Warning, text);
            }
        }
        // Fyrox must not save the outdated tile set when its window closes.
        if let Some(tile_set) = self.resource.state().data() {
            tile_set.change_flag.reset();
        }
        resources.state().try_reload_resource_from_path(path);
        Ok(())
    }
}

fn is_edited(resource: &TileSetResource) -> bool {
    (resource.state().data_ref()).is_some_and(|set| set.change_flag.needs_save())
}

fn copy_of(resource: &TileSetResource) -> Option<TileSet> {
    resource.state().data_ref().cloned()
}
