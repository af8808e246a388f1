//! What the menu draws over the game: notices, trouble with the connection, a status line and F3.

mod debug;
mod figures;
mod notices;

use crate::{
    Driftlands,
    menu::{
        Style,
        widgets::{self, TextPanel, Widget},
    },
};
use debug::DebugPanel;
use driftlands_rules::{ConnectionState, Game, PlayerId};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::{BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment},
    plugin::PluginContext,
};
use notices::Notices;

/// From the edges of the window.
const MARGIN: f32 = 14.0;

#[derive(Debug)]
pub struct Overlay {
    pub notices: Notices,
    /// The game's own line.
    pub status: String,
    status_panel: TextPanel,
    debug: DebugPanel,
}

impl Overlay {
    pub fn new(ctx: &mut BuildContext, style: &Style) -> Self {
        let text = widgets::heading(ctx, TextPanel::padding(), "", 18.0, style.text);
        let corner = widgets::anchored(HorizontalAlignment::Left, VerticalAlignment::Top, MARGIN);
        Self {
            notices: Notices::new(ctx, style),
            status: String::new(),
            status_panel: TextPanel::new(ctx, corner.with_visibility(false), text, style.panel),
            debug: DebugPanel::new(ctx, style),
        }
    }

    /// The status line, F3 and the notices.
    pub fn roots(&self) -> [Widget; 3] {
        [self.status_panel.root, self.debug.root, self.notices.root]
    }

    /// Fits it to a window of `size`, of which a page covers the left as far as `covered`.
    pub fn place(&self, ui: &mut UserInterface, size: Vector2<f32>, covered: Option<f32>) {
        match covered {
            Some(left) => self.notices.place(ui, size.x, left, 0.0),
            None => self.notices.place(ui, size.x, 0.0, self.debug.covered(ui)),
        }
        self.debug.fit(ui, size.y);
    }

    pub fn update<G: Game>(
        &mut self,
        context: &PluginContext,
        ui: Handle<UserInterface>,
        playing: Option<&Driftlands<G>>,
        style: &Style,
    ) {
        let ui = &context.user_interfaces[ui];
        let status = if playing.is_some() {
            &self.status[..]
        } else {
            ""
        };
        self.status_panel.show(ui, status, style.text);
        let trouble = playing.and_then(trouble).unwrap_or_default();
        self.notices.update(ui, &trouble, context.dt, style);
        self.debug.update(ui, context, playing, style);
    }
}

/// What the game calls `player`.
pub fn name_of<G: Game>(lands: &Driftlands<G>, player: PlayerId) -> String {
    let world = lands.world();
    world.map_or(String::new(), |world| G::player_name(world, player))
}

/// What to keep on the screen while a connection is not well.
fn trouble<G: Game>(lands: &Driftlands<G>) -> Option<String> {
    match lands.connection_state() {
        Some(ConnectionState::Connected) => None,
        Some(state) => Some(state.to_string()),
        None => {
            let away = lands.players().find(|status| status.is_away)?;
            Some(format!("Waiting for {}…", name_of(lands, away.player)))
        }
    }
}
