//! Finds the `.tiled-project` of a map, which has the classes and enums that the map only names.

use super::{
    document::{Project, PropertyType},
    unread::Unread,
    xml,
};
use crate::{
    map::Map,
    read::{parse_file, parse_json, path_beside},
};
use driftlands_project::files;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

/// The classes and enums, by their names. Two that are for different uses may share one.
#[derive(Default)]
pub struct Types(BTreeMap<String, Vec<PropertyType>>);

impl Types {
    /// Those of the project of the map at `path`, whose files become `map`'s too.
    pub fn read(path: &Path, map: &mut Map, unread: &mut Unread) -> Result<Self, String> {
        let mut types = Self::default();
        let Some(file) = find_project(path) else {
            return Ok(types);
        };
        let project: Project = parse_file(&file, |text| unread.parse_json(text, "project"))
            .map_err(|cause| format!("its project {} cannot be read: {cause}", file.display()))?;
        for property in &project.properties.0 {
            unread.add("properties", &property.name, "the project");
        }
        let mut all = project.property_types;
        if !project.object_types_file.is_empty() {
            let old_file = path_beside(&file, &project.object_types_file);
            let parse = |text: &str| unread.parse(text, "objecttype", xml::object_types);
            match parse_file(&old_file, parse) {
                Ok(old) => all.extend(old),
                // Tiled goes on without it too.
                Err(cause) => {
                    let name = old_file.display();
                    let phrase = format!("the classes of {name}, which cannot be read: {cause}");
                    map.dropped.insert(phrase);
                }
            }
            map.files.insert(old_file);
        }
        for own in all {
            types.0.entry(own.name.clone()).or_default().push(own);
        }
        if !types.0.is_empty() {
            map.file_of_classes = Some(file.clone());
        }
        map.files.insert(file);
        Ok(types)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The one called `name` that is for any of `uses`, such as "tile" or "property".
    pub fn find(&self, name: &str, uses: &[&str]) -> Option<&PropertyType> {
        // Tiled has no more uses than this.
        const MAX_NAMESAKES: usize = 16;
        self.0.get(name)?.iter().take(MAX_NAMESAKES).find(|own| {
            let mut own_uses = own.use_as.iter().take(MAX_NAMESAKES);
            own.use_as.is_empty() || own_uses.any(|own| uses.contains(&own.as_str()))
        })
    }
}

/// The nearest project that has the map in its folders: in the map's folder or above it, or else in a
/// folder beside one of the nearest of those. If none has, it is the nearest of all above the map.
fn find_project(map: &Path) -> Option<PathBuf> {
    /// Further up, the folders beside one are other people's work.
    const LEVELS_WITH_NEIGHBOURS: usize = 3;
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let real_map = real(map);
    let as_named = files::absolute(map);
    // What stands before a `..` is not above the map.
    let named_folders = as_named.ancestors().skip(1);
    let named_folders = named_folders.take_while(|folder| !folder.ends_with(".."));
    let folders = named_folders.chain(real_map.ancestors().skip(1));
    let has_map = |file: &Path| -> Result<bool, String> {
        let project: Project = parse_file(file, parse_json)?;
        Ok(project.folders.iter().any(|folder| {
            let folder = path_beside(file, folder);
            as_named.starts_with(&folder) || real_map.starts_with(real(&folder))
        }))
    };

    let mut nearest = None;
    for file in folders.flat_map(projects_in) {
        match has_map(&file) {
            Ok(true) => return Some(file),
            // A damaged one may be the map's, and must be refused by name.
            Err(_) if nearest.is_none() => return Some(file),
            _ => _ = nearest.get_or_insert(file),
        }
    }
    let near_folders = real_map.ancestors().skip(1).take(LEVELS_WITH_NEIGHBOURS);
    let neighbours = near_folders.flat_map(paths_in);
    let mut beside = neighbours.flat_map(|folder| projects_in(&folder));
    beside.find(|file| has_map(file) == Ok(true)).or(nearest)
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let mut projects = paths_in(folder);
    projects.retain(|path| path.extension().is_some_and(|it| it == "tiled-project"));
    projects.retain(|path| path.is_file());
    projects
}

/// What `folder` holds, by name.
fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // macOS leaves a hidden `._` twin beside each file on a foreign disk.
        if !entry.file_name().to_string_lossy().starts_with("._") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    paths
}
