//! The panel at the bottom right of the HUD, with an icon and a count for each item.

use crate::{
    game::{Inventory, TROPHY},
    ui::{
        palette,
        widgets::{self, Label, Widget},
    },
    view::Icons,
};
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        image::ImageBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use std::collections::BTreeMap;

const ICON_PIXELS: f32 = 32.0;

/// The local player's inventory. It is hidden while that is empty.
#[derive(Debug)]
pub struct InventoryPanel {
    pub root: Widget,
    row: Widget,
    icons: Icons,
    /// The label that shows the count of each item.
    counts: BTreeMap<String, Label>,
}

impl InventoryPanel {
    /// Builds the panel, hidden.
    pub fn new(ctx: &mut BuildContext, icons: Icons) -> Self {
        let padding = Thickness {
            left: 12.0,
            top: 7.0,
            right: 0.0,
            bottom: 7.0,
        };
        let row = WidgetBuilder::new()
            .with_height(ICON_PIXELS)
            .with_margin(padding);
        let row = widgets::row(ctx, row, []);
        let placement =
            widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Bottom, 14.0);
        Self {
            root: widgets::panel(ctx, placement.with_visibility(false).with_child(row)),
            row,
            icons,
            counts: BTreeMap::new(),
        }
    }

    /// Shows the counts in `inventory`, and adds any item that is new. Call it on each frame.
    pub fn update(&mut self, ui: &mut UserInterface, inventory: &Inventory) {
        widgets::set_visible(ui, self.root, !inventory.is_empty());
        for (item, count) in inventory {
            let label = self
                .counts
                .entry(item.clone())
                .or_insert_with(|| add_item(ui, self.row, &self.icons, item));
            label.set(ui, &count.to_string(), palette::TEXT);
        }
    }
}

/// Adds an icon and a count to the end of `row`, and returns the count's label.
fn add_item(ui: &mut UserInterface, row: Widget, icons: &Icons, item: &str) -> Label {
    let ctx = &mut ui.build_ctx();
    let icon = icon(ctx, icons, item);
    let margin = WidgetBuilder::new().with_margin(Thickness {
        left: 6.0,
        top: 5.0,
        right: 16.0,
        bottom: 0.0,
    });
    let count = widgets::heading(ctx, margin, "", 19.0, palette::TEXT);
    ui.send(icon, WidgetMessage::LinkWith(row));
    ui.send(count, WidgetMessage::LinkWith(row));
    Label::new(count)
}

fn icon(ctx: &mut BuildContext, icons: &Icons, item: &str) -> Widget {
    let uv_rect = if item == TROPHY {
        icons.uv_rect("enemy", "crab")
    } else {
        icons.uv_rect("item", item)
    };
    let widget = WidgetBuilder::new()
        .with_width(ICON_PIXELS)
        .with_height(ICON_PIXELS)
        .with_background(widgets::brush(Color::WHITE));
    ImageBuilder::new(widget)
        .with_texture(icons.texture.clone())
        .with_uv_rect(uv_rect.unwrap_or_default())
        .with_keep_aspect_ratio(false)
        .with_sync_with_texture_size(false)
        .build(ctx)
        .to_base()
}
