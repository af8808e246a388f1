//! The HUD: what is on screen during play. Each of its panels has a module here.

mod banner;
mod chart;
mod hearts;
mod inventory;
mod minimap;
mod name_tags;
mod objective;
mod sockets;

use super::{
    palette,
    widgets::{self, TextPanel, Widget},
};
use crate::{
    Lands,
    player::LocalPlayer,
    rules,
    view::{Icons, View},
};
use banner::Banner;
use chart::Chart;
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        widget::{WidgetBuilder, WidgetMessage},
    },
    keyboard::KeyCode,
    plugin::PluginContext,
    scene::Scene,
};
use hearts::Hearts;
use inventory::InventoryPanel;
use name_tags::NameTags;
use sockets::SocketList;

/// From the edges of the window.
const MARGIN: f32 = 14.0;
/// The margin of a panel in the top right corner.
const BELOW_HEARTS: Thickness = Thickness {
    left: MARGIN,
    top: 66.0,
    right: MARGIN,
    bottom: MARGIN,
};
/// How long before a land closes the HUD starts to warn, in world time.
const CLOSE_WARNING_MS: u64 = 15_000;
/// One through a relay is longer, and is meant to be pasted.
const LONGEST_SHOWN_INVITATION: usize = 72;
const KEY_HELP: &str = "WASD  walk      Space  swing      B  build      M  chart      + −  zoom      P  pause      Esc  menu";

/// The widgets that are shown during a session.
#[derive(Debug)]
pub struct Hud {
    pub root: Widget,
    pub is_chart_open: bool,
    sockets: SocketList,
    banner: Banner,
    objective: TextPanel,
    sign: TextPanel,
    hearts: Hearts,
    name_tags: NameTags,
    help: Widget,
    inventory: InventoryPanel,
    chart: Chart,
    /// Covers the world while the player is being moved.
    fade_overlay: Widget,
    shown_fade: f32,
}

impl Hud {
    /// Builds the HUD. A host passes the `invitation` that its friends need in order to join.
    pub fn new(ctx: &mut BuildContext, icons: Icons, invitation: Option<&str>) -> Self {
        let fade_overlay = widgets::block(ctx, WidgetBuilder::new(), palette::BACKDROP);
        let sockets = SocketList::new(ctx);
        let banner = Banner::new(ctx);
        let help = help_panel(ctx, invitation);
        let objective = objective_panel(ctx);
        let sign = sign_panel(ctx);
        let hearts = Hearts::new(ctx, icons);
        let name_tags = NameTags::new(ctx);
        let inventory = InventoryPanel::new(ctx);
        let chart = Chart::new(ctx);
        let back_to_front = [
            name_tags.root,
            fade_overlay,
            objective.root,
            sign.root,
            hearts.root,
            sockets.root,
            banner.root(),
            help,
            inventory.root,
            chart.panels[0],
            chart.panels[1],
        ];
        Self {
            root: widgets::screen(ctx, back_to_front),
            is_chart_open: false,
            sockets,
            banner,
            objective,
            sign,
            hearts,
            name_tags,
            help,
            inventory,
            chart,
            fade_overlay,
            shown_fade: 1.0,
        }
    }

    /// Refreshes every panel, and handles the HUD's keys. Call it on each frame.
    pub fn update(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        lands: &Lands,
        view: &View,
        player: &LocalPlayer,
    ) {
        let Some(machine) = lands.machine() else {
            return;
        };
        let world = machine.world();
        let ui = context.user_interfaces.first_mut();
        let keys = context.input_state;
        let scale = widgets::fit_to_window(ui, self.root);

        self.is_chart_open ^= keys.is_key_pressed(KeyCode::KeyM);
        for panel in self.chart.panels {
            widgets::set_visible(ui, panel, self.is_chart_open);
        }
        for panel in [self.sockets.root, self.help] {
            widgets::set_visible(ui, panel, !self.is_chart_open);
        }
        let carried = rules::inventory::of(world, player.id);
        let mut next_step = None;
        if self.is_chart_open {
            self.chart.update(ui, world);
        } else {
            self.sockets.update(ui, machine);
            next_step = objective::next_step(world, &carried);
        }
        self.objective
            .show(ui, &next_step.unwrap_or_default(), palette::AMBER);
        if let Some(entity) = machine.local_entity() {
            self.hearts.update(ui, world, entity);
        }
        let icon_of = |item: &str| view.item_icon(item, lands);
        self.inventory.update(ui, &carried, icon_of);
        let foot_height = self.inventory.keep_clear_of(ui, self.help, scale);

        let position = player.body.position(&context.scenes[scene].graph);
        let mut sign = None;
        if self.is_chart_open {
            widgets::set_visible(ui, self.banner.root(), false);
        } else {
            sign = rules::signs::text_near(world, position);
            self.banner.update(ui, machine, player, position);
            self.banner.keep_above(ui, foot_height);
        }
        self.sign.show(ui, &sign.unwrap_or_default(), palette::TEXT);
        self.name_tags
            .update(ui, lands, world, view, position, scale);

        self.set_fade(ui, player.fade.darkness());
    }

    fn set_fade(&mut self, ui: &UserInterface, fade: f32) {
        if self.shown_fade == fade {
            return;
        }
        self.shown_fade = fade;
        widgets::set_visible(ui, self.fade_overlay, fade > 0.0);
        let colour = palette::BACKDROP.with_new_alpha((fade * 255.0) as u8);
        ui.send(
            self.fade_overlay,
            WidgetMessage::Background(widgets::brush(colour)),
        );
    }
}

fn objective_panel(ctx: &mut BuildContext) -> TextPanel {
    let text = widgets::paragraph(
        ctx,
        TextPanel::padding().with_width(250.0),
        "",
        16.0,
        palette::AMBER,
    );
    let placement = widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Top, 0.0)
        .with_margin(BELOW_HEARTS);
    TextPanel::new(ctx, placement.with_visibility(false), text, palette::PANEL)
}

/// It is above the player, who is in the middle of the window.
fn sign_panel(ctx: &mut BuildContext) -> TextPanel {
    let size = TextPanel::padding().with_width(420.0);
    let text = widgets::paragraph(ctx, size, "", 18.0, palette::TEXT);
    let placement = widgets::anchored(HorizontalAlignment::Center, VerticalAlignment::Top, 150.0);
    TextPanel::new(ctx, placement.with_visibility(false), text, palette::PANEL)
}

fn help_panel(ctx: &mut BuildContext, invitation: Option<&str>) -> Widget {
    let help = match invitation {
        Some(invitation) if invitation.len() > LONGEST_SHOWN_INVITATION => {
            format!("Friends join with your invitation      C  copy\n\n{KEY_HELP}")
        }
        Some(invitation) => format!("Friends join with  {invitation}      C  copy\n\n{KEY_HELP}"),
        None => KEY_HELP.to_owned(),
    };
    let text = widgets::text(ctx, TextPanel::padding(), &help, 14.0, palette::DIM_TEXT);
    let placement = widgets::anchored(HorizontalAlignment::Left, VerticalAlignment::Bottom, MARGIN);
    TextPanel::new(ctx, placement, text, palette::PANEL).root
}
