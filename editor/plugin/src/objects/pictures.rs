//! Draws each object as its kind's prefab. An effect of one of the editor's own nodes draws them, so
//! nothing is added to what is saved.

use crate::{change::Seen, project::project_root, quads, scene, thumbnail::Thumbnail};
use driftlands::{
    loader::KindPreview,
    prefab::ObjectNode,
    rules::{Cause, Finding, Point, defs::id_problem, defs::paths},
};
use driftlands_project::files::check_whole;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    scene::{
        Scene,
        dim2::rectangle::Rectangle,
        graph::Graph,
        node::Node,
        tilemap::{TileMap, TileMapEffect, TileMapRenderContext},
    },
};
use fyroxed_base::Editor;
use std::{
    collections::HashMap,
    fs, mem,
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, TryRecvError},
    },
};

const NODE_NAME: &str = "DriftlandsObjects";

#[derive(Default)]
pub struct Pictures {
    prefabs: HashMap<String, Prefab>,
    /// The scene, and what is drawn in it.
    shown: Seen<(Uuid, Vec<Placed>)>,
}

/// An object's kind, its middle, and its prefab's `number`.
type Placed = (String, Point, u32);

/// One kind's prefab, which follows its file.
#[derive(Default)]
struct Prefab {
    files_revision: Seen<u64>,
    /// What the file held when it was last read, or `None` if it could not be used.
    bytes: Option<Vec<u8>>,
    loading: Option<Receiver<Scene>>,
    preview: Option<KindPreview>,
    thumbnail: Option<Thumbnail>,
    /// How often `preview` has changed.
    number: u32,
}

impl Pictures {
    pub fn is_busy(&self) -> bool {
        self.prefabs.values().any(|prefab| prefab.loading.is_some())
    }

    /// The picture for the button of `kind`, once its prefab has loaded.
    pub fn thumbnail(
        &mut self,
        kind: &str,
        files_revision: u64,
        findings: &[Finding],
        editor: &Editor,
    ) -> Option<Thumbnail> {
        // The kind names a file.
        if id_problem(kind).is_some() {
            return None;
        }
        let prefab = self.prefabs.entry(kind.to_owned()).or_default();
        if prefab.files_revision.is_new(files_revision) {
            prefab.read(&paths::kind(kind), findings, editor);
        }
        prefab.thumbnail.clone()
    }

    /// Shows `objects`, which are those of the current scene. Call it on each tick.
    pub fn update(
        &mut self,
        objects: &[ObjectNode],
        files_revision: u64,
        findings: &[Finding],
        editor: &mut Editor,
    ) {
        for prefab in self.prefabs.values_mut() {
            prefab.poll();
        }
        let Some(game_scene) = scene::current(editor) else {
            return;
        };
        let (scene, island) = (game_scene.scene, game_scene.scene_content_root);
        let editor_root = game_scene.editor_objects_root.to_base();
        let mut placed = Vec::new();
        for ObjectNode { node, object, .. } in objects {
            // The kind names a file.
            if id_problem(&object.kind).is_some() {
                continue;
            }
            let file = paths::kind(&object.kind);
            let prefab = self.prefabs.entry(object.kind.clone()).or_default();
            if prefab.files_revision.is_new(files_revision) {
                prefab.read(&file, findings, editor);
            }
            if !is_instance_of(&file, &editor.engine.scenes[scene].graph[*node], editor) {
                placed.push((object.kind.clone(), object.middle(), prefab.number));
            }
        }
        let scene_id = editor.scenes.current_scene_entry_ref().id;
        if !self.shown.is_new((scene_id, placed.clone())) {
            return;
        }

        let mut things = Vec::new();
        for (kind, at, _) in placed {
            things.extend(self.prefabs[&kind].preview.clone().map(|kind| (kind, at)));
        }
        let graph = &mut editor.engine.scenes[scene].graph;
        let node = match graph.find_by_name(editor_root, NODE_NAME) {
            Some((node, _)) => node,
            None if things.is_empty() => return,
            None => quads::add_node(graph, editor_root, NODE_NAME),
        };
        if let Ok(tile_map) = graph.try_get_mut_of_type::<TileMap>(node) {
            tile_map.after_effects = vec![Arc::new(Mutex::new(PicturesEffect { things, island }))];
        }
    }
}

/// Such a node draws itself, and the game gives it no second instance either.
fn is_instance_of(file: &str, node: &Node, editor: &Editor) -> bool {
    let resources = &editor.engine.resource_manager;
    let prefab = node.root_resource();
    let path = prefab.and_then(|prefab| resources.resource_path(&prefab));
    path.is_some_and(|path| path.ends_with(file))
}

impl Prefab {
    /// Starts to load `file`, if it has changed. Findings tell the user of one that cannot be read.
    fn read(&mut self, file: &str, findings: &[Finding], editor: &Editor) {
        let crashes_reader = findings.iter().any(|finding| {
            finding.cause == Some(Cause::ReaderCrashed) && finding.file.as_deref() == Some(file)
        });
        let bytes = fs::read(project_root().join(file)).ok();
        let bytes = bytes.filter(|bytes| !crashes_reader && check_whole(bytes).is_ok());
        if bytes == self.bytes {
            return;
        }
        self.bytes = bytes;
        self.loading = (self.bytes.as_ref())
            .and_then(|bytes| scene::start_load(editor, Path::new(file), bytes).ok());
        if self.loading.is_none() {
            self.set(None);
        }
    }

    fn poll(&mut self) {
        match self.loading.as_ref().map(Receiver::try_recv) {
            Some(Ok(mut scene)) => self.set(Some(mem::take(&mut scene.graph))),
            Some(Err(TryRecvError::Disconnected)) => self.set(None),
            Some(Err(TryRecvError::Empty)) | None => {}
        }
    }

    fn set(&mut self, graph: Option<Graph>) {
        self.loading = None;
        self.thumbnail = graph.as_ref().and_then(thumbnail_of);
        self.preview = graph.map(KindPreview::new);
        self.number += 1;
    }
}

/// The picture of the prefab's largest rectangle.
fn thumbnail_of(graph: &Graph) -> Option<Thumbnail> {
    let pictures = graph.linear_iter().filter_map(|node| {
        let rectangle = node.cast::<Rectangle>().filter(|_| node.visibility())?;
        let material = rectangle.material().state();
        Some(Thumbnail {
            texture: material.data_ref()?.texture("diffuseTexture")?,
            uv_rect: rectangle.uv_rect(),
            size: node.local_transform().scale().xy().abs(),
        })
    });
    pictures
        .filter(|picture| picture.size.min() > 0.0)
        .max_by(|a, b| a.size.product().total_cmp(&b.size.product()))
}

#[derive(Debug)]
struct PicturesEffect {
    things: Vec<(KindPreview, Point)>,
    island: Handle<Node>,
}

impl TileMapEffect for PicturesEffect {
    fn render_special_tiles(&self, tiles: &mut TileMapRenderContext) {
        let node = tiles.tile_map_handle();
        KindPreview::draw_all(&self.things, self.island, node, tiles.context);
    }
}
