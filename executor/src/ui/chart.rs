//! The chart: the lands that have been discovered, and the dockings to come.

use super::widgets::*;
use driftlands::rules::{Cell, World, defs::Cells};
use fyrox::{
    asset::Resource,
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UserInterface,
        VerticalAlignment,
        image::ImageBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanelBuilder,
    },
    resource::texture::{
        Texture, TextureKind, TextureMagnificationFilter, TextureMinificationFilter,
        TexturePixelKind,
    },
};

const MAP_PIXELS: f32 = 104.0;
/// The newest discoveries, as many as there is room for.
const MAPS: usize = 8;
const DOCKINGS: usize = 10;

#[derive(Debug)]
pub struct Chart {
    pub widget: Widget,
    title: Label,
    gallery: Widget,
    maps: Vec<Widget>,
    known: usize,
    /// The timetable's times, piers and lands.
    columns: [Label; 3],
}

impl Chart {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let head = |ctx: &mut BuildContext, text| {
            heading(
                ctx,
                WidgetBuilder::new().with_margin(Thickness::bottom(10.0)),
                text,
                22.0,
                CREAM,
            )
        };
        let title = head(ctx, "");
        let gallery = WrapPanelBuilder::new(WidgetBuilder::new())
            .with_orientation(Orientation::Horizontal)
            .build(ctx)
            .to_base();
        let left = column(
            ctx,
            WidgetBuilder::new().with_width(4.0 * (MAP_PIXELS + 14.0)),
            [title, gallery],
        );
        let columns = [48.0, 56.0, 140.0]
            .map(|width| text(ctx, WidgetBuilder::new().with_width(width), "", 15.0, CREAM));
        let (coming, table) = (
            head(ctx, "Coming tides"),
            row(ctx, WidgetBuilder::new(), columns),
        );
        let right = column(
            ctx,
            WidgetBuilder::new()
                .with_width(244.0)
                .with_margin(Thickness::left(14.0)),
            [coming, table],
        );
        let content = row(
            ctx,
            WidgetBuilder::new()
                .with_uniform_margin(22.0)
                .with_height(340.0),
            [left, right],
        );
        let widget = panel(
            ctx,
            pinned(HorizontalAlignment::Center, VerticalAlignment::Center, 0.0)
                .with_visibility(false)
                .with_child(content),
        );
        Self {
            widget,
            title: Label::new(title),
            gallery,
            maps: Vec::new(),
            known: usize::MAX,
            columns: columns.map(Label::new),
        }
    }

    pub fn update(&mut self, ui: &mut UserInterface, world: &World) {
        let (definitions, known) = (world.definitions(), world.known_templates());
        if std::mem::replace(&mut self.known, known.len()) != known.len() {
            let lands: Vec<_> = known
                .iter()
                .filter_map(|id| Some((id, definitions.land(id)?)))
                .collect();
            self.title.set(
                ui,
                &format!(
                    "Discovered: {} of {} lands",
                    lands.len(),
                    definitions.lands().count()
                ),
                CREAM,
            );
            self.maps
                .drain(..)
                .for_each(|map| ui.send(map, WidgetMessage::Remove));
            for (id, land) in &lands[lands.len().saturating_sub(MAPS)..] {
                let ctx = &mut ui.build_ctx();
                let parts = [
                    outline(ctx, &land.cells),
                    text(
                        ctx,
                        WidgetBuilder::new().with_margin(Thickness::top(4.0)),
                        &title(id),
                        15.0,
                        CREAM,
                    ),
                ];
                let map = column(
                    ctx,
                    WidgetBuilder::new()
                        .with_width(MAP_PIXELS)
                        .with_margin(Thickness {
                            left: 0.0,
                            top: 0.0,
                            right: 13.0,
                            bottom: 16.0,
                        }),
                    parts,
                );
                ui.send(map, WidgetMessage::LinkWith(self.gallery));
                self.maps.push(map);
            }
        }
        let (schedule, now_ms) = (world.schedule(), world.now_ms());
        let upcoming = |socket| {
            schedule
                .upcoming(socket, now_ms)
                .filter(|docking| docking.dock_ms > now_ms)
                .take(DOCKINGS)
        };
        let mut coming: Vec<_> = schedule.sockets().flat_map(upcoming).collect();
        coming.sort_by_key(|docking| docking.dock_ms);
        let rows = coming.iter().take(DOCKINGS).map(|docking| {
            let side = definitions.config().sockets[usize::from(docking.id.socket)]
                .side
                .to_string();
            let new = if known.contains(&docking.template) {
                ""
            } else {
                "  (new)"
            };
            [
                countdown(docking.dock_ms - now_ms),
                title(&side),
                title(&docking.template) + new,
            ]
        });
        let rows: Vec<_> = rows.collect();
        for (index, (label, colour)) in self.columns.iter_mut().zip([SKY, MIST, CREAM]).enumerate()
        {
            label.set(
                ui,
                &rows
                    .iter()
                    .map(|row| &*row[index])
                    .collect::<Vec<_>>()
                    .join("\n\n"),
                colour,
            );
        }
    }
}

/// A map from the land's definition, which is always resident, unlike its art.
fn outline(ctx: &mut BuildContext, cells: &Cells) -> Widget {
    let (low, high) = (cells.drawn().low(), cells.drawn().high());
    let side = (high.x - low.x).max(high.y - low.y) + 3;
    let corner = Cell::new(
        (low.x + high.x - side + 1) / 2,
        (low.y + high.y + side - 1) / 2,
    );
    let pixels = (0..side * side)
        .map(|i| corner + Cell::new(i % side, -(i / side)))
        .flat_map(|cell| {
            let is_coast = cell
                .abreast(driftlands::rules::Side::East)
                .iter()
                .chain(&cell.abreast(driftlands::rules::Side::North))
                .any(|&near| !cells.walkable.contains(near));
            match (cells.walkable.contains(cell), cells.drawn().contains(cell)) {
                (true, _) if is_coast => [222, 192, 130, 255],
                (true, _) => [250, 232, 184, 255],
                (false, true) => [66, 150, 190, 255],
                (false, false) => [34, 84, 150, 255],
            }
        });
    let kind = TextureKind::Rectangle {
        width: side as u32,
        height: side as u32,
    };
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels.collect())
        .expect("there is a pixel for each cell");
    texture.set_minification_filter(TextureMinificationFilter::Nearest);
    texture.set_magnification_filter(TextureMagnificationFilter::Nearest);
    let image = ImageBuilder::new(
        WidgetBuilder::new()
            .with_width(MAP_PIXELS)
            .with_height(MAP_PIXELS)
            .with_background(brush(Color::WHITE)),
    );
    image
        .with_texture(Resource::new_embedded(texture))
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}
