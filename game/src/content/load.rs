//! Loading a prefab with all that it depends on. It blocks, so the game runs it on a thread.

use super::shared::{self, Link};
use crate::scene::{
    object_nodes::ObjectNode,
    prefab::{self, Layer},
};
use driftlands_rules::Mask;
use fyrox::{
    asset::{
        collect_used_resources, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{
        SafeLock, futures::executor::block_on, io::FileError, pool::Handle, reflect::Reflect,
        uuid::Uuid,
    },
    fxhash::{FxHashMap, FxHashSet},
    material::Material,
    resource::{
        model::{Model, ModelResource},
        texture::Texture,
    },
    scene::{
        graph::Graph,
        node::Node,
        tilemap::{
            TileCollider, TileMap, TileMapData,
            tileset::{TileData, TileSet, TileSetPageSource},
        },
    },
};
use std::{
    any::Any,
    collections::VecDeque,
    path::{Path, PathBuf},
};

/// A resource that a prefab needs, the prefab itself included.
#[derive(Clone, Debug)]
pub struct Dependency {
    /// The resource, which may have failed to load.
    pub resource: UntypedResource,
    /// Its file, or the file that it is embedded in.
    pub file: PathBuf,
    /// Whether it is a shared asset or a part of one, and so stays when the island goes.
    pub is_shared: bool,
    /// What it takes in memory, where the load has counted that already.
    pub(super) known_bytes: Option<u64>,
}

/// A prefab, and all that came with it.
#[derive(Debug)]
pub struct Loaded {
    /// The prefab, or what went wrong, naming the file.
    pub prefab: Result<ModelResource, String>,
    /// All that was reached, the prefab first, whether it loaded or not. Built-in resources are left out.
    pub dependencies: Vec<Dependency>,
}

/// Loads the prefab at `path`, and waits for all that it depends on: Fyrox calls a prefab loaded
/// while its atlas is still pending, or broken.
pub fn load(resources: &ResourceManager, path: &Path) -> Loaded {
    let root = {
        let mut state = resources.state();
        let uuid = state.resource_registry.safe_lock().path_to_uuid(path);
        uuid.map(|uuid| state.request_uuid(uuid))
    };
    let Some(root) = root else {
        let problem = if resources.resource_io().exists_sync(path) {
            "has the same id in its .meta as another file, as in a folder that was copied by hand; run `lands check`"
        } else {
            "is missing"
        };
        return Loaded::failed(format!("{} {problem}", path.display()));
    };
    let (dependencies, problems) = dependencies(resources, vec![root.clone()], path);
    let prefab = match problems.first() {
        Some((file, problem)) => Err(format!("{} {problem}", file.display())),
        None => Ok(root.into()),
    };
    Loaded {
        prefab,
        dependencies,
    }
}

/// Waits for `roots`, which the file `from` refers to, and for all that they depend on. Also gives
/// each file that failed, with what is wrong with it.
pub fn dependencies(
    resources: &ResourceManager,
    roots: Vec<UntypedResource>,
    from: &Path,
) -> (Vec<Dependency>, Vec<(PathBuf, String)>) {
    let mut found = Vec::new();
    let mut problems = Vec::new();
    let mut seen = FxHashSet::default();
    let mut brushes = Vec::new();
    // Each has the file that refers to it, until its own file is known.
    let mut queue = VecDeque::new();
    for resource in roots {
        queue.push_back((resource, from.to_owned()));
    }
    let mut uses = Vec::new();
    while let Some((resource, file)) = queue.pop_front() {
        let uuid = resource.resource_uuid();
        if !seen.insert(uuid) || is_built_in(resources, uuid) {
            continue;
        }
        let own_file = resources.state().uuid_to_resource_path(uuid);
        let has_own_file = own_file.is_some();
        let file = own_file.unwrap_or(file);
        let mut used_ids = Vec::new();
        match block_on(resource.clone()) {
            Ok(_) => {
                for child in children(&resource, &mut brushes) {
                    used_ids.push(child.resource_uuid());
                    queue.push_back((child, file.clone()));
                }
            }
            // Only the editor can read every brush, and only it needs one.
            Err(_) if brushes.contains(&uuid) => {}
            Err(cause) => {
                let problem = if has_own_file || resource.is_embedded() {
                    format!("cannot be read: {cause}")
                } else if let Some((meta, cause)) = conflicted_meta(resources) {
                    format!(
                        "needs a file's id, and {} cannot be read: {cause}",
                        meta.display()
                    )
                } else {
                    format!(
                        "needs the resource {uuid}, and no file under data/ has that id in its .meta"
                    )
                };
                problems.push((file.clone(), problem));
            }
        }
        uses.push(used_ids);
        found.push(Dependency {
            resource,
            file,
            is_shared: false,
            known_bytes: None,
        });
    }
    mark_shared(&mut found, &uses);
    (found, problems)
}

/// A `.meta` that the project's io refuses, and why. Its file has been given a made-up id.
fn conflicted_meta(resources: &ResourceManager) -> Option<(PathBuf, String)> {
    let registry = resources.state().resource_registry.clone();
    let files = registry.safe_lock().inner().clone();
    let io = resources.resource_io();
    for file in files.values() {
        let meta = file.with_added_extension("meta");
        if let Err(FileError::Custom(cause)) = block_on(io.load_file(&meta)) {
            return Some((meta, cause));
        }
    }
    None
}

/// `uses` has, for each of `dependencies`, the ids of the resources that it refers to.
fn mark_shared(dependencies: &mut [Dependency], uses: &[Vec<Uuid>]) {
    let ids = dependencies
        .iter()
        .map(|dependency| dependency.resource.resource_uuid());
    let indices: FxHashMap<Uuid, usize> = ids.zip(0..).collect();
    let mut links = Vec::new();
    for (Dependency { resource, file, .. }, ids) in dependencies.iter().zip(uses) {
        links.push(Link {
            file: Some(file.as_path()).filter(|_| !resource.is_embedded()),
            is_tile_set: resource.try_cast::<TileSet>().is_some(),
            uses: ids
                .iter()
                .filter_map(|id| indices.get(id).copied())
                .collect(),
        });
    }
    let is_shared = shared::find(&links);
    for (dependency, is_shared) in dependencies.iter_mut().zip(is_shared) {
        dependency.is_shared = is_shared;
    }
}

fn is_built_in(resources: &ResourceManager, uuid: Uuid) -> bool {
    let state = resources.state();
    state.built_in_resources.find_by_uuid(uuid).is_some()
}

/// The resources that a loaded `resource` refers to, in a repeatable order. The ids of those that
/// are tile map brushes are also added to `brushes`.
#[expect(
    clippy::mutable_key_type,
    reason = "Fyrox collects into such a set, and hashes a resource by its address"
)]
fn children(resource: &UntypedResource, brushes: &mut Vec<Uuid>) -> Vec<UntypedResource> {
    let mut children = FxHashSet::default();
    if let ResourceState::Ok { data } = &resource.lock().state {
        let any: &dyn Any = &*data.0;
        if let Some(model) = any.downcast_ref::<Model>() {
            collect_used_resources(model.get_scene(), &mut children);
            // Reflection does not see a tile map's data.
            let nodes = model.get_scene().graph.linear_iter();
            for map in nodes.filter_map(|node| node.cast::<TileMap>()) {
                if let Some(tiles) = map.tiles() {
                    children.insert(tiles.clone().into_untyped());
                }
                if let Some(brush) = map.active_brush() {
                    brushes.push(brush.resource_uuid());
                }
            }
        } else if let Some(set) = any.downcast_ref::<TileSet>() {
            children.extend(tile_set_children(set));
        } else if let Some(material) = any.downcast_ref::<Material>() {
            collect_used_resources(material, &mut children);
            children.insert(material.shader().clone().into_untyped());
        } else if !any.is::<Texture>() && !any.is::<TileMapData>() {
            collect_used_resources(&*data.0 as &dyn Reflect, &mut children);
        }
    }
    let mut children: Vec<_> = children.into_iter().collect();
    children.sort_by_cached_key(UntypedResource::resource_uuid);
    children
}

