//! The player's hearts, at the top right of the HUD.

use crate::{
    rules::health::{self, MOST_HEARTS},
    ui::{
        icon::{self, ICON_PIXELS},
        palette,
        widgets::{self, Widget},
    },
    view::Icons,
};
use driftlands::rules::{EntityId, World};
use fyrox::{
    core::color::Color,
    gui::{
        BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment,
        image::ImageMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// How a lost heart is drawn from a sprite sheet that has no hearts.
const FADED: Color = Color::from_rgba(255, 255, 255, 60);

#[derive(Debug)]
pub struct Hearts {
    pub root: Widget,
    images: Vec<Widget>,
    icons: Icons,
    /// The hearts that are left, and those that there can be.
    shown: Option<(u8, u8)>,
}

impl Hearts {
    pub fn new(ctx: &mut BuildContext, icons: Icons) -> Self {
        let images: Vec<Widget> = (0..MOST_HEARTS)
            .map(|_| icon::build(ctx, &icons.texture, Default::default()))
            .collect();
        let row = widgets::row(
            ctx,
            WidgetBuilder::new()
                .with_height(ICON_PIXELS)
                .with_uniform_margin(6.0),
            images.clone(),
        );
        let placement = widgets::anchored(HorizontalAlignment::Right, VerticalAlignment::Top, 14.0);
        Self {
            root: widgets::panel(
                ctx,
                placement.with_visibility(false).with_child(row),
                palette::PANEL,
            ),
            images,
            icons,
            shown: None,
        }
    }

    /// Call it on each frame.
    pub fn update(&mut self, ui: &UserInterface, world: &World, player: EntityId) -> Option<()> {
        let full = health::full_hearts(world);
        let left = full.saturating_sub(health::wounds(world, player));
        if self.shown == Some((left, full)) {
            return Some(());
        }
        for (index, &image) in (0..).zip(&self.images) {
            let is_lost = index >= left;
            let heart = self.icons.uv_rect("heart", "", is_lost.into());
            let colour = if is_lost && heart.is_none() {
                FADED
            } else {
                Color::WHITE
            };
            ui.send(
                image,
                ImageMessage::UvRect(heart.or_else(|| self.icons.uv_rect("item", "berries", 0))?),
            );
            ui.send(image, WidgetMessage::Background(widgets::brush(colour)));
            widgets::set_visible(ui, image, index < full);
        }
        widgets::set_visible(ui, self.root, true);
        self.shown = Some((left, full));
        Some(())
    }
}
