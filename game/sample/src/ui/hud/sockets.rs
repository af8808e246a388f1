//! The panel at the top left of the HUD, which lists each socket with its land and the time left.

use super::CLOSE_WARNING_MS;
use crate::ui::{
    format::{countdown, display_name},
    palette,
    widgets::{self, Label, Widget},
};
use driftlands::rules::{Land, Machine, Side, World};
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        grid::{Column, GridBuilder, Row},
        widget::{WidgetBuilder, WidgetMessage},
    },
};

const CARD_WIDTH: f32 = 260.0;
const EMPTY_BAR_COLOUR: Color = Color::opaque(48, 62, 96);

/// A card for each socket, in the order of the project's config.
#[derive(Debug)]
pub struct SocketList {
    pub root: Widget,
    column: Widget,
    cards: Vec<SocketCard>,
}

impl SocketList {
    /// Builds the panel, with no cards.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let padding = WidgetBuilder::new().with_margin(Thickness {
            left: 14.0,
            top: 6.0,
            right: 14.0,
            bottom: 8.0,
        });
        let column = widgets::column(ctx, padding, []);
        let placement = widgets::anchored(HorizontalAlignment::Left, VerticalAlignment::Top, 14.0);
        Self {
            root: widgets::panel(ctx, placement.with_child(column), palette::PANEL),
            column,
            cards: Vec::new(),
        }
    }

    /// Adds any cards that are missing, and refreshes them all. Call it on each frame.
    pub fn update(&mut self, ui: &mut UserInterface, machine: &Machine) {
        let sockets = &machine.world().definitions().config().sockets;
        for socket in &sockets[self.cards.len()..] {
            let card = SocketCard::new(&mut ui.build_ctx(), socket.side);
            ui.send(card.root, WidgetMessage::LinkWith(self.column));
            self.cards.push(card);
        }
        for (socket, card) in (0..).zip(&mut self.cards) {
            if let Some(status) = socket_status(machine, socket) {
                card.show(ui, &status);
            }
        }
    }
}

/// A line of text with a progress bar under it.
#[derive(Debug)]
struct SocketCard {
    root: Widget,
    land_name: Label,
    state: Label,
    bar: Widget,
    bar_width: f32,
    bar_colour: Color,
}

impl SocketCard {
    fn new(ctx: &mut BuildContext, side: Side) -> Self {
        let aligned = |horizontal| widgets::anchored(horizontal, VerticalAlignment::Center, 0.0);

        let side_name = display_name(&side.to_string());
        let side_slot = aligned(HorizontalAlignment::Left).with_width(46.0);
        let side_text = widgets::text(ctx, side_slot, &side_name, 13.0, palette::DIM_TEXT);
        let land_name = widgets::heading(ctx, WidgetBuilder::new(), "", 17.0, palette::TEXT);
        let names = widgets::row(ctx, WidgetBuilder::new(), [side_text, land_name]);
        let left = widgets::shrink_to_fit(ctx, aligned(HorizontalAlignment::Left), names);

        let state = widgets::text(ctx, WidgetBuilder::new(), "", 14.0, palette::TEXT);
        let right = widgets::shrink_to_fit(ctx, aligned(HorizontalAlignment::Right), state);

        let line = GridBuilder::new(WidgetBuilder::new().with_child(left).with_child(right))
            .add_row(Row::strict(24.0))
            .add_column(Column::stretch())
            .build(ctx)
            .to_base();

        let bar = WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_width(0.0);
        let bar = widgets::block(ctx, bar, palette::BLUE);
        let track = WidgetBuilder::new().with_height(4.0).with_child(bar);
        let track = widgets::block(ctx, track, EMPTY_BAR_COLOUR);

        let margin = Thickness {
            left: 0.0,
            top: 3.0,
            right: 0.0,
            bottom: 5.0,
        };
        let card = WidgetBuilder::new()
            .with_width(CARD_WIDTH)
            .with_margin(margin);
        Self {
            root: widgets::column(ctx, card, [line, track]),
            land_name: Label::new(land_name),
            state: Label::new(state),
            bar,
            bar_width: 0.0,
            bar_colour: palette::BLUE,
        }
    }

    fn show(&mut self, ui: &UserInterface, status: &SocketStatus) {
        self.land_name.set(ui, &status.land_name, palette::TEXT);
        self.state.set(ui, &status.state, status.colour);

        let width = (status.bar_fill.clamp(0.0, 1.0) * CARD_WIDTH).round();
        if self.bar_width != width || self.bar_colour != status.colour {
            self.bar_width = width;
            self.bar_colour = status.colour;
            ui.send(self.bar, WidgetMessage::Width(width));
            ui.send(
                self.bar,
                WidgetMessage::Background(widgets::brush(status.colour)),
            );
        }
    }
}

/// What a card shows.
struct SocketStatus {
    land_name: String,
    /// Such as "docks in 0:12".
    state: String,
    /// From 0 to 1.
    bar_fill: f32,
    colour: Color,
}

fn socket_status(machine: &Machine, socket: u8) -> Option<SocketStatus> {
    match machine.world().land_at_socket(socket) {
        Some(land) => Some(docked_status(machine, land)),
        None => waiting_status(machine.world(), socket),
    }
}

/// The bar fills as the next land approaches.
fn waiting_status(world: &World, socket: u8) -> Option<SocketStatus> {
    let next = world.schedule().upcoming(socket, world.now_ms()).next()?;
    let until_dock_ms = next.dock_ms.saturating_sub(world.now_ms());
    let timing = world.schedule().plan().timing;
    let between_lands_ms = timing.period_ms - timing.window_ms - timing.grace_ms;
    Some(SocketStatus {
        land_name: display_name(&next.template),
        state: format!("docks in {}", countdown(until_dock_ms)),
        bar_fill: 1.0 - until_dock_ms as f32 / between_lands_ms as f32,
        colour: palette::BLUE,
    })
}

/// The bar empties as the land's close approaches.
fn docked_status(machine: &Machine, land: &Land) -> SocketStatus {
    let docking = land.docking();
    let now_ms = machine.world().now_ms();
    let land_name = display_name(&docking.template);
    if land.is_closed() {
        let until_evict_ms = docking.evict_ms.saturating_sub(now_ms);
        return SocketStatus {
            land_name,
            state: format!("leaves in {}", countdown(until_evict_ms)),
            bar_fill: 1.0,
            colour: palette::VIOLET,
        };
    }

    let until_close_ms = docking.close_ms.saturating_sub(now_ms);
    let bar_fill = until_close_ms as f32 / (docking.close_ms - docking.dock_ms) as f32;
    if !machine.is_gate_open(land.id().socket) {
        return SocketStatus {
            land_name,
            state: "loading".to_owned(),
            bar_fill,
            colour: palette::DIM_TEXT,
        };
    }

    let colour = if until_close_ms <= CLOSE_WARNING_MS {
        palette::AMBER
    } else {
        palette::GREEN
    };
    SocketStatus {
        land_name,
        state: format!("closes in {}", countdown(until_close_ms)),
        bar_fill,
        colour,
    }
}
