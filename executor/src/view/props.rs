//! Draws what is scattered on each land: decorations, and the nodes that players harvest.

use super::canvas::{Canvas, FOOT_OFFSET, Layer, Sprite, land_tint};
use crate::Lands;
use driftlands::{
    LandView,
    rules::{DockingId, Land, Point, World, defs::Band},
};
use fyrox::core::color::Color;

/// How long a land's props take to appear once it has docked.
const FADE_IN_SECONDS: f32 = 0.5;
/// How long a node shakes and sparks after a hit.
const SHAKE_SECONDS: f32 = 0.2;
/// How long the icon of the loot rises after a hit.
const LOOT_SECONDS: f32 = 0.7;

/// The animation state of the props on every land.
#[derive(Debug, Default)]
pub struct Props {
    lands: Vec<LandProps>,
}

impl Props {
    /// Draws the props of each visible land. Call it on each frame, so that it notices hits.
    pub fn draw(&mut self, canvas: &mut Canvas, lands: &Lands, world: &World) {
        self.lands
            .retain(|props| world.land(props.docking).is_some());
        let bands = &world.definitions().config().bands;
        for view in lands.views() {
            if view.presence > 0.0
                && let Some(land) = world.land(view.docking)
            {
                let props = self.find_or_add(land, canvas.seconds);
                props.draw(canvas, bands, land, view);
            }
        }
    }

    fn find_or_add(&mut self, land: &Land, seconds: f32) -> &mut LandProps {
        let is_this_land = |props: &LandProps| props.docking == land.id();
        if let Some(index) = self.lands.iter().position(is_this_land) {
            return &mut self.lands[index];
        }
        self.lands.push_mut(LandProps::new(land, seconds))
    }
}

#[derive(Debug)]
struct LandProps {
    docking: DockingId,
    first_drawn_at: f32,
    nodes: Vec<NodeAnimation>,
}

impl LandProps {
    fn new(land: &Land, seconds: f32) -> Self {
        let mut nodes = Vec::new();
        for &swings_left in land.swings() {
            nodes.push(NodeAnimation {
                swings_left,
                last_hit_at: None,
            });
        }
        Self {
            docking: land.id(),
            first_drawn_at: seconds,
            nodes,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, bands: &[Band], land: &Land, view: LandView) {
        let opacity = ((canvas.seconds - self.first_drawn_at) / FADE_IN_SECONDS).min(1.0);
        let colour = land_tint(view, opacity);
        let layout = land.instance();

        for (index, decoration) in (0..).zip(&layout.scatter) {
            let sprite = Sprite {
                kind: "scatter",
                name: &bands[decoration.band as usize].id,
                // The frames of a decoration are variants of it.
                frame: index,
                foot: (decoration.cell + land.offset()).centre() + FOOT_OFFSET,
                colour,
            };
            canvas.draw(Layer::Ground, sprite);
        }

        for (animation, &swings_left) in self.nodes.iter_mut().zip(land.swings()) {
            if animation.swings_left != swings_left {
                animation.swings_left = swings_left;
                animation.last_hit_at = Some(canvas.seconds);
            }
        }
        for (animation, node) in self.nodes.iter().zip(&layout.nodes) {
            let centre = (node.cell + land.offset()).centre();
            animation.draw(canvas, &bands[node.band as usize], centre, colour);
        }
    }
}

#[derive(Debug)]
struct NodeAnimation {
    /// As of the last frame. A change means that someone has hit the node.
    swings_left: u16,
    last_hit_at: Option<f32>,
}

impl NodeAnimation {
    fn draw(&self, canvas: &mut Canvas, band: &Band, centre: Point, colour: Color) {
        let since_hit = match self.last_hit_at {
            Some(hit_at) => canvas.seconds - hit_at,
            None => f32::INFINITY,
        };
        let mut shake = 0.0;
        if since_hit < SHAKE_SECONDS {
            shake = 0.07 * (since_hit * 70.0).sin();
            let spark_frame = (4.0 * since_hit / SHAKE_SECONDS) as u32;
            canvas.draw_effect("spark", spark_frame, centre + FOOT_OFFSET);
        }
        let node = Sprite {
            kind: "node",
            name: &band.node,
            frame: self.wear_frame(band),
            foot: centre + Point::new(shake, -0.5),
            colour,
        };
        canvas.draw(Layer::Standing, node);

        let loot_progress = since_hit / LOOT_SECONDS;
        if loot_progress < 1.0 {
            draw_rising_loot(canvas, &band.node, centre, loot_progress);
        }
    }

    /// Frame 0 is whole, 1 and 2 are worn, and 3 is spent.
    fn wear_frame(&self, band: &Band) -> u32 {
        if self.swings_left == 0 {
            return 3;
        }
        let swings_taken = u32::from(band.swings.saturating_sub(self.swings_left));
        (2 * swings_taken).div_ceil(u32::from(band.swings))
    }
}

/// `progress` runs from 0 to 1.
fn draw_rising_loot(canvas: &mut Canvas, item: &str, node_centre: Point, progress: f32) {
    let opacity = 1.0 - progress.powi(4);
    let sprite = Sprite {
        kind: "item",
        name: item,
        frame: 0,
        foot: node_centre + Point::new(0.0, 0.2 + progress.sqrt()),
        colour: Color::WHITE.with_new_alpha((255.0 * opacity) as u8),
    };
    canvas.draw(Layer::Overlay, sprite);
}
