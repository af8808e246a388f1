//! Joins the screens to the state machine: which page shows, and what its buttons and keys do.

use super::{
    MenuEvent,
    flow::{Flow, Phase},
    page::{Action, Page, Row, Tone},
    pages,
    screens::Screens,
};
use crate::Driftlands;
use driftlands_rules::{Ending, EntityKind, Finding, Game, World};
use driftlands_server::{Mode, Worlds, split_invitation};
use fyrox::{keyboard::KeyCode, plugin::PluginContext};

/// The pages that are open during play. They follow the session from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LivePage {
    Pause,
    Players,
}

/// The part of a menu that a run with no window lacks.
#[derive(Debug)]
pub struct Controller {
    pub screens: Screens,
    /// The game's own rows of the pause menu.
    pub rows: Vec<Row>,
    live_page: Option<LivePage>,
    /// Whether opening the pause menu is what paused the world.
    has_paused: bool,
    /// The fields of the join page, at the last try.
    last_join: Vec<String>,
}

impl Controller {
    pub fn new(screens: Screens) -> Self {
        Self {
            screens,
            rows: Vec::new(),
            live_page: None,
            has_paused: false,
            last_join: Vec::new(),
        }
    }

    pub fn handle_keys<G: Game>(&mut self, flow: &mut Flow<G>, context: &PluginContext) {
        if let Some(action) = self.screens.key_action(context) {
            self.act(action, flow, context);
        } else if context.input_state.is_key_pressed(KeyCode::Escape) && self.live_page.is_none() {
            self.act(Action::ShowPause, flow, context);
        }
    }

    /// Shows the page that follows from `event`.
    pub fn follow<G: Game>(&mut self, event: &MenuEvent, flow: &Flow<G>) {
        match event {
            MenuEvent::ShownMenu => {
                self.show_main(flow);
                if let Some(ending @ Ending::HostLeft) = flow.ending() {
                    self.screens.say(Tone::Warning.line(ending.to_string()));
                }
            }
            MenuEvent::Started | MenuEvent::Left => {
                self.live_page = None;
                self.has_paused = false;
                self.screens.show(None);
            }
            MenuEvent::Failed(findings) => {
                let has_menu = flow.phase() == Phase::Failed { has_menu: true };
                self.show(pages::fatal(findings, has_menu, &self.screens.style));
            }
            _ => {}
        }
    }

    /// Call it last in every frame.
    pub fn update<G: Game>(&mut self, flow: &mut Flow<G>, context: &mut PluginContext) {
        if let Some(lands) = &mut flow.lands {
            while let Some(notice) = lands.poll_unshown() {
                self.screens.overlay.notices.add(&notice);
            }
            // A friend who arrives must not find the world held still by the host's menu.
            if !lands.world().is_some_and(has_one_player) {
                self.end_own_pause(lands);
            }
            match self.live_page {
                Some(LivePage::Pause) => self.show(pages::pause(lands, &self.rows)),
                Some(LivePage::Players) => self.show(pages::players(lands)),
                None => {}
            }
        }
        self.screens.update(context, flow.playing().as_deref());
    }

    pub fn act<G: Game>(&mut self, action: Action, flow: &mut Flow<G>, context: &PluginContext) {
        match (action, flow.phase()) {
            (Action::Quit, _) => flow.quit(),
            (Action::ShowMain, Phase::Failed { .. }) => flow.show_menu(),
            (Action::Leave, _) => flow.leave(),
            (Action::Press(row, button), _) => flow.events.push(MenuEvent::Pressed { row, button }),
            (action, Phase::Menu) => {
                if let Err(finding) = self.act_in_menu(action, flow, context) {
                    self.screens.say(Tone::Error.line(finding.message));
                }
            }
            (action, _) => {
                if let Some(lands) = flow.playing() {
                    self.act_in_play(action, lands, context);
                }
            }
        }
    }

