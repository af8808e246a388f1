//! The panel that M opens: the lands that have been discovered, and a timetable of dockings to come.

use super::minimap;
use crate::ui::{
    format::{countdown, display_name},
    palette,
    widgets::{self, Label, Widget},
};
use driftlands::rules::{Docking, World, defs::Cells};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Orientation, Thickness, UserInterface, VerticalAlignment,
    widget::{WidgetBuilder, WidgetMessage},
    wrap_panel::WrapPanelBuilder,
};

const MAP_PIXELS: f32 = 88.0;
/// The gallery has room for this many of the newest discoveries.
const MAX_MAPS: usize = 10;
const TIMETABLE_ROWS: usize = 10;

/// A gallery of maps on the left, and a timetable on the right.
#[derive(Debug)]
pub struct Chart {
    pub root: Widget,
    gallery: Gallery,
    timetable: Timetable,
}

impl Chart {
    /// Builds the chart, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let gallery = Gallery::new(ctx);
        let timetable = Timetable::new(ctx);
        let size = WidgetBuilder::new()
            .with_uniform_margin(22.0)
            .with_height(340.0);
        let content = widgets::row(ctx, size, [gallery.root, timetable.root]);
        let placement =
            widgets::anchored(HorizontalAlignment::Center, VerticalAlignment::Center, 0.0);
        Self {
            root: widgets::panel(
                ctx,
                placement.with_visibility(false).with_child(content),
                palette::PANEL,
            ),
            gallery,
            timetable,
        }
    }

    /// Refreshes the chart. Call it on each frame while it is open.
    pub fn update(&mut self, ui: &mut UserInterface, world: &World) {
        self.gallery.update(ui, world);
        self.timetable.update(ui, world);
    }
}

fn section_title(ctx: &mut BuildContext, text: &str) -> Widget {
    let gap_below = WidgetBuilder::new().with_margin(Thickness::bottom(10.0));
    widgets::heading(ctx, gap_below, text, 22.0, palette::TEXT)
}

#[derive(Debug)]
struct Gallery {
    root: Widget,
    title: Label,
    wrap_panel: Widget,
    maps: Vec<Widget>,
    /// How many templates were known when the maps were last built.
    known_count: Option<usize>,
}

impl Gallery {
    fn new(ctx: &mut BuildContext) -> Self {
        let title = section_title(ctx, "");
        let wrap_panel = WrapPanelBuilder::new(WidgetBuilder::new())
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        let five_maps_wide = WidgetBuilder::new().with_width(5.0 * (MAP_PIXELS + 14.0));
        Self {
            root: widgets::column(ctx, five_maps_wide, [title, wrap_panel]),
            title: Label::new(title),
            wrap_panel,
            maps: Vec::new(),
            known_count: None,
        }
    }

    fn update(&mut self, ui: &mut UserInterface, world: &World) {
        let known = world.known_templates();
        if self.known_count == Some(known.len()) {
            return;
        }
        self.known_count = Some(known.len());

        // A save can know of a template that the project no longer has.
        let definitions = world.definitions();
        let mut discovered = Vec::new();
        for id in known {
            if let Some(land) = definitions.land(id) {
                discovered.push((id, land));
            }
        }
        let total = definitions.lands().count();
        let title = format!("Discovered: {} of {total} lands", discovered.len());
        self.title.set(ui, &title, palette::TEXT);

        for map in self.maps.drain(..) {
            ui.send(map, WidgetMessage::Remove);
        }
        let first_shown = discovered.len().saturating_sub(MAX_MAPS);
        for (id, land) in &discovered[first_shown..] {
            let map = captioned_map(&mut ui.build_ctx(), &display_name(id), &land.cells);
            ui.send(map, WidgetMessage::LinkWith(self.wrap_panel));
            self.maps.push(map);
        }
    }
}

fn captioned_map(ctx: &mut BuildContext, name: &str, cells: &Cells) -> Widget {
    let map = minimap::build(ctx, cells, MAP_PIXELS);
    let gap_above = WidgetBuilder::new().with_margin(Thickness::top(4.0));
    let caption = widgets::text(ctx, gap_above, name, 15.0, palette::TEXT);
    let margin = Thickness {
        left: 0.0,
        top: 0.0,
        right: 13.0,
        bottom: 16.0,
    };
    let widget = WidgetBuilder::new()
        .with_width(MAP_PIXELS)
        .with_margin(margin);
    widgets::column(ctx, widget, [map, caption])
}

/// A table whose columns are each one text, with a line for each docking.
#[derive(Debug)]
struct Timetable {
    root: Widget,
    times: Label,
    piers: Label,
    lands: Label,
}

impl Timetable {
    fn new(ctx: &mut BuildContext) -> Self {
        let mut text_column = |width| {
            let widget = WidgetBuilder::new().with_width(width);
            widgets::text(ctx, widget, "", 15.0, palette::TEXT)
        };
        let times = text_column(48.0);
        let piers = text_column(56.0);
        let lands = text_column(140.0);

        let title = section_title(ctx, "Coming tides");
        let table = widgets::row(ctx, WidgetBuilder::new(), [times, piers, lands]);
        let widget = WidgetBuilder::new()
            .with_width(244.0)
            .with_margin(Thickness::left(14.0));
        Self {
            root: widgets::column(ctx, widget, [title, table]),
            times: Label::new(times),
            piers: Label::new(piers),
            lands: Label::new(lands),
        }
    }

    fn update(&mut self, ui: &UserInterface, world: &World) {
        let sockets = &world.definitions().config().sockets;
        let mut times = Vec::new();
        let mut piers = Vec::new();
        let mut lands = Vec::new();
        for docking in next_dockings(world) {
            times.push(countdown(docking.dock_ms - world.now_ms()));

            let side = sockets[usize::from(docking.id.socket)].side;
            piers.push(display_name(&side.to_string()));

            let mut name = display_name(&docking.template);
            if !world.known_templates().contains(&docking.template) {
                name.push_str("  (new)");
            }
            lands.push(name);
        }
        self.times.set(ui, &times.join("\n\n"), palette::BLUE);
        self.piers.set(ui, &piers.join("\n\n"), palette::DIM_TEXT);
        self.lands.set(ui, &lands.join("\n\n"), palette::TEXT);
    }
}

/// The next dockings at any socket, soonest first.
fn next_dockings(world: &World) -> Vec<Docking> {
    let schedule = world.schedule();
    let now_ms = world.now_ms();
    let mut dockings = Vec::new();
    for socket in schedule.sockets() {
        let not_yet_docked = schedule
            .upcoming(socket, now_ms)
            .filter(|docking| docking.dock_ms > now_ms);
        dockings.extend(not_yet_docked.take(TIMETABLE_ROWS));
    }
    dockings.sort_by_key(|docking| docking.dock_ms);
    dockings.truncate(TIMETABLE_ROWS);
    dockings
}
