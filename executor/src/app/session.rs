//! One frame of a session: the calls that a game makes to Driftlands, in the order that they need.

use crate::{Lands, game, player::LocalPlayer, remote_bodies, report::Report};
use driftlands::Frame;
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::Scene};

/// Advances the world by a frame.
///
/// Call it on every frame, with or without a session: Driftlands loads home before one starts, and
/// unloads lands after one ends. `player` is `None` at those times, and on a dedicated host.
pub fn update(
    lands: &mut Lands,
    player: Option<&mut LocalPlayer>,
    report: &mut Report,
    scene: Handle<Scene>,
    context: &mut PluginContext,
) {
    if let Some(player) = &player {
        player.send_position(lands, &context.scenes[scene].graph);
    }
    lands.update(Frame::new(context, scene));

    let graph = &mut context.scenes[scene].graph;
    remote_bodies::create_missing(lands, graph);
    if let Some(player) = player {
        player.update(lands, graph, context.input_state, context.dt);
        if let Some(world) = lands.world() {
            report.record_player(game::inventory(world, player.id), player.deposits);
        }
    }
    report.record_frame(lands);
}
