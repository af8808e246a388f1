//! One frame of a session: the calls that a game makes to Driftlands, in the order that they need.

use super::boot::Presentation;
use crate::{
    Lands,
    player::LocalPlayer,
    report::Report,
    rules::{
        cue::{CUE, Cue, Sound},
        health::KNOCKED_OUT,
        inventory,
    },
    ui::Screens,
};
use driftlands::{Event, Frame, rules::EventKind};
use fyrox::{
    core::pool::Handle,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

/// Advances the world by a frame.
///
/// Call it on every frame, with or without a session: Driftlands loads home before one starts, and
/// unloads lands after one ends. `player` is `None` at those times, and on a dedicated host.
pub fn update(
    lands: &mut Lands,
    mut player: Option<&mut LocalPlayer>,
    mut presentation: Option<&mut Presentation>,
    mut screens: Option<&mut Screens>,
    report: &mut Report,
    scene: Handle<Scene>,
    context: &mut PluginContext,
) {
    if let Some(player) = &player {
        player.send_position(lands, &context.scenes[scene].graph);
    }
    lands.update(Frame::new(context, scene));
    let scene = &mut context.scenes[scene];

    while let Some(event) = lands.poll() {
        match event {
            Event::Land(step) => {
                report.record_event(&step.event);
                if let EventKind::LandActivated { .. } = step.event.kind
                    && let Some(presentation) = &presentation
                {
                    presentation.audio.play(&mut scene.graph, Sound::Bell, 0.0);
                }
            }
            Event::Message(message) => {
                let Some(player) = &mut player else { continue };
                if message.read(KNOCKED_OUT).is_some() {
                    player.is_knocked_out = true;
                } else if let Some(cue) = message.read(CUE)
                    && let Some(presentation) = &mut presentation
                {
                    present(cue, player, presentation, &mut scene.graph);
                }
            }
            Event::Outcome(outcome) => {
                if let Err(refusal) = outcome.result
                    && let Some(screens) = &mut screens
                {
                    screens.show_notice(&format!("That did nothing: {refusal}."));
                }
            }
            Event::Notice(notice) => {
                report.record_notice(&notice);
                if let Some(screens) = &mut screens {
                    screens.show_notice(&notice);
                }
            }
            // The HUD reads the values that it shows in each frame.
            _ => {}
        }
    }

    if let Some(player) = player {
        player.update(lands, scene, context.input_state, context.dt);
        if let Some(presentation) = presentation
            && player.seconds_since_swing == 0.0
        {
            presentation.audio.play(&mut scene.graph, Sound::Swing, 0.0);
        }
        // A session that has ended has no values left.
        if let Some(machine) = lands.machine()
            && machine.ending().is_none()
        {
            report.record_player(inventory::of(machine.world(), player.id), player.deposits);
        }
    }
    report.record_frame(lands);
}

fn present(cue: Cue, player: &LocalPlayer, presentation: &mut Presentation, graph: &mut Graph) {
    // The whole world hears the lighthouse being lit.
    let distance = match cue.sound {
        Sound::Fanfare => 0.0,
        _ => cue.at.distance(player.body.position(graph)),
    };
    presentation.audio.play(graph, cue.sound, distance);
    presentation.view.show_cue(cue);
}
