//! Packs everything that moves or is picked up into one sheet.

mod effects;
mod enemies;
mod fixtures;
mod gates;
mod guardian;
mod homestead;
mod icons;
mod lighthouse;
mod nodes;
mod player;
mod plots;
mod scatter;
mod treasure;

use crate::canvas::Canvas;
use crate::{Sheet, Sprite};

const WIDTH: i32 = 512;
const GAP: i32 = 2;

/// A sprite's frames, all of one size.
struct Strip {
    name: String,
    frames: Vec<Canvas>,
}

fn strip(name: &str, frames: usize, draw: impl Fn(usize) -> Canvas) -> Strip {
    Strip {
        name: name.to_owned(),
        frames: (0..frames).map(draw).collect(),
    }
}

/// Draws the sample game's sprite sheet: players, harvest nodes, scatter, enemies, gates, objects,
/// effects and icons.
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
        strip("chest", 2, treasure::chest),
        strip("vault_gate", 2, treasure::vault_gate),
        strip("enemy_guardian", 4, guardian::walk),
        strip("guardian_poof", 4, guardian::poof),
        strip("bolt", 4, effects::bolt),
        strip("workbench", 2, plots::workbench),
        strip("herb_bed", 2, plots::herb_bed),
        strip("lighthouse", 5, lighthouse::light),
        strip("item_key", 1, |_| icons::key()),
        strip("item_flame", 1, |_| icons::flame()),
        strip("heart", 2, icons::heart),
        strip("trophy", 1, |_| icons::trophy()),
        strip("fence", 9, homestead::fence),
        strip("plank", 1, |_| homestead::plank()),
        strip("crop", 4, homestead::crop),
        strip("pet", 4, homestead::pet),
        strip("cursor", 1, |_| homestead::cursor()),
        strip("sign", 1, |_| fixtures::sign()),
        strip("lever", 2, fixtures::lever),
        strip("door", 2, fixtures::door),
        strip("palisade", 1, |_| fixtures::palisade()),
    ]);
    pack(strips)
}

/// Lays the strips out in rows, tallest first.
fn pack(mut strips: Vec<Strip>) -> Sheet {
    strips.sort_by_key(|strip| -strip.frames[0].height);
    let mut sheet = Canvas::new(WIDTH, 1024);
    let mut sprites = Vec::new();
    let mut x = 0;
    let mut y = 0;
    let mut bottom = 0;
    for Strip { name, frames } in strips {
        let width = frames[0].width;
        let height = frames[0].height;
        if x + width * frames.len() as i32 > WIDTH {
            x = 0;
            y = bottom + GAP;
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
    let whole_tiles_height = (bottom + 31) / 32 * 32;
    Sheet {
        image: sheet.crop((0, 0), WIDTH, whole_tiles_height).into_image(),
        sprites,
    }
}
