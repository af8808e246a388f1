//! The HUD's list of sockets, each with its land and time left.

use super::widgets::*;
use driftlands::rules::{Machine, World};
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        grid::{Column, GridBuilder, Row},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// World time before a close at which the HUD starts to warn.
pub const WARNING_MS: u64 = 15_000;
const WIDTH: f32 = 260.0;

#[derive(Debug)]
pub struct SocketCard {
    pub widget: Widget,
    name: Label,
    state: Label,
    bar: Widget,
    shown_bar: (f32, Color),
}

impl SocketCard {
    pub fn new(ctx: &mut BuildContext, side: &str) -> Self {
        let side = text(
            ctx,
            pinned(HorizontalAlignment::Left, VerticalAlignment::Center, 0.0).with_width(46.0),
            &title(side),
            13.0,
            MIST,
        );
        let name = heading(ctx, WidgetBuilder::new(), "", 17.0, CREAM);
        let left = row(ctx, WidgetBuilder::new(), [side, name]);
        let left = snug(
            ctx,
            pinned(HorizontalAlignment::Left, VerticalAlignment::Center, 0.0),
            left,
        );
        let state = text(ctx, WidgetBuilder::new(), "", 14.0, CREAM);
        let right = snug(
            ctx,
            pinned(HorizontalAlignment::Right, VerticalAlignment::Center, 0.0),
            state,
        );
        let line = GridBuilder::new(WidgetBuilder::new().with_child(left).with_child(right));
        let line = line
            .add_row(Row::strict(24.0))
            .add_column(Column::stretch())
            .build(ctx)
            .to_base();
        let bar = block(
            ctx,
            WidgetBuilder::new()
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_width(0.0),
            SKY,
        );
        let track = block(
            ctx,
            WidgetBuilder::new().with_height(4.0).with_child(bar),
            Color::opaque(48, 62, 96),
        );
        let margin = Thickness {
            left: 0.0,
            top: 3.0,
            right: 0.0,
            bottom: 5.0,
        };
        let widget = column(
            ctx,
            WidgetBuilder::new().with_width(WIDTH).with_margin(margin),
            [line, track],
        );
        Self {
            widget,
            name: Label::new(name),
            state: Label::new(state),
            bar,
            shown_bar: (0.0, SKY),
        }
    }

    pub fn update(&mut self, ui: &UserInterface, machine: &Machine, socket: u8) {
        let Some((template, state, part, colour)) = status(machine, machine.world(), socket) else {
            return;
        };
        self.name.set(ui, &title(&template), CREAM);
        self.state.set(ui, &state, colour);
        let bar = ((part.clamp(0.0, 1.0) * WIDTH).round(), colour);
        if std::mem::replace(&mut self.shown_bar, bar) != bar {
            ui.send(self.bar, WidgetMessage::Width(bar.0));
            ui.send(self.bar, WidgetMessage::Background(brush(colour)));
        }
    }
}

/// The socket's land, what it is doing, how full the bar is, and in which colour.
fn status(machine: &Machine, world: &World, socket: u8) -> Option<(String, String, f32, Color)> {
    let left = |until_ms: u64| until_ms.saturating_sub(world.now_ms());
    let Some(land) = world.land_at_socket(socket) else {
        let next = world.schedule().upcoming(socket, world.now_ms()).next()?;
        let timing = world.schedule().plan().timing;
        let part = 1.0
            - left(next.dock_ms) as f32
                / (timing.period_ms - timing.window_ms - timing.grace_ms) as f32;
        return Some((
            next.template.to_string(),
            format!("docks in {}", countdown(left(next.dock_ms))),
            part,
            SKY,
        ));
    };
    let docking = land.docking();
    let open = left(docking.close_ms) as f32 / (docking.close_ms - docking.dock_ms) as f32;
    let (state, part, colour) = if land.is_closed() {
        (
            format!("leaves in {}", countdown(left(docking.evict_ms))),
            1.0,
            VIOLET,
        )
    } else if !machine.is_gate_open(socket) {
        ("loading".to_owned(), open, MIST)
    } else {
        (
            format!("closes in {}", countdown(left(docking.close_ms))),
            open,
            if left(docking.close_ms) <= WARNING_MS {
                AMBER
            } else {
                GREEN
            },
        )
    };
    Some((docking.template.to_string(), state, part, colour))
}
