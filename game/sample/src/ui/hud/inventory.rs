//! The panel at the bottom right of the HUD, with an icon and a count for each item.

use super::MARGIN;
use crate::{
    rules::inventory::{self, Inventory},
    ui::{
        icon::{self, ICON_PIXELS},
        palette,
        widgets::{self, Label, Widget},
    },
    view::ItemIcon,
};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    widget::{WidgetBuilder, WidgetMessage},
};
use std::collections::BTreeMap;

/// The local player's inventory. It is hidden while that is empty.
#[derive(Debug)]
pub struct InventoryPanel {
    pub root: Widget,
    row: Widget,
    /// The label that shows the count of each item.
    counts: BTreeMap<String, Label>,
}

impl InventoryPanel {
    /// Builds the panel, hidden.
    pub fn new(ctx: &mut BuildContext) -> Self {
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
        let placement = widgets::anchored(
            HorizontalAlignment::Right,
            VerticalAlignment::Bottom,
            MARGIN,
        );
        Self {
            root: widgets::panel(
                ctx,
                placement.with_visibility(false).with_child(row),
                palette::PANEL,
            ),
            row,
            counts: BTreeMap::new(),
        }
    }

    /// Shows the counts in `inventory`, and adds any item that is new. Call it on each frame.
    pub fn update(
        &mut self,
        ui: &mut UserInterface,
        inventory: &Inventory,
        icon_of: impl Fn(&str) -> Option<ItemIcon>,
    ) {
        widgets::set_visible(ui, self.root, !self.counts.is_empty());
        for item in inventory.keys() {
            if !self.counts.contains_key(item)
                && let Some(icon) = icon_of(item)
            {
                self.counts
                    .insert(item.clone(), add_item(ui, self.row, &icon));
            }
        }
        // An item that has all been spent stays, at 0.
        for (item, label) in &mut self.counts {
            label.set(
                ui,
                &inventory::count(inventory, item).to_string(),
                palette::TEXT,
            );
        }
    }

    /// Moves the panel above `neighbour`, on its left, if the window is too narrow for both.
    /// It gives the height of the window's foot that the two take up.
    pub fn keep_clear_of(&self, ui: &UserInterface, neighbour: Widget, scale: f32) -> f32 {
        let is_shown = ui[neighbour].visibility();
        let neighbour = ui[neighbour].actual_local_size();
        let size = ui[self.root].actual_local_size();
        let width = neighbour.x + size.x + 3.0 * MARGIN;
        let mut margin = Thickness::uniform(MARGIN);
        if is_shown && width * scale > ui.screen_size().x {
            margin.bottom += neighbour.y + 4.0;
        }
        if ui[self.root].margin() != margin {
            ui.send(self.root, WidgetMessage::Margin(margin));
        }
        (margin.bottom + size.y).max(MARGIN + neighbour.y)
    }
}

/// Adds an icon and a count to the end of `row`, and returns the count's label.
fn add_item(ui: &mut UserInterface, row: Widget, icon: &ItemIcon) -> Label {
    let ctx = &mut ui.build_ctx();
    let icon = icon::build(ctx, &icon.texture, icon.uv_rect);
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
