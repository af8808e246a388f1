//! The loot that rises from where it was won.

use super::{
    EFFECT_DEPTH, PIXELS_PER_CELL,
    batch::{Quad, SpriteBatch},
    item_icons::ItemIcon,
};
use driftlands::rules::Point;
use fyrox::{core::color::Color, scene::graph::Graph};
use std::collections::BTreeMap;

const SECONDS: f32 = 0.7;
/// In front of the sparks.
const DEPTH: f32 = EFFECT_DEPTH - 0.01;

#[derive(Debug, Default)]
pub struct RisingLoot {
    /// By item, since each icon may be in a texture of its own.
    items: BTreeMap<String, Item>,
}

#[derive(Debug, Default)]
struct Item {
    /// Where each one rises from, and its age in seconds.
    rising: Vec<(Point, f32)>,
    /// It is `None` until the icon has loaded.
    look: Option<(ItemIcon, SpriteBatch)>,
}

impl RisingLoot {
    pub fn add(&mut self, item: String, from: Point) {
        self.items.entry(item).or_default().rising.push((from, 0.0));
    }

    /// Call it on each frame.
    pub fn draw(&mut self, graph: &mut Graph, dt: f32, icon_of: impl Fn(&str) -> Option<ItemIcon>) {
        for (name, item) in &mut self.items {
            if item.look.is_none()
                && let Some(icon) = icon_of(name)
            {
                let batch = SpriteBatch::new(graph, "Loot", &icon.texture, DEPTH);
                item.look = Some((icon, batch));
            }
            if let Some((icon, batch)) = &item.look {
                let quads = item.rising.iter();
                let quads = quads.filter_map(|&(from, age)| quad(icon, from, age / SECONDS));
                batch.set_quads(graph, quads.collect());
            }
            item.rising.retain_mut(|(_, age)| {
                *age += dt;
                *age < SECONDS
            });
        }
    }
}

/// `progress` runs from 0 to 1.
fn quad(icon: &ItemIcon, from: Point, progress: f32) -> Option<Quad> {
    let source = icon.pixels()?;
    let half_width = source.width as f32 / 2.0 / PIXELS_PER_CELL;
    let opacity = 1.0 - progress.powi(4);
    Some(Quad {
        corner: from + Point::new(-half_width, 0.2 + progress.sqrt()),
        source,
        colour: Color::WHITE.with_new_alpha((255.0 * opacity) as u8),
    })
}
