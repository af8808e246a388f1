//! The panels that M opens: the lands that have been discovered, and a timetable of dockings to come.

use super::{
    BELOW_HEARTS, MARGIN,
    minimap::{self, MAP_PIXELS},
};
use crate::ui::{
    format::{countdown, display_name},
    palette,
    widgets::{self, Label, Widget},
};
use driftlands::rules::{Docking, World};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Orientation, Thickness, UserInterface, VerticalAlignment,
    widget::{WidgetBuilder, WidgetMessage},
    wrap_panel::WrapPanelBuilder,
};

const MAP_GAP: f32 = 8.0;
const MAPS_IN_A_ROW: usize = 3;
/// The gallery has room for this many of the newest discoveries.
const MAX_MAPS: usize = 3 * MAPS_IN_A_ROW;
const TIMETABLE_ROWS: usize = 8;

/// A gallery of maps on the left, and a timetable on the right. The player is seen between them.
#[derive(Debug)]
pub struct Chart {
    pub panels: [Widget; 2],
    gallery: Gallery,
    timetable: Timetable,
}

impl Chart {
    /// Builds the chart, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
        let gallery = Gallery::new(ctx);
        let timetable = Timetable::new(ctx);
        let left = widgets::anchored(HorizontalAlignment::Left, VerticalAlignment::Top, MARGIN);
        let right = widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Top, 0.0)
            .with_margin(BELOW_HEARTS);
        let panels = [(left, gallery.root), (right, timetable.root)].map(|(placement, content)| {
            let placement = placement.with_visibility(false).with_child(content);
            widgets::panel(ctx, placement, palette::PANEL)
        });
        Self {
            panels,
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
    let gap_below = WidgetBuilder::new()
        .with_height(24.0)
        .with_margin(Thickness::bottom(8.0));
    widgets::heading(ctx, gap_below, text, 20.0, palette::TEXT)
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
        let padding = Thickness {
            left: MARGIN,
            top: 10.0,
            right: MARGIN - MAP_GAP,
            bottom: 2.0,
        };
        let size = WidgetBuilder::new()
            .with_width(MAPS_IN_A_ROW as f32 * (MAP_PIXELS as f32 + MAP_GAP) + 1.0)
            .with_margin(padding);
        Self {
            root: widgets::column(ctx, size, [title, wrap_panel]),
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
            let ctx = &mut ui.build_ctx();
            let map = minimap::build(ctx, &land.template, &land.cells);
            let map = captioned(ctx, map, &display_name(id));
            ui.send(map, WidgetMessage::LinkWith(self.wrap_panel));
            self.maps.push(map);
        }
    }
}

fn captioned(ctx: &mut BuildContext, map: Widget, name: &str) -> Widget {
    let gap_above = WidgetBuilder::new()
        .with_margin(Thickness::top(3.0))
        .with_height(19.0);
    let caption = widgets::text(ctx, gap_above, name, 15.0, palette::TEXT);
    let margin = Thickness {
        left: 0.0,
        top: 0.0,
        right: MAP_GAP,
        bottom: 6.0,
    };
    let widget = WidgetBuilder::new()
        .with_width(MAP_PIXELS as f32)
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
            .with_uniform_margin(MARGIN);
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