    fn act_in_menu<G: Game>(
        &mut self,
        action: Action,
        flow: &mut Flow<G>,
        context: &PluginContext,
    ) -> Result<(), Box<Finding>> {
        let Some(worlds) = worlds(flow) else {
            return Ok(());
        };
        match action {
            Action::ShowMain => self.show_main(flow),
            Action::ShowNewWorld => self.show(pages::new_world(&worlds)),
            Action::ShowWorld(name) => self.show(pages::world(&worlds, &name)),
            Action::ShowDeleted => self.show(pages::deleted(&worlds)),
            Action::ShowJoin => self.show(pages::join(&self.last_join)),
            Action::Start(mode) => self.start(mode, flow),
            Action::Create { hosts } => {
                let name = worlds.create(&self.screens.typed(context).concat())?;
                let mode = if hosts { Mode::Host } else { Mode::Solo };
                self.start(mode(name), flow);
            }
            Action::Delete(name) => {
                worlds.delete(&name)?;
                self.show_main_saying(flow, format!("{name} is now in Deleted worlds."));
            }
            Action::Restore(world) => {
                let name = worlds.restore(&world)?;
                self.show_main_saying(flow, format!("{name} is back."));
            }
            Action::NewCode(name) => {
                worlds.forget_code(&name)?;
                let news = "Old invitations no longer work. Host to get the new one.";
                self.show_main_saying(flow, news.to_owned());
            }
            Action::Join => self.join(flow, context),
            Action::PasteInvitation => self.paste_invitation(context),
            _ => {}
        }
        Ok(())
    }

    fn act_in_play<G: Game>(
        &mut self,
        action: Action,
        lands: &mut Driftlands<G>,
        context: &PluginContext,
    ) {
        match action {
            Action::ShowPause => {
                // Only a player who is alone pauses the world.
                let should_pause = |world: &World| has_one_player(world) && !world.is_paused();
                if lands.world().is_some_and(should_pause) {
                    self.has_paused = lands.set_paused(true);
                }
                self.live_page = Some(LivePage::Pause);
            }
            Action::ShowPlayers => self.live_page = Some(LivePage::Players),
            Action::Resume => {
                self.end_own_pause(lands);
                self.live_page = None;
                self.screens.show(None);
            }
            Action::CopyInvitation => self.copy_invitation(lands, context),
            Action::Moderate(moderation, player) => {
                if let Some(session) = lands.session_mut() {
                    let outcome = moderation.apply(session, player);
                    self.screens.overlay.notices.add(&outcome);
                }
            }
            Action::AdmitNewPlayers(admits) => _ = lands.set_admits_new_players(admits),
            _ => {}
        }
    }

    fn end_own_pause<G: Game>(&mut self, lands: &mut Driftlands<G>) {
        if self.has_paused {
            lands.set_paused(false);
            self.has_paused = false;
        }
    }

    fn show(&mut self, page: Page) {
        self.screens.show(Some(page));
    }

    fn show_main<G: Game>(&mut self, flow: &Flow<G>) {
        if let Some(worlds) = worlds(flow) {
            self.show(pages::main(&worlds, &self.screens.style));
        }
    }

    fn show_main_saying<G: Game>(&mut self, flow: &Flow<G>, news: String) {
        self.show_main(flow);
        self.screens.say(Tone::Warning.line(news));
    }

    fn start<G: Game>(&mut self, mode: Mode, flow: &mut Flow<G>) {
        let hosts = matches!(mode, Mode::Host(_));
        flow.start(mode);
        if hosts && flow.playing().is_some() {
            let hint = "Friends can join. Press Esc for their invitation.";
            self.screens.overlay.notices.add(hint);
        }
    }

    fn join<G: Game>(&mut self, flow: &mut Flow<G>, context: &PluginContext) {
        self.last_join = self.screens.typed(context);
        // A whole invitation may have been pasted into either field.
        let typed = self.last_join.join(" ");
        if let (_, Some(_)) = split_invitation(&typed) {
            flow.start(Mode::Join(typed));
        } else {
            let problem = "Both the address and the code are needed.";
            self.screens.say(Tone::Error.line(problem));
        }
    }

    fn paste_invitation(&mut self, context: &PluginContext) {
        let pasted = self.screens.paste(context).unwrap_or_default();
        let message = if let (address, Some(code)) = split_invitation(&pasted) {
            self.screens.fill_fields(context, [address, code]);
            Tone::Dim.line("Now press Join.")
        } else {
            Tone::Error.line("The clipboard holds no address and code.")
        };
        self.screens.say(message);
    }

    fn copy_invitation<G: Game>(&mut self, lands: &Driftlands<G>, context: &PluginContext) {
        let Some(invitation) = lands.invitation() else {
            return;
        };
        let outcome = if self.screens.copy(context, invitation) {
            "The invitation is on the clipboard."
        } else {
            "This system has no clipboard to copy to."
        };
        self.screens.overlay.notices.add(outcome);
    }
}

fn worlds<G: Game>(flow: &Flow<G>) -> Option<Worlds> {
    Some(Worlds::new(flow.lands.as_ref()?.project(), &flow.flags))
}

fn has_one_player(world: &World) -> bool {
    let entities = world.entities().iter();
    entities
        .filter(|entity| matches!(entity.kind, EntityKind::Player(_)))
        .count()
        == 1
}
