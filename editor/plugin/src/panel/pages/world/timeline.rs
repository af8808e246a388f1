//! The timeline of a new world's first dockings: a row for each socket, and a bar for each land.

use super::controls::short_socket_name;
use crate::{
    model::Tone,
    panel::form::{Form, Widget},
    world::{WorldModel, land_colour, sockets},
};
use driftlands::rules::{Docking, defs::Config};
use driftlands_pipeline::world::dockings_before;
use fyrox::{
    core::color::Color,
    gui::{
        HorizontalAlignment, Thickness, VerticalAlignment, brush::Brush, text::TextBuilder,
        widget::WidgetBuilder,
    },
};

const TRACK_WIDTH: f32 = 294.0;
const ROW_HEIGHT: f32 = 28.0;
const LOADING_HEIGHT: f32 = 3.0;
const BAR_HEIGHT: f32 = 19.0;
const FONT_SIZE: f32 = 12.0;
/// The timeline shows this many periods, or more if a socket's first land comes later.
const PERIODS: u64 = 3;
const TRACK_COLOUR: Color = Color::opaque(24, 25, 30);
const TICK_COLOUR: Color = Color::opaque(70, 74, 84);
const LOADING_COLOUR: Color = Color::opaque(140, 146, 160);
const CLOSED_COLOUR: Color = Color::opaque(110, 60, 190);
const NAME_COLOUR: Color = Color::opaque(12, 14, 20);
const TIME_COLOUR: Color = Color::opaque(160, 166, 178);

#[derive(Debug)]
pub struct Timeline {
    /// The time between two marks of the axis.
    step_ms: u64,
    socket_names: Vec<String>,
    /// Each with its land's colour.
    dockings: Vec<(Docking, Color)>,
}

impl Timeline {
    pub fn new(world: &WorldModel, config: &Config) -> Self {
        let period_ms = config.tide.timing().period_ms.max(1);
        let offsets = sockets(config).map(|(_, socket)| socket.offset_seconds.ms());
        let periods_to_last = offsets.max().unwrap_or(0) / period_ms;
        let step_ms = period_ms.saturating_mul(periods_to_last / PERIODS + 1);
        let mut dockings = Vec::new();
        if let Some(schedule) = &world.forecast.schedule {
            for docking in dockings_before(schedule, step_ms.saturating_mul(PERIODS)) {
                let colour = land_colour(&world.sources, &docking.template);
                dockings.push((docking, colour));
            }
        }
        Self {
            step_ms,
            socket_names: sockets(config)
                .map(|(index, _)| short_socket_name(config, index))
                .collect(),
            dockings,
        }
    }

    pub fn build(&self, form: &mut Form) -> Vec<Widget> {
        let mut widgets = vec![self.build_axis(form)];
        for (socket, name) in (0..).zip(&self.socket_names) {
            let name = form.label(name, Tone::Plain);
            let track = self.build_track(form, socket);
            widgets.push(form.split_row(name, track, TRACK_WIDTH));
        }
        let legend = [
            form.legend(LOADING_COLOUR, "loading"),
            form.legend(CLOSED_COLOUR, "closed"),
        ];
        let legend = form.row(legend);
        let blank = form.label("", Tone::Plain);
        widgets.push(form.split_row(blank, legend, TRACK_WIDTH));
        widgets
    }

    fn build_axis(&self, form: &mut Form) -> Widget {
        let mut times = Vec::new();
        for step in 0..PERIODS {
            let ms = self.step_ms.saturating_mul(step);
            let place = starting_at(self.x_of(ms));
            times.push(small_text(form, place, &clock_time(ms), TIME_COLOUR));
        }
        let axis = WidgetBuilder::new()
            .with_height(16.0)
            .with_margin(Thickness::top(8.0))
            .with_children(times);
        let axis = form.rectangle(axis, Color::TRANSPARENT);
        let blank = form.label("", Tone::Plain);
        form.split_row(blank, axis, TRACK_WIDTH)
    }

    fn build_track(&self, form: &mut Form, socket: u8) -> Widget {
        let mut parts = Vec::new();
        for step in 1..PERIODS {
            let tick = starting_at(self.x_of(self.step_ms.saturating_mul(step))).with_width(1.0);
            parts.push(form.rectangle(tick, TICK_COLOUR));
        }
        for (docking, colour) in &self.dockings {
            if docking.id.socket == socket {
                parts.extend(self.build_docking(form, docking, *colour));
            }
        }
        let track = WidgetBuilder::new()
            .with_height(ROW_HEIGHT)
            .with_margin(Thickness::bottom(2.0))
            .with_children(parts);
        form.rectangle(track, TRACK_COLOUR)
    }

    fn build_docking(&self, form: &mut Form, docking: &Docking, colour: Color) -> [Widget; 3] {
        let loading = self.span(docking.preload_ms, docking.dock_ms, BAR_HEIGHT + 4.0);
        let loading = form.rectangle(loading.with_height(LOADING_HEIGHT), LOADING_COLOUR);

        let place = WidgetBuilder::new().with_margin(Thickness::top_left(3.0));
        let name = small_text(form, place, &docking.template, NAME_COLOUR);
        let open = self.span(docking.dock_ms, docking.close_ms, 2.0);
        let open = open.with_height(BAR_HEIGHT).with_child(name);
        let open = form.rectangle(open, colour);

        let closed = self.span(docking.close_ms, docking.evict_ms, 2.0);
        let closed = form.rectangle(closed.with_height(BAR_HEIGHT), CLOSED_COLOUR);
        [loading, open, closed]
    }

    /// A widget that reaches from one time to another, `top` pixels down its track.
    fn span(&self, from_ms: u64, to_ms: u64, top: f32) -> WidgetBuilder {
        let left = self.x_of(from_ms);
        let margin = Thickness {
            top,
            ..Thickness::left(left)
        };
        starting_at(left)
            .with_margin(margin)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_width((self.x_of(to_ms) - left).max(0.0))
    }

    fn x_of(&self, ms: u64) -> f32 {
        let share = ms as f64 / (self.step_ms as f64 * PERIODS as f64);
        (TRACK_WIDTH * share.min(1.0) as f32).round()
    }
}

fn starting_at(left: f32) -> WidgetBuilder {
    WidgetBuilder::new()
        .with_horizontal_alignment(HorizontalAlignment::Left)
        .with_margin(Thickness::left(left))
}

fn small_text(form: &mut Form, place: WidgetBuilder, text: &str, colour: Color) -> Widget {
    TextBuilder::new(place.with_foreground(Brush::Solid(colour).into()))
        .with_font_size(FONT_SIZE.into())
        .with_text(text)
        .build(&mut form.ctx)
        .to_base()
}

/// Such as `1:30`, or `1:05:30`.
fn clock_time(ms: u64) -> String {
    let minutes = ms / 60_000 % 60;
    let seconds = ms / 1000 % 60;
    match ms / 3_600_000 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
