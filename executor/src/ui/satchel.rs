//! The inventory on the HUD.

use super::widgets::*;
use crate::{
    game::{Inventory, TROPHY},
    view::{Icons, View},
};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
    image::ImageBuilder,
    widget::{WidgetBuilder, WidgetMessage},
};
use std::collections::BTreeMap;

#[derive(Debug)]
pub struct Satchel {
    pub widget: Widget,
    row: Widget,
    icons: Icons,
    counts: BTreeMap<String, Label>,
}

impl Satchel {
    pub fn new(ctx: &mut BuildContext, view: &View) -> Self {
        let row = row(
            ctx,
            WidgetBuilder::new()
                .with_height(32.0)
                .with_margin(Thickness {
                    left: 12.0,
                    top: 7.0,
                    right: 0.0,
                    bottom: 7.0,
                }),
            [],
        );
        let widget = panel(
            ctx,
            pinned(HorizontalAlignment::Right, VerticalAlignment::Bottom, 14.0)
                .with_visibility(false)
                .with_child(row),
        );
        Self {
            widget,
            row,
            icons: view.icons(),
            counts: BTreeMap::new(),
        }
    }

    pub fn update(&mut self, ui: &mut UserInterface, inventory: &Inventory) {
        set_visible(ui, self.widget, !inventory.is_empty());
        for (kind, count) in inventory {
            let label = self.counts.entry(kind.clone()).or_insert_with(|| {
                let ctx = &mut ui.build_ctx();
                let picture = if kind == TROPHY {
                    self.icons.rect("enemy", "crab")
                } else {
                    self.icons.rect("item", kind)
                };
                let icon = ImageBuilder::new(
                    WidgetBuilder::new()
                        .with_width(32.0)
                        .with_height(32.0)
                        .with_background(brush(fyrox::core::color::Color::WHITE)),
                );
                let icon = icon
                    .with_texture(self.icons.texture.clone())
                    .with_uv_rect(picture.unwrap_or_default());
                let icon = icon
                    .with_keep_aspect_ratio(false)
                    .with_sync_with_texture_size(false)
                    .build(ctx)
                    .to_base();
                let number = heading(
                    ctx,
                    WidgetBuilder::new().with_margin(Thickness {
                        left: 6.0,
                        top: 5.0,
                        right: 16.0,
                        bottom: 0.0,
                    }),
                    "",
                    19.0,
                    CREAM,
                );
                [icon, number]
                    .into_iter()
                    .for_each(|widget| ui.send(widget, WidgetMessage::LinkWith(self.row)));
                Label::new(number)
            });
            label.set(ui, &count.to_string(), CREAM);
        }
    }
}
