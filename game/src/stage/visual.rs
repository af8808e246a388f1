//! A prefab in the scene, with materials of its own so that it can be tinted alone.

use crate::{prefab, to_world};
use driftlands_rules::Point;
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{pool::Handle, uuid::uuid},
    graph::SceneGraph,
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        graph::Graph,
        node::Node,
        tilemap::{
            TileMap,
            tileset::{TileSet, TileSetPageSource, TileSetResource},
        },
    },
};

/// Stands in for Fyrox's tile shader. It lights the same way, never shows seams, and can tint and dissolve.
pub fn land_shader() -> ShaderResource {
    let id = uuid!("5d0f6a52-6c1e-4b0b-9a53-0d7e1c4f8a11");
    ShaderResource::from_str(id, include_str!("land.shader"), ResourceKind::Embedded)
        .expect("the land shader is well-formed")
}

/// How a land looks at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub at: Point,
    pub closed: f32,
    pub presence: f32,
}

pub struct Visual {
    pub root: Handle<Node>,
    /// Marker layers, hidden until they can be removed.
    markers: Vec<Handle<Node>>,
    /// Each of the prefab's materials, and this instance's copy of it.
    materials: Vec<(MaterialResource, MaterialResource)>,
    look: Option<Look>,
}

impl Visual {
    pub fn new(
        prefab: &ModelResource,
        name: &str,
        shader: &ShaderResource,
        scene: &mut Scene,
    ) -> Self {
        // Two instances of one prefab would otherwise share their nodes' ids.
        let ids = prefab.generate_ids();
        let root = prefab.begin_instantiation(scene).with_ids(&ids).finish();
        let graph = &mut scene.graph;
        graph[root].set_name(name);

        let mut visual = Self {
            root,
            markers: Vec::new(),
            materials: Vec::new(),
            look: None,
        };
        let mut copies: Vec<(TileSetResource, TileSetResource)> = Vec::new();
        for handle in graph.traverse_handle_iter(root).collect::<Vec<_>>() {
            let Ok(map) = graph.try_get_mut_of_type::<TileMap>(handle) else {
                continue;
            };
            if prefab::is_marker(map.name()) {
                map.set_visibility(false);
                visual.markers.push(handle);
                continue;
            }
            // Culling the whole node would walk all its tiles each frame; its chunks are culled anyway.
            map.set_frustum_culling(false);
            let Some(shared) = map.tile_set().cloned() else {
                continue;
            };
            let known = copies
                .iter()
                .find(|(original, _)| *original == shared)
                .map(|(_, copy)| copy.clone());
            let copy = known.unwrap_or_else(|| {
                let set = shared.state().data_ref().cloned().unwrap_or_default();
                let copy = Resource::new_embedded(visual.with_own_materials(set, shader));
                copies.push((shared, copy.clone()));
                copy
            });
            map.set_tile_set(Some(copy));
        }
        visual
    }

    fn with_own_materials(&mut self, mut set: TileSet, shader: &ShaderResource) -> TileSet {
        for page in set.pages.values_mut() {
            match &mut page.source {
                TileSetPageSource::Atlas(atlas) => self.swap(&mut atlas.material, shader),
                TileSetPageSource::Freeform(tiles) => tiles
                    .values_mut()
                    .for_each(|tile| self.swap(&mut tile.material_bounds.material, shader)),
                TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => {}
            }
        }
        set
    }

    /// A material with a shader of the designer's own keeps it, and may declare the same two properties.
    fn swap(&mut self, material: &mut MaterialResource, shader: &ShaderResource) {
        if let Some((_, copy)) = self
            .materials
            .iter()
            .find(|(original, _)| original == material)
        {
            return *material = copy.clone();
        }
        let mut copy = material.state().data_ref().cloned().unwrap_or_default();
        if copy.shader().resource_uuid() == ShaderResource::standard_tile().resource_uuid() {
            let atlas = copy.texture("diffuseTexture");
            copy = Material::from_shader(shader.clone());
            copy.bind("diffuseTexture", atlas);
        }
        let copy = Resource::new_embedded(copy);
        self.materials
            .push((std::mem::replace(material, copy.clone()), copy));
    }

    /// Call it in a later tick than [`new`](Self::new). Fyrox never places a node that takes the pool
    /// index of one that was added and removed in the same tick.
    pub fn remove_markers(&mut self, graph: &mut Graph) {
        self.markers
            .drain(..)
            .for_each(|marker| super::colliders::remove(graph, marker));
    }

    pub fn look(&self) -> Option<Look> {
        self.look
    }

    pub fn show(&mut self, graph: &mut Graph, look: Look) {
        let before = self.look.replace(look);
        if before == Some(look) {
            return;
        }
        if let Ok(root) = graph.try_get_node_mut(self.root) {
            let z = root.local_transform().position().z;
            root.local_transform_mut()
                .set_position(to_world(look.at, z));
            root.set_visibility(look.presence > 0.0);
        }
        if before
            .is_none_or(|before| (before.closed, before.presence) != (look.closed, look.presence))
        {
            for (_, material) in &self.materials {
                let mut material = material.data_ref();
                material.set_property("closed", look.closed);
                material.set_property("presence", look.presence);
            }
        }
    }
}
