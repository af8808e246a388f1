//! What the menus' buttons and keys do.

use super::{AfterLeaving, GameFlow, Phase};
use crate::{hosting, ui::MenuAction};
use driftlands::rules::{EntityKind, World};
use fyrox::{gui::message::UiMessage, keyboard::KeyCode, plugin::PluginContext};
use std::mem;

impl GameFlow {
    /// Acts on a click of a menu button. Pass it every UI message.
    pub fn handle_ui_message(&mut self, message: &UiMessage, context: &mut PluginContext) {
        if let Some(screens) = &self.screens
            && let Some(action) = screens.clicked_action(context, message)
        {
            self.handle_action(action, context);
        }
    }

    pub(super) fn handle_keys(&mut self, context: &mut PluginContext) {
        let Some(screens) = &self.screens else {
            return;
        };
        let is_playing = matches!(self.phase, Phase::Playing { .. });
        if context.input_state.is_key_pressed(KeyCode::Escape) {
            if is_playing {
                self.set_pause_menu(!screens.is_pause_menu_open(), context);
            } else if let Some(action) = screens.escape_action() {
                self.handle_action(action, context);
            }
        } else if context.input_state.is_key_pressed(KeyCode::KeyP)
            && is_playing
            && !screens.is_pause_menu_open()
        {
            self.toggle_pause();
        } else if context.input_state.is_key_pressed(KeyCode::Enter)
            && let Some(action) = screens.enter_action(context)
        {
            self.handle_action(action, context);
        }
    }

    fn toggle_pause(&mut self) {
        let Some(lands) = &mut self.lands else { return };
        let is_paused = lands.world().is_some_and(World::is_paused);
        if !lands.set_paused(!is_paused)
            && let Some(screens) = &mut self.screens
        {
            screens.show_notice("Only the host can pause.");
        }
    }

    /// Opens or closes the pause menu. It pauses the world only for a player who is alone in it,
    /// and ends only a pause that it began.
    fn set_pause_menu(&mut self, is_open: bool, context: &mut PluginContext) {
        let (Some(lands), Some(screens)) = (&mut self.lands, &mut self.screens) else {
            return;
        };
        if let Some(player) = self.phase.player() {
            player.is_in_menu = is_open;
        }
        if is_open {
            let should_pause = |world: &World| has_one_player(world) && !world.is_paused();
            self.is_paused_by_menu =
                lands.world().is_some_and(should_pause) && lands.set_paused(true);
            screens.open_pause_menu(context, lands.world().is_some_and(World::is_paused));
        } else {
            if mem::take(&mut self.is_paused_by_menu) {
                lands.set_paused(false);
            }
            screens.close_pause_menu(context.user_interfaces.first());
        }
    }

    fn show_players(&mut self, first: usize, context: &mut PluginContext) {
        if let Some(lands) = &self.lands
            && let Some(screens) = &mut self.screens
        {
            screens.show_players(context, lands, first);
        }
    }

    fn forget_code(&mut self, context: &mut PluginContext) {
        let Some(lands) = &self.lands else { return };
        match hosting::forget_kept_code(&self.args, lands.project()) {
            Ok(()) => {
                let message = "Old invitations no longer work. Host to get the new one.";
                self.show_menu_saying(Some(message), context);
            }
            Err(finding) => self.fail(&[*finding], context),
        }
    }

    fn handle_action(&mut self, action: MenuAction, context: &mut PluginContext) {
        match action {
            MenuAction::Quit => self.leave(AfterLeaving::Quit, context),
            MenuAction::Resume => self.set_pause_menu(false, context),
            MenuAction::ChangeVolume(by_percent) => {
                if let Some(presentation) = &mut self.presentation {
                    presentation
                        .audio
                        .change_volume(&mut context.scenes[self.scene].graph, by_percent);
                }
            }
            MenuAction::ShowPlayers { first } => self.show_players(first, context),
            MenuAction::Moderate(moderation, player) => {
                if let Some(lands) = &mut self.lands
                    && let Some(screens) = &mut self.screens
                {
                    screens.show_notice(&moderation.apply(lands, player));
                }
                self.show_players(0, context);
            }
            MenuAction::Leave if matches!(self.phase, Phase::Playing { .. }) => {
                self.leave(self.after_normal_end(), context);
            }
            MenuAction::Leave => {}
            // A page can still be on screen after its phase has passed.
            _ if !matches!(self.phase, Phase::Menu) => {}
            MenuAction::Start(mode) => self.start_session(&mode, context),
            MenuAction::ShowMenu => self.show_menu(context),
            MenuAction::NewCode => self.forget_code(context),
            MenuAction::ShowJoinPage => {
                if let Some(screens) = &mut self.screens {
                    screens.show_join(context);
                }
            }
            MenuAction::PasteInvitation => {
                if let Some(screens) = &self.screens {
                    screens.paste_invitation(context);
                }
            }
        }
    }
}

fn has_one_player(world: &World) -> bool {
    let entities = world.entities().iter();
    entities
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)))
        .count()
        == 1
}
