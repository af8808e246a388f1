//! The files that an island's prefab needs.

use super::{Request, atlas};
use crate::{
    files::{encoding_problem, extension},
    formats::{report, visitor_tree::VisitorTree},
    scaffold::Ids,
};
use driftlands::{
    rules::{Finding, limits},
    tooling::{self, Loaded, is_marker},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, uuid::Uuid},
    graph::SceneGraph,
    scene::tilemap::TileMap,
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub struct File {
    pub path: String,
    pub id: Uuid,
    pub bytes: Vec<u8>,
    /// If it is in Fyrox's own format.
    pub tree: Option<VisitorTree>,
}

pub struct Contents {
    /// The prefab comes first.
    pub files: Vec<File>,
    /// The hash of all that a build of the island depends on.
    pub sources: BTreeMap<String, String>,
}

fn unreadable(file: &str, bytes: &[u8], cause: &str) -> Finding {
    // Of a picture, Fyrox only says what its last guess at the format, TGA, made of it.
    let decoded = (extension(file) == "png" && !bytes.is_empty())
        .then(|| image::load_from_memory_with_format(bytes, image::ImageFormat::Png));
    let cause = match decoded {
        Some(Err(image::ImageError::Limits(_))) => {
            return Finding::error(
                "atlas.size",
                "The picture is too large even to decode. Take unused tiles out of it.",
            )
            .file(file);
        }
        _ if bytes.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer".to_owned(),
        Some(Err(cause)) => format!(
            "it is no whole PNG ({})",
            cause.to_string().trim_end_matches('.')
        ),
        _ => cause.to_owned(),
    };
    let message = match encoding_problem(bytes) {
        Some(cause) => format!("{file} cannot be read: {cause}."),
        None => {
            format!(
                "{file} cannot be read: {}. Restore it from version control.",
                cause.trim_end_matches(['.', '!'])
            )
        }
    };
    atlas::bc7(bytes)
        .unwrap_or_else(|| Finding::error("prefab.dependency", message))
        .file(file)
}

impl Contents {
    pub fn read(request: &Request, reading: &dyn Fn(&str), findings: &mut Vec<Finding>) -> Self {
        let prefab = request.island.prefab();
        // A prefab with no `.meta` has its own finding, and can be judged all the same.
        let id = request
            .files
            .iter()
            .find(|(_, file)| **file == prefab)
            .map_or(Ids(Uuid::nil()).of(&prefab), |(id, _)| *id);
        let mut contents = Self {
            files: Vec::new(),
            sources: BTreeMap::new(),
        };
        let mut open = vec![(id, &prefab)];
        while let Some((id, path)) = open.pop() {
            if contents.sources.contains_key(path) {
                continue;
            }
            reading(path);
            // Hashed before they are read, so that an edit in between makes the build stale and not wrong.
            for file in ["", ".meta", ".options"].map(|suffix| format!("{path}{suffix}")) {
                contents
                    .sources
                    .insert(file.clone(), report::hash_file(&request.root.join(file)));
            }
            let bytes = match tooling::read_file(&request.root.join(path), limits::PACK_BYTES) {
                Ok(bytes) => bytes,
                Err(cause) => {
                    findings.push(unreadable(path, &[], &cause.to_string()));
                    continue;
                }
            };
            let tree = VisitorTree::is_native(&bytes)
                .then(|| VisitorTree::read(&bytes))
                .transpose();
            let tree = tree.map_err(|cause| {
                findings.push(unreadable(
                    path,
                    &bytes,
                    &format!("it is damaged or cut short ({cause})"),
                ))
            });
            let tree = tree.unwrap_or_default();
            let needs = tree.iter().flat_map(|tree| tree.resources().external);
            open.extend(needs.filter_map(|id| {
                Some((
                    id,
                    request
                        .files
                        .get(&id)
                        .filter(|file| !file.ends_with(".tile_map_brush"))?,
                ))
            }));
            contents.files.push(File {
                path: path.clone(),
                id,
                bytes,
                tree,
            });
        }
        contents.sources.insert(
            request.island.cells(),
            report::hash_file(&request.root.join(request.island.cells())),
        );
        contents
    }

    pub fn registry(&self) -> BTreeMap<Uuid, PathBuf> {
        self.files
            .iter()
            .map(|file| (file.id, PathBuf::from(&file.path)))
            .collect()
    }

    /// Loads the files one at a time, so that a crash can be laid at one's door.
    pub fn load(
        &self,
        resources: &ResourceManager,
        prefab: &str,
        reading: &dyn Fn(&str),
        findings: &mut Vec<Finding>,
    ) -> Loaded {
        let mut held = Vec::new();
        for file in self.files.iter().rev() {
            reading(&file.path);
            let resource = resources.state().request_uuid(file.id);
            match block_on(resource) {
                Ok(resource) => held.push(resource),
                Err(_)
                    if findings
                        .iter()
                        .any(|finding| finding.file.as_ref() == Some(&file.path)) => {}
                Err(cause) => {
                    findings.push(unreadable(&file.path, &file.bytes, &cause.to_string()))
                }
            }
        }
        let loaded = tooling::load(resources, Path::new(prefab));
        if let (Err(cause), true) = (&loaded.prefab, findings.is_empty()) {
            let file = self
                .files
                .iter()
                .map(|file| &*file.path)
                .find(|path| cause.starts_with(path))
                .unwrap_or(prefab);
            findings.push(
                Finding::error(
                    "prefab.dependency",
                    format!("{cause}. Restore that file with its .meta, or assign another in the editor."),
                )
                .file(file),
            );
        }
        loaded
    }

    /// Leaves only what the game needs.
    pub fn strip(&mut self, loaded: &Loaded) {
        let Ok(prefab) = &loaded.prefab else { return };
        let prefab = prefab.data_ref();
        let graph = &prefab.get_scene().graph;
        let layers = graph
            .pair_iter()
            .filter(|(_, node)| node.cast::<TileMap>().is_some() && is_marker(node.name()));
        let markers: Vec<_> = layers
            .flat_map(|(layer, _)| graph.traverse_handle_iter(layer))
            .map(|node| node.index())
            .collect();
        self.files[0]
            .tree
            .iter_mut()
            .for_each(|tree| tree.strip(&markers));

        let mut kept = vec![self.files.remove(0)];
        let mut next = 0;
        while let Some(file) = kept.get(next) {
            let needs = file
                .tree
                .as_ref()
                .map(|tree| tree.resources().external)
                .unwrap_or_default();
            kept.extend(self.files.extract_if(.., |file| needs.contains(&file.id)));
            next += 1;
        }
        kept[1..].sort_by(|a, b| a.path.cmp(&b.path));
        self.files = kept;
    }
}
