//! Repaints a land's marker layers, as one undo step.

use super::SceneLayers;
use driftlands::rules::Cell;
use driftlands_pipeline::scaffold::{self, Ids, LayerPlan};
use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    scene::tilemap::TileMap,
};
use fyroxed_base::{Editor, command::CommandGroup, scene::commands::graph::AddNodeCommand};
use std::collections::HashSet;

/// Makes the current scene's marker layers hold just the cells of `plans`, and adds any that it needs.
/// Gives how many markers it erased.
pub fn repaint(editor: &Editor, plans: &[LayerPlan]) -> usize {
    let mut layers = SceneLayers::of_current_scene(editor);
    let mut commands = CommandGroup::default().with_custom_name("Repaint Markers");
    let mut erased = 0;
    for plan in plans {
        if !layers.has(&plan.name) {
            if !plan.tiles.is_empty() {
                commands.push(add_layer(editor, plan));
            }
            continue;
        }
        let mut unwanted: HashSet<Cell> = layers.cells(&plan.name).into_iter().collect();
        for &(cell, tile) in &plan.tiles {
            if !unwanted.remove(&cell) {
                let marker = scaffold::tile_handle(tile, plan.columns);
                layers.set(&plan.name, cell, Some(marker));
            }
        }
        erased += unwanted.len();
        for cell in unwanted {
            layers.set(&plan.name, cell, None);
        }
    }
    if let Some(command) = layers.into_command("Paint Markers") {
        commands.push(command);
    }
    if !commands.is_empty() {
        editor.message_sender.do_command(commands);
    }
    erased
}

fn add_layer(editor: &Editor, plan: &LayerPlan) -> AddNodeCommand {
    let mut node = scaffold::tile_map_node(Ids(Uuid::new_v4()), plan);
    if let Some(tile_map) = node.cast_mut::<TileMap>() {
        // The plan has only the tile set's id, which is enough for a file but not to draw with.
        let tile_set = editor.engine.resource_manager.find_uuid(plan.tile_set);
        tile_map.set_tile_set(Some(tile_set));
    }
    AddNodeCommand::new(node, Handle::NONE, false)
}
