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
    pub fn read(path: &Path, map: &mut Map) -> Result<Self, String> {
        let mut types = Self::default();
        let Some((file, project)) = find_project(path)? else {
            return Ok(types);
        };
        let mut all = project.property_types;
        if !project.object_types_file.is_empty() {
            let old_file = path_beside(&file, &project.object_types_file);
            let parse = |text: &str| Unread::default().parse(text, "", xml::object_types);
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

/// The nearest project, in the map's folder or above it, that has the map in its folders. If none
/// has, it is the nearest of all.
fn find_project(map: &Path) -> Result<Option<(PathBuf, Project)>, String> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let real_map = real(map);
    let as_named = files::absolute(map);
    // What stands before a `..` is not above the map.
    let named_folders = as_named.ancestors().skip(1);
    let named_folders = named_folders.take_while(|folder| !folder.ends_with(".."));
    let mut nearest = None;
    for folder in named_folders.chain(real_map.ancestors().skip(1)) {
        for file in projects_in(folder) {
            let project: Project = match parse_file(&file, parse_json) {
                Ok(project) => project,
                Err(_) if nearest.is_some() => continue,
                Err(cause) => {
                    let name = file.display();
                    return Err(format!("its project {name} cannot be read: {cause}"));
                }
            };
            let has_map = project.folders.iter().any(|folder| {
                let folder = path_beside(&file, folder);
                as_named.starts_with(&folder) || real_map.starts_with(real(&folder))
            });
            if has_map {
                return Ok(Some((file, project)));
            }
            nearest.get_or_insert((file, project));
        }
    }
    Ok(nearest)
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let mut projects = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        // macOS leaves a hidden `._` twin beside each file on a foreign disk.
        let is_twin = entry.file_name().to_string_lossy().starts_with("._");
        if path.extension().is_some_and(|it| it == "tiled-project") && !is_twin && path.is_file() {
            projects.push(path);
        }
    }
    projects.sort();
    projects
}
