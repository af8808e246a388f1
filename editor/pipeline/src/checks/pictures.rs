//! The rules for the pictures of a scene that is open in an editor, such as those of its sprites.
//! `worker::inspect` runs the same rules on saved files.

use crate::{Island, checks::atlas, scaffold};
use driftlands::loader::{self, Dependency};
use driftlands::rules::Finding;
use driftlands_project::layers::is_marker;
use fyrox::{
    asset::{collect_used_resources, manager::ResourceManager, untyped::UntypedResource},
    core::pool::Handle,
    fxhash::FxHashSet,
    resource::texture::Texture,
    scene::{graph::Graph, node::Node, tilemap::TileMap},
};
use std::path::{Path, PathBuf};

/// The rules whose findings are about one file, and so do not hold once nothing uses that file.
const RULES_OF_ONE_FILE: [&str; 6] = [
    "atlas.size",
    "atlas.format",
    "atlas.filter",
    "atlas.mips",
    "atlas.options",
    "prefab.dependency",
];

/// The resources that the nodes of a scene refer to, but for its marker layers.
#[derive(Clone, Debug)]
pub struct UsedResources {
    manager: ResourceManager,
    /// These go with the island wherever their files lie.
    tile_sets: Vec<UntypedResource>,
    others: Vec<UntypedResource>,
}

impl UsedResources {
    #[expect(
        clippy::mutable_key_type,
        reason = "Fyrox collects into such a set, and hashes a resource by its address"
    )]
    pub fn read(graph: &Graph, root: Handle<Node>, manager: &ResourceManager) -> Self {
        let mut tile_sets = Vec::new();
        let mut others = FxHashSet::default();
        let mut to_search = vec![root];
        while let Some(handle) = to_search.pop() {
            let node = &graph[handle];
            let layer = node.cast::<TileMap>();
            if layer.is_some() && is_marker(node.name()) {
                continue;
            }
            to_search.extend(node.children());
            collect_used_resources(node, &mut others);
            if let Some(prefab) = node.resource() {
                others.insert(prefab.into_untyped());
            }
            if let Some(tile_set) = layer.and_then(TileMap::tile_set) {
                tile_sets.push(tile_set.clone().into_untyped());
            }
            // Only the editor uses a brush.
            if let Some(brush) = layer.and_then(TileMap::active_brush) {
                others.remove(&brush.clone().into_untyped());
            }
        }
        Self {
            manager: manager.clone(),
            tile_sets,
            others: others.into_iter().collect(),
        }
    }

    /// Brings up to date those of `findings` that came from the saved files and are about the
    /// island's pictures. It waits for any resource that is still loading.
    pub fn update_findings(&self, root: &Path, island: &Island, findings: &mut Vec<Finding>) {
        let prefab = PathBuf::from(island.prefab());
        let (mut used, mut problems) =
            loader::dependencies(&self.manager, self.tile_sets.clone(), &prefab);
        for dependency in &mut used {
            dependency.is_shared = false;
        }
        let (others, other_problems) =
            loader::dependencies(&self.manager, self.others.clone(), &prefab);
        problems.extend(other_problems);
        for other in others {
            if used.iter().all(|known| known.resource != other.resource) {
                used.push(other);
            }
        }

        // As in a check of the saved files, pictures are judged only once everything loads.
        let mut live = Vec::new();
        if problems.is_empty() {
            findings.retain(|finding| !is_outdated(finding, island, &used));
            live = picture_findings(root, island, &used, findings);
        }
        for (file, problem) in problems {
            let file = file_name(&file);
            let message = format!(
                "{file} {problem}. Restore that file with its .meta, or assign another in the editor."
            );
            live.push(Finding::error("prefab.dependency", message).file(file));
        }
        for finding in live {
            let finding = island.label(finding);
            let is_same = |known: &Finding| {
                island.owns(known) && known.rule == finding.rule && known.file == finding.file
            };
            if !findings.iter().any(is_same) {
                findings.push(finding);
            }
        }
    }
}

/// Whether the saved `finding` is one that is made afresh, or is about a file that is not `used`.
fn is_outdated(finding: &Finding, island: &Island, used: &[Dependency]) -> bool {
    if !island.owns(finding) {
        return false;
    }
    let file = finding.file.as_deref().unwrap_or_default();
    let file = file.strip_suffix(".options").unwrap_or(file);
    let is_used = file == island.prefab() || used.iter().any(|used| used.file == Path::new(file));
    finding.rule == "atlas.count"
        || (RULES_OF_ONE_FILE.contains(&finding.rule.as_str()) && !is_used)
}

fn picture_findings(
    root: &Path,
    island: &Island,
    used: &[Dependency],
    known: &[Finding],
) -> Vec<Finding> {
    let has_misspelt_layer = atlas::has_misspelt_layer(known);
    let mut own: Vec<_> = used.iter().filter(|used| !used.is_shared).collect();
    // The order of a pack: the prefab, and then the files by name.
    own.sort_by_cached_key(|used| {
        let file = file_name(&used.file);
        (file != island.prefab(), file)
    });

    let mut findings = Vec::new();
    let mut pictures = Vec::new();
    for Dependency { resource, file, .. } in own {
        let Some(texture) = resource.try_cast::<Texture>() else {
            continue;
        };
        if has_misspelt_layer && file.starts_with(scaffold::MARKERS) {
            continue;
        }
        let file = file_name(file);
        if resource.is_embedded() {
            pictures.push(format!("one embedded in {file}"));
            continue;
        }
        if let Some(texture) = texture.state().data_ref() {
            findings.extend(atlas::check_texture(root, island, &file, texture));
        }
        pictures.push(file);
    }
    findings.extend(atlas::check_count(&pictures));
    findings
}

fn file_name(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
}
