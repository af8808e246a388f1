//! Where land meets sea: the lip, the bank beneath it, foam and shallows.

use super::corners::Shape;
use crate::canvas::{CLEAR, Canvas, Color, fade, over};
use crate::noise::{pick, smooth};
use crate::props::stones::stone;
use crate::themes::Theme;

/// How far the land is drawn past the last walkable cell.
const LIP: f32 = 9.0;
const FOAM: Color = 0xf2fcf8;
const LAGOON: Color = 0x52dcd2;
const LAGOON_ALPHA: u32 = 118;

/// A tile of the first ring of cells around the ground.
pub fn shore(theme: &Theme, shape: Shape) -> Canvas {
    let (top, bank) = (theme.base.ramp, theme.bank);
    let drop = LIP + theme.bank_height;
    Canvas::from_fn(32, 32, |x, y| {
        let (fx, fy) = (x as f32 + 0.5, y as f32 + 0.5);
        let edge = shape.at(x, y);
        // The foot of the bank is the lip pushed down, but pinned at the tile's edges to join up.
        let lifted = if fy < drop {
            fy * LIP / drop
        } else {
            LIP + (fy - drop) * (32.0 - LIP) / (32.0 - drop)
        };
        let foot = shape.distance(fx, lifted).min(edge) - LIP - 2.5;
        if edge < LIP - 1.5 {
            return top[2];
        } else if edge < LIP {
            return top[4];
        } else if foot < 0.0 {
            let column = (x + pick(0, y / 5, 5, 2)) % 32;
            let facet = [3, 3, 2, 2, 2, 1, 3, 2, 2, 1, 3, 3, 3, 2, 2, 1][column as usize / 2];
            return match () {
                _ if foot > -1.1 => bank[0],
                _ if edge < LIP + 1.4 => bank[4],
                _ if foot > -2.6 => bank[facet - 1],
                _ => bank[facet],
            };
        }
        let froth = smooth(fx, fy, 4.0, 8, 11);
        let sea = fade(LAGOON, LAGOON_ALPHA);
        match foot {
            d if d < 2.4 + froth => FOAM,
            d if d < 5.5 + froth => fade(0xa2f0e2, 205),
            d if (8.0..9.3).contains(&d) && smooth(fx, fy, 8.0, 4, 12) > -0.25 => {
                over(fade(FOAM, 170), sea)
            }
            d if d < 14.0 + froth => fade(0x66e4d6, 160),
            _ => sea,
        }
    })
}

/// A tile of the second ring, where the shallows fade into the open sea.
pub fn shallows(shape: Shape) -> Canvas {
    Canvas::from_fn(32, 32, |x, y| {
        let ripple = 1.6 * smooth(x as f32, y as f32 * 4.0, 8.0, 4, 13);
        match shape.at(x, y) + ripple {
            d if d < 6.0 => fade(LAGOON, LAGOON_ALPHA),
            d if d < 15.0 => fade(LAGOON, 74),
            d if d < 25.0 => fade(LAGOON, 34),
            _ => CLEAR,
        }
    })
}

/// Rocks ringed with foam, to lay over the shallows.
pub fn skerry(theme: &Theme, variant: i32) -> Canvas {
    let mut tile = Canvas::new(32, 32);
    let (width, height) = [(18, 15), (13, 9), (15, 17), (10, 7)][variant as usize];
    for (x, y, width, height) in [(14, 20, width, height), (24 - variant % 2 * 16, 26, 7, 5)] {
        tile.oval((x, y), (width / 2 + 5, 5), fade(0xa2f0e2, 130));
        tile.oval((x, y - 1), (width / 2 + 3, 4), FOAM);
        stone(
            &mut tile,
            (x - width / 2, y - height),
            (width, height),
            theme.rock,
        );
    }
    tile
}
