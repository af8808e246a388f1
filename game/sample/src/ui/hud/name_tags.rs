//! The names over other players.

use crate::{
    Lands,
    rules::names,
    ui::{
        palette,
        widgets::{self, Label, Widget},
    },
    view::View,
};
use driftlands::rules::{EntityKind, Point, World};
use fyrox::{
    core::{algebra::Vector2, color::Color},
    gui::{
        BuildContext, HorizontalAlignment, UserInterface,
        canvas::CanvasBuilder,
        font::BUILT_IN_BOLD,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
};

/// Each costs draw calls, so a crowd shows only the nearest.
const MOST_TAGS: usize = 7;
const TAG_SIZE: Vector2<f32> = Vector2::new(240.0, 20.0);
/// From a player's position to the top of their hat.
const HAT: Point = Point::new(0.0, 0.95);

#[derive(Debug)]
pub struct NameTags {
    pub root: Widget,
    tags: Vec<(Widget, Label)>,
}

impl NameTags {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let mut tags = Vec::new();
        for _ in 0..MOST_TAGS {
            let widget = WidgetBuilder::new()
                .with_width(TAG_SIZE.x)
                .with_height(TAG_SIZE.y)
                .with_visibility(false);
            let text = TextBuilder::new(widget)
                .with_font(BUILT_IN_BOLD.resource())
                .with_font_size(14.0.into())
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_shadow(true)
                .with_shadow_brush(Color::BLACK.into())
                .with_shadow_offset(Vector2::new(1.0, 1.0))
                .build(ctx)
                .to_base();
            tags.push((text, Label::new(text)));
        }
        let canvas = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_children(tags.iter().map(|(widget, _)| *widget));
        Self {
            root: CanvasBuilder::new(canvas).build(ctx).to_base(),
            tags,
        }
    }

    /// Call it on each frame, with the position of the local player and the HUD's scale.
    pub fn update(
        &mut self,
        ui: &UserInterface,
        lands: &Lands,
        world: &World,
        view: &View,
        position: Point,
        scale: f32,
    ) {
        let mut others = Vec::new();
        for entity in world.entities() {
            // The local player has no pose here.
            if let EntityKind::Player(player) = entity.kind
                && let Some(pose) = lands.pose_of(entity.id)
            {
                others.push((player, pose.at));
            }
        }
        others.sort_by(|(_, a), (_, b)| a.distance(position).total_cmp(&b.distance(position)));
        for (index, (widget, label)) in self.tags.iter_mut().enumerate() {
            widgets::set_visible(ui, *widget, index < others.len());
            if let Some(&(player, at)) = others.get(index) {
                label.set(ui, &names::of(world, player), palette::TEXT);
                let corner =
                    view.to_screen(at + HAT) / scale - Vector2::new(TAG_SIZE.x / 2.0, TAG_SIZE.y);
                ui.send(
                    *widget,
                    WidgetMessage::DesiredPosition(corner.map(f32::round)),
                );
            }
        }
    }
}
