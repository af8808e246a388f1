//! Packs everything that moves or is picked up into one sheet.

mod effects;
mod enemies;
mod gates;
mod nodes;
mod player;
mod scatter;

use crate::canvas::Canvas;
use crate::{Sheet, Sprite};

const WIDTH: i32 = 512;
const GAP: i32 = 2;

/// A name and its frames, all of one size.
type Strip = (String, Vec<Canvas>);

fn strip(name: &str, frames: usize, draw: impl Fn(usize) -> Canvas) -> Strip {
    (name.to_owned(), (0..frames).map(draw).collect())
}

/// Players, harvest nodes, scatter, enemies, gates, effects and item icons.
pub fn actors() -> Sheet {
    let mut strips = player::strips();
    strips.extend([
        strip("node_driftwood", 4, nodes::driftwood),
        strip("node_berries", 4, nodes::berries),
        strip("node_crystal", 4, nodes::crystal),
        strip("enemy_crab", 4, enemies::crab),
        strip("enemy_slime", 4, enemies::slime),
        strip("enemy_wisp", 4, enemies::wisp),
        strip("gate_across_x", 2, gates::across_x),
        strip("gate_across_y", 2, gates::across_y),
        strip("spark", 4, effects::spark),
        strip("poof", 4, effects::poof),
        strip("scatter_shore", 4, scatter::shore),
        strip("scatter_inland", 4, scatter::inland),
        strip("scatter_deep", 4, scatter::deep),
        strip("item_driftwood", 1, |_| nodes::driftwood_icon()),
        strip("item_berries", 1, |_| nodes::berries_icon()),
        strip("item_crystal", 1, |_| nodes::crystal_icon()),
    ]);
    pack(strips)
}

fn pack(mut strips: Vec<Strip>) -> Sheet {
    strips.sort_by_key(|(_, frames)| -frames[0].height);
    let mut sheet = Canvas::new(WIDTH, 1024);
    let mut sprites = Vec::new();
    let (mut x, mut y, mut bottom) = (0, 0, 0);
    for (name, frames) in strips {
        let (width, height) = (frames[0].width, frames[0].height);
        if x + width * frames.len() as i32 > WIDTH {
            (x, y) = (0, bottom + GAP);
        }
        sprites.push(Sprite {
            name,
            x: x as u32,
            y: y as u32,
            width: width as u32,
            height: height as u32,
            frames: frames.len() as u32,
        });
        for frame in &frames {
            sheet.blit(frame, (x, y));
            x += width;
        }
        x += GAP;
        bottom = bottom.max(y + height);
    }
    Sheet {
        image: sheet
            .crop((0, 0), WIDTH, (bottom + 31) / 32 * 32)
            .into_image(),
        sprites,
    }
}