/// The materials and collider shapes of `set`. Reflection would find them too, but takes quadratic
/// time over a hash map.
fn tile_set_children(set: &TileSet) -> Vec<UntypedResource> {
    let mut children = Vec::new();
    for page in set.pages.values() {
        match &page.source {
            TileSetPageSource::Atlas(atlas) => {
                children.push(atlas.material.clone().into_untyped());
                for tile in atlas.tiles.values() {
                    add_collider_shapes(tile, &mut children);
                }
            }
            TileSetPageSource::Freeform(tiles) => {
                for tile in tiles.values() {
                    children.push(tile.material_bounds.material.clone().into_untyped());
                    add_collider_shapes(&tile.data, &mut children);
                }
            }
            TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => {}
        }
    }
    children
}

fn add_collider_shapes(tile: &TileData, children: &mut Vec<UntypedResource>) {
    for collider in tile.colliders.values() {
        if let TileCollider::Custom(shape) = collider {
            children.push(shape.clone().into_untyped());
        }
    }
}

impl Loaded {
    /// A load that failed before it reached any resource.
    pub(super) fn failed(cause: String) -> Self {
        Self {
            prefab: Err(cause),
            dependencies: Vec::new(),
        }
    }

    pub(super) fn dependency_mut(&mut self, id: Uuid) -> Option<&mut Dependency> {
        let mut dependencies = self.dependencies.iter_mut();
        dependencies.find(|dependency| dependency.resource.resource_uuid() == id)
    }

    /// Copies the prefab's layers, if it could be read, whether or not all that it needs could.
    pub fn layers(&self) -> Vec<Layer> {
        self.read_graph(Layer::read_all)
    }

    /// Copies the prefab's objects, if it could be read.
    pub fn objects(&self) -> Vec<ObjectNode> {
        self.read_graph(ObjectNode::read_all)
    }

    fn read_graph<T>(&self, read: fn(&Graph, Handle<Node>) -> Vec<T>) -> Vec<T> {
        if let Some(root) = self.dependencies.first()
            && let Some(prefab) = root.resource.try_cast::<Model>()
            && let Some(model) = prefab.state().data_ref()
        {
            let graph = &model.get_scene().graph;
            return read(graph, graph.get_root());
        }
        Vec::new()
    }

    /// Fails the load if the prefab's ground is not `exported`, which the colliders are made from.
    pub fn require_ground(&mut self, exported: &Mask) {
        if self.prefab.is_err() {
            return;
        }
        let ground = prefab::walkable(&self.layers());
        let matches = ground.is_ok_and(|ground| ground.cells().eq(exported.cells()));
        if !matches {
            let file = self.dependencies[0].file.display();
            self.prefab = Err(format!(
                "the walkable cells of {file} are not those in its cells.json; run `lands export`"
            ));
        }
    }
}
