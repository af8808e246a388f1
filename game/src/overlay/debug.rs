//! The panel that F3 opens.

use super::{MARGIN, figures};
use crate::{
    Driftlands,
    menu::{
        Style,
        controls::ScrollList,
        widgets::{self, Label, Widget},
    },
};
use driftlands_rules::Game;
use fyrox::{
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        widget::WidgetBuilder,
    },
    keyboard::KeyCode,
    plugin::PluginContext,
};

const WIDTH: f32 = 400.0;
const PADDING: f32 = 12.0;
/// Laying out hundreds of lines in every frame would spoil the figures that they show.
const REFRESH_SECONDS: f32 = 0.25;
const HEADINGS: [&str; 4] = ["Slots", "Link", "This machine", "Values"];

/// Live figures about the session, at the right edge.
#[derive(Debug)]
pub struct DebugPanel {
    pub root: Widget,
    list: ScrollList,
    /// One for each of the headings.
    sections: Vec<Label>,
    is_open: bool,
    seconds_to_refresh: f32,
}

impl DebugPanel {
    /// Builds the panel, hidden.
    pub fn new(ctx: &mut BuildContext, style: &Style) -> Self {
        let mut children = Vec::new();
        let mut sections = Vec::new();
        for heading in HEADINGS {
            let gap = |below| WidgetBuilder::new().with_margin(Thickness::bottom(below));
            children.push(widgets::heading(
                ctx,
                gap(2.0),
                heading,
                15.0,
                style.warning,
            ));
            let text = widgets::paragraph(ctx, gap(8.0), "", 14.0, style.text);
            children.push(text);
            sections.push(Label::new(text));
        }
        let list = ScrollList::new(ctx, children, style);
        let padding = WidgetBuilder::new().with_uniform_margin(PADDING);
        let content = widgets::column(ctx, padding, [list.root]);
        let corner = widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Top, MARGIN)
            .with_width(WIDTH)
            .with_visibility(false)
            .with_child(content);
        Self {
            // It lies over the game's HUD, whose words would show through.
            root: widgets::panel(ctx, corner, style.panel.to_opaque()),
            list,
            sections,
            is_open: false,
            seconds_to_refresh: 0.0,
        }
    }

    /// How much of the window's right side it covers.
    pub fn covered(&self, ui: &UserInterface) -> f32 {
        if ui[self.root].visibility() {
            WIDTH + MARGIN
        } else {
            0.0
        }
    }

    pub fn fit(&self, ui: &mut UserInterface, window_height: f32) {
        self.list.fit(ui, window_height - 2.0 * (MARGIN + PADDING));
    }

    /// Reads the key, and refreshes the figures. Call it on each frame.
    pub fn update<G: Game>(
        &mut self,
        ui: &UserInterface,
        context: &PluginContext,
        playing: Option<&Driftlands<G>>,
        style: &Style,
    ) {
        if playing.is_some() && context.input_state.is_key_pressed(KeyCode::F3) {
            self.is_open = !self.is_open;
        }
        let shown = playing.filter(|_| self.is_open);
        widgets::set_visible(ui, self.root, shown.is_some());
        self.seconds_to_refresh -= context.dt;
        let Some(lands) = shown else { return };
        if self.seconds_to_refresh > 0.0 {
            return;
        }
        self.seconds_to_refresh = REFRESH_SECONDS;
        let figures = [
            figures::slots(lands),
            figures::links(lands),
            figures::machine(lands, context.graphics_context),
            figures::values(lands),
        ];
        for (label, lines) in self.sections.iter_mut().zip(figures) {
            if lines.is_empty() {
                label.set(ui, "None", style.dim_text);
            } else {
                label.set(ui, &lines.join("\n"), style.text);
            }
        }
    }
}
