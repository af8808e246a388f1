//! Packs everything that moves or is picked up into one sheet.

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
    let mut s = Vec::new();
    let mut add = |n: &str, f, w, h| {
        s.push(strip(n, f, |_| {
            let mut c = Canvas::new(w, h);
            c.oval((w / 2, h / 2), (w / 2 - 2, h / 2 - 2), 0xd04040);
            c
        }))
    };
    for p in 0..4 {
        for (a, f) in [("idle", 2), ("walk", 4), ("swing", 3)] {
            for d in ["down", "up", "left", "right"] {
                add(&format!("player{p}_{a}_{d}"), f, 32, 40);
            }
        }
    }
    for n in [
        "node_driftwood",
        "node_berries",
        "node_crystal",
        "enemy_crab",
        "enemy_slime",
        "enemy_wisp",
        "poof",
    ] {
        add(n, 4, 32, 32);
    }
    for n in ["scatter_shore", "scatter_inland", "scatter_deep", "spark"] {
        add(n, 4, 16, 16);
    }
    for n in ["item_driftwood", "item_berries", "item_crystal"] {
        add(n, 1, 16, 16);
    }
    add("gate_across_x", 2, 16, 112);
    add("gate_across_y", 2, 112, 32);
    pack(s)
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
