//! What is seen and heard, and the keys that only a window has. A headless run has none of it.

use super::GameMenu;
use crate::{
    Lands,
    audio::Audio,
    player::LocalPlayer,
    rules::cue::{Cue, Sound},
    ui::Hud,
    view::View,
};
use driftlands::{
    Flags,
    menu::{MenuEvent, RowId, widgets},
    rules::{Finding, World},
};
use fyrox::{
    core::pool::Handle,
    gui::widget::WidgetMessage,
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::{Scene, graph::Graph},
};

/// The buttons of the volume's row, and the percent that each adds.
const VOLUME_BUTTONS: [&str; 2] = ["Quieter", "Louder"];
const VOLUME_STEPS: [i8; 2] = [-10, 10];

#[derive(Debug)]
pub struct Presentation {
    pub view: View,
    pub audio: Audio,
    scene: Handle<Scene>,
    /// It is `Some` during a session.
    hud: Option<Hud>,
    volume_row: RowId,
}

impl Presentation {
    /// Adds the camera and sprites to `scene`, and the volume to the pause menu.
    pub fn new(
        flags: &Flags,
        menu: &mut GameMenu,
        scene: Handle<Scene>,
        context: &mut PluginContext,
    ) -> Result<Self, Box<Finding>> {
        let (root, resources) = (flags.root(), context.resource_manager);
        Ok(Self {
            view: View::new(&mut context.scenes[scene], resources, &root)?,
            audio: Audio::new(resources, &root, flags.user_file("volume.txt")),
            scene,
            hud: None,
            volume_row: menu.add_row("Volume", &VOLUME_BUTTONS),
        })
    }

    pub fn follow(&mut self, event: &MenuEvent, menu: &GameMenu, context: &mut PluginContext) {
        let ui = context.user_interfaces.first_mut();
        match event {
            MenuEvent::Started => {
                let invitation = menu.lands().and_then(Lands::invitation);
                self.hud = Some(Hud::new(&mut ui.build_ctx(), self.view.icons(), invitation));
            }
            MenuEvent::Left => {
                if let Some(hud) = self.hud.take() {
                    ui.send(hud.root, WidgetMessage::Remove);
                }
            }
            MenuEvent::Pressed { row, button } if *row == self.volume_row => {
                let graph = &mut context.scenes[self.scene].graph;
                self.audio.change_volume(graph, VOLUME_STEPS[*button]);
            }
            _ => {}
        }
    }

    /// Call it on each frame, after the world's update.
    pub fn update(
        &mut self,
        menu: &mut GameMenu,
        player: Option<&LocalPlayer>,
        context: &mut PluginContext,
    ) {
        let Some(lands) = menu.lands() else { return };
        let is_chart_open = self.hud.as_ref().is_some_and(|hud| hud.is_chart_open);
        self.view
            .update(context, self.scene, lands, player, is_chart_open);
        self.audio.update(&mut context.scenes[self.scene].graph);
        let (Some(hud), Some(player)) = (&mut self.hud, player) else {
            return;
        };
        hud.update(context, self.scene, lands, &self.view, player);
        let ui = context.user_interfaces.first();
        widgets::set_visible(ui, hud.root, !menu.is_open());
        let volume = format!("Volume: {}%", self.audio.volume_percent());
        menu.set_row_text(self.volume_row, &volume);
        if context.input_state.is_key_pressed(KeyCode::KeyC) {
            menu.copy_invitation(context);
        }
        if context.input_state.is_key_pressed(KeyCode::KeyP) && !menu.is_open() {
            toggle_pause(menu);
        }
        if let Some(finding) = self.view.failure() {
            menu.fail(vec![finding.clone()]);
        }
    }

    pub fn present(&mut self, cue: Cue, player: &LocalPlayer, graph: &mut Graph) {
        // The whole world hears the lighthouse being lit.
        let distance = match cue.sound {
            Sound::Fanfare => 0.0,
            _ => cue.at.distance(player.body.position(graph)),
        };
        self.audio.play(graph, cue.sound, distance);
        self.view.show_cue(cue);
    }
}

fn toggle_pause(menu: &mut GameMenu) {
    let Some(lands) = menu.playing() else { return };
    let is_paused = lands.world().is_some_and(World::is_paused);
    if !lands.set_paused(!is_paused) {
        menu.notify("Only the host can pause.");
    }
}
