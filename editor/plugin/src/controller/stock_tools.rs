//! Amends what the editor's own tools do to an island: what they select, and its markers.
//!
//! Fyrox has no hook for either. But a tool only queues its commands, and they run once the UI's
//! messages are handled. So after each input this posts a message of its own, and when that comes
//! back it rewrites what the tool has queued.

use super::paint::Painter;
use crate::{
    model::Model, paint::with_markers, picking, pointer::point_under, scene,
    tile_palette::EDIT_TILE_MAP,
};
use fyrox::{
    core::{TypeUuidProvider, algebra::Vector2, pool::Handle},
    gui::{
        message::{MessageData, MouseButton, UiMessage},
        widget::WidgetMessage,
    },
    scene::node::Node,
};
use fyroxed_base::{
    Editor, Message,
    interaction::{
        move_mode::MoveInteractionMode, rotate_mode::RotateInteractionMode,
        scale_mode::ScaleInteractionMode, select_mode::SelectInteractionMode,
    },
    scene::{Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};

/// A shorter drag than this, in pixels, is a click.
const MIN_BOX_SIZE: f32 = 4.0;

/// The editor has handled an input.
#[derive(Clone, Debug, PartialEq)]
struct InputHandled {
    /// How many of the editor's messages were queued before it.
    queued_before: usize,
    /// Where the mouse was let go, if the input was that.
    released_at: Option<Vector2<f32>>,
}

impl MessageData for InputHandled {}

#[derive(Default)]
pub struct StockTools {
    pressed_at: Option<Vector2<f32>>,
    last_click: Option<Vector2<f32>>,
}

impl StockTools {
    /// Call it with every message of the editor's UI, before the editor acts on it.
    pub fn on_ui_message(
        &mut self,
        message: &UiMessage,
        painter: &Painter,
        model: &Model,
        editor: &Editor,
    ) {
        let entry = editor.scenes.current_scene_entry_ref();
        let edits_tiles = entry.current_interaction_mode == Some(EDIT_TILE_MAP);
        if model.island.is_none() || !(edits_tiles || has_selecting_tool(editor)) {
            return;
        }
        if let Some(input) = message.data::<InputHandled>() {
            self.amend_commands(input, painter, model, editor);
        }
        let is_in_viewport = message.destination() == editor.scene_viewer.frame();
        match message.data() {
            Some(&WidgetMessage::MouseDown { pos, button })
                if is_in_viewport && button == MouseButton::Left =>
            {
                self.pressed_at = Some(pos);
            }
            Some(&WidgetMessage::MouseUp { pos, button })
                if is_in_viewport && button == MouseButton::Left =>
            {
                await_handling(Some(pos), editor);
            }
            // Delete erases the tiles that are picked.
            Some(WidgetMessage::KeyDown(_)) if edits_tiles => await_handling(None, editor),
            _ => {}
        }
    }

    fn amend_commands(
        &mut self,
        input: &InputHandled,
        painter: &Painter,
        model: &Model,
        editor: &Editor,
    ) {
        let click = input.released_at.filter(|_| has_selecting_tool(editor));
        let mut has_edited = false;
        for (index, message) in take_queue(editor).into_iter().enumerate() {
            let is_of_input = index >= input.queued_before;
            match message {
                Message::DoCommand(edit) if is_of_input && edit.is_significant() => {
                    has_edited = true;
                    let edit = with_markers(edit, painter.land_before(model, editor));
                    editor.message_sender.send_command(edit);
                }
                // The tool's own choice of nodes.
                Message::DoCommand(_) if is_of_input && click.is_some() => {}
                other => editor.message_sender.send(other),
            }
        }
        if let (Some(pressed_at), Some(released_at)) = (self.pressed_at.take(), click)
            && !has_edited
            && let Some(nodes) = self.nodes_picked(pressed_at, released_at, editor)
        {
            select(nodes, editor);
        }
    }

    fn nodes_picked(
        &mut self,
        pressed_at: Vector2<f32>,
        released_at: Vector2<f32>,
        editor: &Editor,
    ) -> Option<Vec<Handle<Node>>> {
        let scene = scene::current(editor)?;
        let (graph, root) = (
            &editor.engine.scenes[scene.scene].graph,
            scene.scene_content_root,
        );
        let ui = editor.engine.user_interfaces.first();
        let frame = editor.scene_viewer.frame_bounds(ui);
        let in_grid = |at| point_under(scene, &editor.engine, at - frame.position, frame.size);
        let entry = editor.scenes.current_scene_entry_ref();
        let draws_box = entry.current_interaction_mode == Some(SelectInteractionMode::type_uuid());
        if draws_box && (released_at - pressed_at).norm() >= MIN_BOX_SIZE {
            let (from, to) = (in_grid(pressed_at)?, in_grid(released_at)?);
            return Some(picking::nodes_within(graph, root, from, to));
        }

        // As in any scene, each further click on one spot takes the next node there.
        let nodes = picking::nodes_at(graph, root, in_grid(released_at)?);
        let is_again = self.last_click.replace(released_at) == Some(released_at);
        let selected = entry.selection.as_graph();
        let selected = selected.filter(|_| is_again && !ui.keyboard_modifiers().control);
        let last = selected.and_then(|selected| nodes.iter().position(|&it| selected.contains(it)));
        let next = last.map_or(0, |index| (index + 1) % nodes.len());
        Some(nodes.get(next).copied().into_iter().collect())
    }
}

fn has_selecting_tool(editor: &Editor) -> bool {
    let tools = [
        SelectInteractionMode::type_uuid(),
        MoveInteractionMode::type_uuid(),
        RotateInteractionMode::type_uuid(),
        ScaleInteractionMode::type_uuid(),
    ];
    let entry = editor.scenes.current_scene_entry_ref();
    (entry.current_interaction_mode).is_some_and(|tool| tools.contains(&tool))
}

fn take_queue(editor: &Editor) -> Vec<Message> {
    editor.message_receiver.try_iter().collect()
}

fn await_handling(released_at: Option<Vector2<f32>>, editor: &Editor) {
    // A channel cannot be counted without emptying it.
    let queued = take_queue(editor);
    let handled = InputHandled {
        queued_before: queued.len(),
        released_at,
    };
    for message in queued {
        editor.message_sender.send(message);
    }
    let ui = editor.engine.user_interfaces.first();
    ui.post(editor.scene_viewer.frame(), handled);
}

/// Selects `nodes`. With Ctrl held, it adds them to the selection or takes them out.
fn select(nodes: Vec<Handle<Node>>, editor: &Editor) {
    let current = &editor.scenes.current_scene_entry_ref().selection;
    let ui = editor.engine.user_interfaces.first();
    let mut selection = GraphSelection::default();
    if ui.keyboard_modifiers().control
        && let Some(scene) = scene::current(editor)
        && let Some(selected) = current.as_graph()
    {
        // `Ground` is selected when a land opens, and must not come along.
        let graph = &editor.engine.scenes[scene.scene].graph;
        for &node in selected.nodes() {
            if !picking::holds_a_layer(graph, node) {
                selection.insert_or_exclude(node);
            }
        }
    }
    for node in nodes {
        selection.insert_or_exclude(node);
    }
    let selection = Selection::new(selection);
    if selection != *current {
        let command = ChangeSelectionCommand::new(selection);
        editor.message_sender.do_command(command);
    }
}
