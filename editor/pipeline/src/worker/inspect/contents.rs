//! Finds, reads and loads the files that an island's prefab needs.

use super::{Request, headless::HeadlessEngine};
use crate::{
    checks::atlas,
    files::{encoding_problem, extension},
    formats::{report, scene::Scene, visitor_tree::VisitorTree},
    scaffold::Ids,
};
use driftlands::loader::{self, Loaded};
use driftlands::rules::{Cause, Finding, limits};
use driftlands_project::{
    files::{check_whole, conflict_finding},
    layers::is_marker,
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{futures::executor::block_on, uuid::Uuid},
    graph::SceneGraph,
    scene::{graph::Graph, tilemap::TileMap},
};
use image::{ImageError, ImageFormat};
use std::{collections::BTreeMap, path::Path};

/// The prefab, or a file that it needs.
pub struct SourceFile {
    /// From the project's folder.
    pub path: String,
    pub id: Uuid,
    pub bytes: Vec<u8>,
    /// Its parsed form, if it is in Fyrox's own format.
    pub tree: Option<VisitorTree>,
}

impl SourceFile {
    /// The ids of the other files that it refers to.
    pub fn references(&self) -> Vec<Uuid> {
        match &self.tree {
            Some(tree) => tree.resources().external,
            None => Vec::new(),
        }
    }
}

/// All the files of one island, or of the kinds.
#[derive(Default)]
pub struct Contents {
    /// The prefab comes first.
    pub files: Vec<SourceFile>,
    /// The shared assets that it uses, once [`strip`](Self::strip) has taken them out of `files`.
    pub shared: Vec<SourceFile>,
    /// The hash of each file that a build of the island depends on, by its path.
    pub hashes: BTreeMap<String, String>,
}

impl Contents {
    /// Reads `prefabs`, and follows their references from file to file.
    pub fn read(
        request: &Request,
        prefabs: &[String],
        on_read: &dyn Fn(&str),
        findings: &mut Vec<Finding>,
    ) -> Self {
        let root = &request.root;

        let mut contents = Self::default();
        let mut to_read = Vec::new();
        for prefab in prefabs.iter().rev() {
            to_read.push((prefab_id(request, prefab), prefab));
        }
        while let Some((id, path)) = to_read.pop() {
            if contents.hashes.contains_key(path) {
                continue;
            }
            on_read(path);
            // Hashed before the read, so that an edit in between makes the build stale, not wrong.
            for suffix in ["", ".meta", ".options"] {
                contents.add_hash(root, format!("{path}{suffix}"));
            }
            let Some(file) = read_file(root, path, id, findings) else {
                continue;
            };
            for id in file.references() {
                // Only the editor uses a brush.
                if let Some(path) = request.files.get(&id)
                    && !path.ends_with(".tile_map_brush")
                {
                    to_read.push((id, path));
                }
            }
            contents.files.push(file);
        }

        contents
    }

    pub fn add_hash(&mut self, root: &Path, file: String) {
        let hash = report::hash_source(&root.join(&file));
        self.hashes.insert(file, hash);
    }

    /// An engine that knows these files and no others.
    pub fn engine(&self, root: &Path) -> HeadlessEngine {
        let engine = HeadlessEngine::new(root, &self.files, None);
        engine.accept_types_of(&self.files);
        engine
    }

    /// Loads the files one at a time, so that a crash points at one of them. Hold on to the result.
    pub fn load_each(
        &self,
        engine: &HeadlessEngine,
        on_read: &dyn Fn(&str),
        findings: &mut Vec<Finding>,
    ) -> Vec<UntypedResource> {
        let resources = engine.resources();
        let mut keep_loaded = Vec::new();
        for file in self.files.iter().rev() {
            if !engine.can_read(&file.path) {
                continue;
            }
            on_read(&file.path);
            let has_finding = findings
                .iter()
                .any(|finding| finding.file.as_ref() == Some(&file.path));
            let resource = resources.state().request_uuid(file.id);
            match block_on(resource) {
                Ok(resource) => keep_loaded.push(resource),
                Err(_) if has_finding => {}
                Err(cause) => {
                    let mut finding = unreadable(&file.path, &file.bytes, &cause.to_string());
                    if engine.reader_panics.contains(Path::new(&file.path)) {
                        finding = finding.cause(Cause::ReaderCrashed);
                    }
                    findings.push(finding);
                }
            }
        }
        keep_loaded
    }

    /// Loads `prefab` with all that it needs. Call [`load_each`](Self::load_each) first.
    pub fn load_prefab(
        &self,
        engine: &HeadlessEngine,
        prefab: &str,
        findings: &mut Vec<Finding>,
    ) -> Loaded {
        let loaded = loader::load(engine.resources(), Path::new(prefab));
        if let Err(cause) = &loaded.prefab
            && findings.is_empty()
        {
            // `Loaded::prefab` starts its error with the path of the file that is at fault.
            let file = match self.files.iter().find(|file| cause.starts_with(&file.path)) {
                Some(file) => &file.path,
                None => prefab,
            };
            let message = format!(
                "{cause}. Restore that file with its .meta, or assign another in the editor."
            );
            findings.push(Finding::error("prefab.dependency", message).file(file));
        }
        loaded
    }

