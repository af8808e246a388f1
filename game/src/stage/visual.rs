//! A prefab in the scene, with materials of its own so that it can be tinted alone.

use super::depth::TallLayer;
use crate::{scene::remove_node, to_world};
use driftlands_project::layers;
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

/// How a land looks at one moment. [`LandView`](super::LandView) explains the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub at: Point,
    pub closed: f32,
    pub presence: f32,
}

/// A resource of the prefab, and the copy that one instance uses in its place.
struct OwnCopy<R> {
    original: R,
    copy: R,
}

pub struct Visual {
    pub root: Handle<Node>,
    pub tall_layers: Vec<TallLayer>,
    /// Marker layers, hidden until they can be removed.
    markers: Vec<Handle<Node>>,
    materials: Vec<OwnCopy<MaterialResource>>,
    /// The look that was last shown.
    look: Option<Look>,
}

impl Visual {
    /// `spare_tile_sets` are copies of the prefab's tile sets, which save making them now.
    pub fn new(
        prefab: &ModelResource,
        name: &str,
        mut spare_tile_sets: Vec<(TileSetResource, TileSet)>,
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
            tall_layers: Vec::new(),
            markers: Vec::new(),
            materials: Vec::new(),
            look: None,
        };
        let mut tile_sets = Vec::new();
        let handles: Vec<_> = graph.traverse_handle_iter(root).collect();
        for handle in handles {
            let Ok(map) = graph.try_get_mut_of_type::<TileMap>(handle) else {
                continue;
            };
            if layers::is_marker(map.name()) {
                map.set_visibility(false);
                visual.markers.push(handle);
                continue;
            }
            // Culling the whole node would walk all its tiles each frame; its chunks are culled anyway.
            map.set_frustum_culling(false);
            if let Some(original) = map.tile_set() {
                let copy =
                    visual.own_tile_set(original, &mut tile_sets, &mut spare_tile_sets, shader);
                map.set_tile_set(Some(copy));
            }
            visual.tall_layers.extend(TallLayer::take_over(map));
        }
        visual
    }

    /// This instance's copy of the tile set `original`. It is added to `copies` at its first use.
    fn own_tile_set(
        &mut self,
        original: &TileSetResource,
        copies: &mut Vec<OwnCopy<TileSetResource>>,
        spares: &mut Vec<(TileSetResource, TileSet)>,
        shader: &ShaderResource,
    ) -> TileSetResource {
        if let Some(known) = copies.iter().find(|known| known.original == *original) {
            return known.copy.clone();
        }
        let mut set = match spares.iter().position(|(of, _)| of == original) {
            Some(index) => spares.swap_remove(index).1,
            None => original.state().data_ref().cloned().unwrap_or_default(),
        };
        for page in set.pages.values_mut() {
            match &mut page.source {
                TileSetPageSource::Atlas(atlas) => {
                    atlas.material = self.own_material(&atlas.material, shader);
                }
                TileSetPageSource::Freeform(tiles) => {
                    for tile in tiles.values_mut() {
                        let bounds = &mut tile.material_bounds;
                        bounds.material = self.own_material(&bounds.material, shader);
                    }
                }
                TileSetPageSource::Transform(_) | TileSetPageSource::Animation(_) => {}
            }
        }
        let copy = Resource::new_embedded(set);
        copies.push(OwnCopy {
            original: original.clone(),
            copy: copy.clone(),
        });
        copy
    }

    /// This instance's copy of the material `original`, with `shader` in place of Fyrox's tile shader.
    /// A shader of the designer's own is kept, and may declare `closed` and `presence` too.
    fn own_material(
        &mut self,
        original: &MaterialResource,
        shader: &ShaderResource,
    ) -> MaterialResource {
        if let Some(known) = self
            .materials
            .iter()
            .find(|known| known.original == *original)
        {
            return known.copy.clone();
        }
        let mut material = original.state().data_ref().cloned().unwrap_or_default();
        if material.shader().resource_uuid() == ShaderResource::standard_tile().resource_uuid() {
            let atlas = material.texture("diffuseTexture");
            material = Material::from_shader(shader.clone());
            material.bind("diffuseTexture", atlas);
        }
        let copy = Resource::new_embedded(material);
        self.materials.push(OwnCopy {
            original: original.clone(),
            copy: copy.clone(),
        });
        copy
    }

    /// Call it in a later tick than [`new`](Self::new). Fyrox never places a node that takes the pool
    /// index of one that was added and removed in the same tick.
    pub fn remove_markers(&mut self, graph: &mut Graph) {
        for marker in self.markers.drain(..) {
            remove_node(graph, marker);
        }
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
        let is_same_tint = before
            .is_some_and(|before| before.closed == look.closed && before.presence == look.presence);
        if !is_same_tint {
            for own in &self.materials {
                let mut material = own.copy.data_ref();
                material.set_property("closed", look.closed);
                material.set_property("presence", look.presence);
            }
        }
    }
}
