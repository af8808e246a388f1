//! The list of the kinds that an object can be of, and the commands that place and remove one.

use super::{LandBefore, with_markers};
use crate::{project::project_root, scene};
use driftlands::prefab::ObjectNode;
use driftlands::rules::{
    Cell,
    defs::{Object, Role, Sources},
};
use driftlands_pipeline::scaffold;
use driftlands_project as project;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    scene::{
        Selection,
        commands::{
            ChangeSelectionCommand,
            graph::{AddNodeCommand, DeleteSubGraphCommand},
        },
    },
};
use std::collections::HashSet;

/// The kinds that players are drawn with.
const PLAYER_KINDS: [&str; 2] = ["player", "hero"];

/// A kind, and what a new object of it starts as.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectKind {
    pub name: String,
    solid: bool,
    size: [u32; 2],
}

impl ObjectKind {
    /// For a kind of which the project has no object yet.
    pub fn new(name: String) -> Self {
        Self {
            name,
            solid: true,
            size: [1, 1],
        }
    }
}

/// The kinds of the project's objects, and then those that have a prefab and no other use.
pub fn project_kinds() -> Vec<ObjectKind> {
    let (sources, _) = project::read_sources(project_root());
    let mut seen = HashSet::new();
    let mut kinds = Vec::new();
    let lands = sources
        .lands
        .values()
        .filter_map(|land| land.cells.as_ref());
    for object in lands.chain(&sources.home).flat_map(|cells| &cells.objects) {
        if seen.insert(object.kind.clone()) {
            kinds.push(ObjectKind {
                name: object.kind.clone(),
                solid: object.solid,
                size: object.size,
            });
        }
    }

    seen.extend(PLAYER_KINDS.map(String::from));
    for band in sources.config.iter().flat_map(|config| &config.bands) {
        seen.insert(band.id.clone());
        seen.extend(band.nodes().into_iter().map(|node| node.node));
    }
    for template in sources
        .lands
        .values()
        .filter_map(|land| land.template.as_ref())
    {
        seen.extend(
            template
                .enemies
                .kinds
                .iter()
                .map(|enemy| enemy.kind.clone()),
        );
    }
    for name in project::kinds(project_root()) {
        if !seen.contains(&name) {
            kinds.push(ObjectKind::new(name));
        }
    }
    follow_declarations(&mut kinds, &sources);
    kinds
}

/// What a kind declares counts for more than what its uses suggest.
fn follow_declarations(kinds: &mut Vec<ObjectKind>, sources: &Sources) {
    for (name, declared) in &sources.kinds {
        let Some(declared) = declared else {
            continue;
        };
        let kind = ObjectKind {
            name: name.clone(),
            solid: declared.solid,
            size: declared.size,
        };
        match kinds.iter().position(|other| other.name == *name) {
            Some(index) if declared.is == Role::Object => kinds[index] = kind,
            Some(index) => _ = kinds.remove(index),
            None if declared.is == Role::Object => kinds.push(kind),
            None => {}
        }
    }
}

pub fn in_current_scene(editor: &Editor) -> Vec<ObjectNode> {
    let Some(scene) = scene::current(editor) else {
        return Vec::new();
    };
    let graph = &editor.engine.scenes[scene.scene].graph;
    ObjectNode::read_all(graph, scene.scene_content_root)
}

/// Adds an object of `kind` at `cell` and selects it, so that the panel shows it. If one of that
/// kind is there already, it selects that.
pub fn place(editor: &Editor, kind: &ObjectKind, cell: Cell, land: Option<LandBefore>) {
    let existing = in_current_scene(editor);
    let is_same = |node: &&ObjectNode| node.object.kind == kind.name && node.object.contains(cell);
    if let Some(same) = existing.iter().find(is_same) {
        scene::select(editor, same.node);
        return;
    }
    let mut id = kind.name.clone();
    let mut number = 1;
    while existing.iter().any(|node| node.object.id == id) || !can_name_a_node(&id) {
        number += 1;
        id = format!("{}_{number}", kind.name);
    }
    let mut object = Object::new(id, &kind.name, cell);
    object.solid = kind.solid;
    object.size = kind.size;
    let node = with_global_transform(scaffold::object_node(&object));
    let add = Command::new(AddNodeCommand::new(node, Handle::NONE, true));
    editor.message_sender.send_command(with_markers(add, land));
}

/// Fyrox tells names apart by a weak hash alone, and gives back the first that it saw.
pub fn can_name_a_node(name: &str) -> bool {
    fyrox::core::ImmutableString::new(name).as_str() == name
}

/// Fyrox's command places a new node by its global transform, which only a graph works out.
fn with_global_transform(node: Node) -> Node {
    let mut graph = Graph::new();
    let handle = graph.add_node(node);
    graph.update_hierarchical_data();
    let (ticket, node) = graph.take_reserve(handle);
    graph.forget_ticket(ticket, node)
}

/// Removes the object whose south-west cell is `cell`: a trigger area may cover much else. Returns
/// whether there was one.
pub fn remove_at(editor: &Editor, cell: Cell) -> bool {
    let existing = in_current_scene(editor);
    let Some(found) = existing.iter().find(|node| node.object.cell == cell) else {
        return false;
    };
    let mut commands = CommandGroup::default().with_custom_name("Remove Object");
    // The editor would go on inspecting the node.
    commands.push(ChangeSelectionCommand::new(Selection::new_empty()));
    commands.push(DeleteSubGraphCommand::new(found.node));
    editor.message_sender.do_command(commands);
    true
}
