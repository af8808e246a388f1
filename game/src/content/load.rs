//! Loading a prefab with all that it depends on. It blocks, so the game runs it on a thread.

use crate::prefab::{self, Layer};
use driftlands_rules::Mask;
use fyrox::{
    asset::{
        collect_used_resources, manager::ResourceManager, state::ResourceState,
        untyped::UntypedResource,
    },
    core::{SafeLock, futures::executor::block_on, reflect::Reflect, uuid::Uuid},
    fxhash::FxHashSet,
    material::Material,
    resource::{
        model::{Model, ModelResource},
        texture::Texture,
    },
    scene::tilemap::{
        TileCollider, TileMap, TileMapData,
        tileset::{TileData, TileSet, TileSetPageSource},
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
    /// The resource.
    pub resource: UntypedResource,
    /// Its file, or the file that it is embedded in.
    pub file: PathBuf,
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
        let problem = match resources.resource_io().exists_sync(path) {
            true => {
                "has the same id in its .meta as another file, as in a folder that was copied by hand; run `lands check`"
            }
            false => "is missing",
        };
        return Loaded {
            prefab: Err(format!("{} {problem}", path.display())),
            dependencies: Vec::new(),
        };
    };
    let (dependencies, problems) = dependencies(resources, vec![root.clone()], path);
    let prefab = match problems.into_iter().next() {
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
    let (mut found, mut problems) = (Vec::<Dependency>::new(), Vec::new());
    let (mut seen, mut brushes) = (FxHashSet::default(), Vec::new());
    let mut open: VecDeque<_> = roots
        .into_iter()
        .map(|root| (root, from.to_owned()))
        .collect();
    while let Some((resource, parent)) = open.pop_front() {
        let uuid = resource.resource_uuid();
        if !seen.insert(uuid)
            || resources
                .state()
                .built_in_resources
                .find_by_uuid(uuid)
                .is_some()
        {
            continue;
        }
        let own_file = resources.state().uuid_to_resource_path(uuid);
        let file = own_file.clone().unwrap_or(parent);
        match block_on(resource.clone()) {
            Ok(_) => open.extend(
                children(&resource, &mut brushes)
                    .into_iter()
                    .map(|child| (child, file.clone())),
            ),
            // Only the editor can read every brush, and only it needs one.
            Err(_) if brushes.contains(&uuid) => {}
            Err(cause) if own_file.is_some() || resource.is_embedded() => {
                problems.push((file.clone(), format!("cannot be read: {cause}")))
            }
            Err(_) => problems.push((
                file.clone(),
                format!(
                    "needs the resource {uuid}, and no file under data/ has that id in its .meta"
                ),
            )),
        }
        found.push(Dependency { resource, file });
    }
    (found, problems)
}

/// The resources that a loaded `resource` refers to, in a repeatable order.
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
            let maps = model
                .get_scene()
                .graph
                .linear_iter()
                .filter_map(|node| node.cast::<TileMap>());
            for map in maps {
                children.extend(map.tiles().map(|tiles| tiles.clone().into_untyped()));
                brushes.extend(map.active_brush().map(|brush| brush.resource_uuid()));
            }
        } else if let Some(set) = any.downcast_ref::<TileSet>() {
            tile_set_children(set, &mut children);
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

/// By hand, because reflection takes quadratic time over a hash map.
fn tile_set_children(set: &TileSet, children: &mut impl Extend<UntypedResource>) {
    let shapes = |tile: &TileData| -> Vec<UntypedResource> {
        let custom = |collider: &TileCollider| match collider {
            TileCollider::Custom(shape) => Some(shape.clone().into_untyped()),
            _ => None,
        };
        tile.colliders.values().filter_map(custom).collect()
    };
    for page in set.pages.values() {
        match &page.source {
            TileSetPageSource::Atlas(atlas) => {
                children.extend([atlas.material.clone().into_untyped()]);
                children.extend(atlas.tiles.values().flat_map(shapes));
            }
            TileSetPageSource::Freeform(tiles) => {
                children.extend(
                    tiles
                        .values()
                        .map(|tile| tile.material_bounds.material.clone().into_untyped()),
                );
                children.extend(tiles.values().flat_map(|tile| shapes(&tile.data)));
            }
            TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => {}
        }
    }
}

impl Loaded {
    /// Copies the prefab's layers, if it could be read, whether or not all that it needs could.
    pub fn layers(&self) -> Vec<Layer> {
        let Some(prefab) = self
            .dependencies
            .first()
            .and_then(|root| root.resource.try_cast::<Model>())
        else {
            return Vec::new();
        };
        let state = prefab.state();
        let graph = state.data_ref().map(|model| &model.get_scene().graph);
        graph
            .map(|graph| Layer::read_all(graph, graph.get_root()))
            .unwrap_or_default()
    }

    /// Fails the load if the prefab's ground is not `exported`, which the colliders are made from.
    pub fn require_ground(&mut self, exported: &Mask) {
        if self.prefab.is_ok()
            && !prefab::walkable(&self.layers())
                .is_ok_and(|ground| ground.cells().eq(exported.cells()))
        {
            let file = self.dependencies[0].file.display();
            self.prefab = Err(format!(
                "the walkable cells of {file} are not those in its cells.json; run `lands export`"
            ));
        }
    }
}