    /// Leaves only what a pack needs: no marker layers, no files that only they use, and no shared assets.
    pub fn strip(&mut self, loaded: &Loaded) {
        let Ok(prefab) = &loaded.prefab else {
            return;
        };
        let markers = marker_nodes(&prefab.data_ref().get_scene().graph);
        if let Some(tree) = &mut self.files[0].tree {
            tree.strip(&markers);
        }

        let mut kept = vec![self.files.remove(0)];
        let mut next = 0;
        while let Some(file) = kept.get(next) {
            let references = file.references();
            kept.extend(
                self.files
                    .extract_if(.., |file| references.contains(&file.id)),
            );
            next += 1;
        }
        kept[1..].sort_by(|a, b| a.path.cmp(&b.path));
        self.shared = kept
            .extract_if(1.., |file| is_shared(file, loaded))
            .collect();
        self.files = kept;
    }
}

fn is_shared(file: &SourceFile, loaded: &Loaded) -> bool {
    match super::dependency(loaded, file.id) {
        Some(dependency) => dependency.is_shared,
        // Only a script or a node of the game's own refers to it.
        None => !loader::is_in_island(Path::new(&file.path)),
    }
}

fn prefab_id(request: &Request, prefab: &str) -> Uuid {
    for (&id, file) in &request.files {
        if file == prefab {
            return id;
        }
    }
    // A prefab with no `.meta` has its own finding, and can be checked all the same.
    Ids(Uuid::nil()).of(prefab)
}

/// `None` if it cannot be read at all. One that cannot be parsed comes back with no tree.
fn read_file(root: &Path, path: &str, id: Uuid, findings: &mut Vec<Finding>) -> Option<SourceFile> {
    let bytes = match driftlands_project::files::read(&root.join(path), limits::PACK_BYTES) {
        Ok(bytes) => bytes,
        Err(cause) => {
            findings.push(unreadable(path, &[], &cause.to_string()));
            return None;
        }
    };
    let mut tree = None;
    if let Err(damage) = check_whole(&bytes) {
        let conflict = conflict_finding(path, &bytes);
        findings
            .push(conflict.unwrap_or_else(|| unreadable(path, &bytes, &format!("it {damage}"))));
    } else if VisitorTree::is_native(&bytes) {
        match parse(&bytes) {
            Ok(parsed) => tree = Some(parsed),
            Err(cause) => findings.push(unreadable(path, &bytes, &cause)),
        }
    }
    Some(SourceFile {
        path: path.to_owned(),
        id,
        bytes,
        tree,
    })
}

/// Parses a file in Fyrox's own format. The error is a clause.
fn parse(bytes: &[u8]) -> Result<VisitorTree, String> {
    let tree = VisitorTree::read(bytes)
        .map_err(|cause| format!("it is damaged or cut short ({cause})"))?;
    if let Ok(scene) = Scene::of(&tree.without_scripts(), None) {
        scene.check_hierarchy().map_err(|problem| {
            format!("{problem}, as after a merge by lines, which `lands resolve` redoes")
        })?;
    }
    Ok(tree)
}

/// The pool indices of the marker layers, and of all nodes under them.
fn marker_nodes(graph: &Graph) -> Vec<u32> {
    let mut indices = Vec::new();
    for (handle, node) in graph.pair_iter() {
        if node.cast::<TileMap>().is_some() && is_marker(node.name()) {
            indices.extend(graph.traverse_handle_iter(handle).map(|node| node.index()));
        }
    }
    indices
}

/// The finding for a file that failed with `cause`. It names a likelier cause if `bytes` show one.
fn unreadable(file: &str, bytes: &[u8], cause: &str) -> Finding {
    // Of a picture, Fyrox only says what its last guess at the format, TGA, made of it.
    let mut png_error = None;
    if extension(file) == "png" && !bytes.is_empty() {
        png_error = image::load_from_memory_with_format(bytes, ImageFormat::Png).err();
    }
    if let Some(ImageError::Limits(_)) = png_error {
        let message = "The picture is too large even to decode. Take unused tiles out of it.";
        return Finding::error("atlas.size", message).file(file);
    }
    if let Some(finding) = atlas::check_bc7(bytes) {
        return finding.file(file);
    }
    if let Some(problem) = encoding_problem(bytes) {
        let message = format!("{file} cannot be read: {problem}.");
        return Finding::error("prefab.dependency", message).file(file);
    }
    let cause = if bytes.starts_with(b"version https://git-lfs") {
        "it is a Git LFS pointer".to_owned()
    } else if let Some(error) = png_error {
        format!(
            "it is no whole PNG ({})",
            error.to_string().trim_end_matches('.')
        )
    } else {
        cause.trim_end_matches(['.', '!']).to_owned()
    };
    let message = format!("{file} cannot be read: {cause}. Restore it from version control.");
    Finding::error("prefab.dependency", message).file(file)
}
