//! Where land meets sea: the lip, the bank beneath it, foam and shallows.

use super::corners::Shape;
use crate::canvas::{CLEAR, Canvas, Color, fade, over};
use crate::noise::{pick, smooth};
use crate::props::stones::stone;
use crate::themes::Theme;

/// How far the land is drawn past the last walkable cell.
const LIP: f32 = 9.0;
/// The shade of each column of the bank, two pixels to a column.
const BANK_FACETS: [usize; 16] = [3, 3, 2, 2, 2, 1, 3, 2, 2, 1, 3, 3, 3, 2, 2, 1];
const FOAM: Color = 0xf2fcf8;
const LAGOON: Color = 0x52dcd2;
const LAGOON_ALPHA: u32 = 118;

/// A tile of the first ring of cells around the ground.
pub fn shore(theme: &Theme, shape: Shape) -> Canvas {
    let top = theme.base.ramp;
    let bank_foot = LIP + theme.bank_height;
    Canvas::from_fn(32, 32, |x, y| {
        let centre_x = x as f32 + 0.5;
        let centre_y = y as f32 + 0.5;
        let edge = shape.at(x, y);
        // The foot of the bank is the lip pushed down, but pinned at the tile's edges to join up.
        let lifted = if centre_y < bank_foot {
            centre_y * LIP / bank_foot
        } else {
            LIP + (centre_y - bank_foot) * (32.0 - LIP) / (32.0 - bank_foot)
        };
        let past_bank = shape.distance(centre_x, lifted).min(edge) - LIP - 2.5;
        if edge < LIP - 1.5 {
            top[2]
        } else if edge < LIP {
            top[4]
        } else if past_bank < 0.0 {
            theme.bank[bank_shade(x, y, edge, past_bank)]
        } else {
            surf(centre_x, centre_y, past_bank)
        }
    })
}

/// Which shade of the bank a pixel has. It is `edge` pixels from the ground, and `past_bank` is
/// negative, rising to 0 at the waterline.
fn bank_shade(x: i32, y: i32, edge: f32, past_bank: f32) -> usize {
    let column = (x + pick(0, y / 5, 5, 2)) % 32;
    let facet = BANK_FACETS[column as usize / 2];
    if past_bank > -1.1 {
        0
    } else if edge < LIP + 1.4 {
        4
    } else if past_bank > -2.6 {
        facet - 1
    } else {
        facet
    }
}

/// The colour of the water, `past_bank` pixels out from the foot of the bank.
fn surf(x: f32, y: f32, past_bank: f32) -> Color {
    let froth = smooth(x, y, 4.0, 8, 11);
    let sea = fade(LAGOON, LAGOON_ALPHA);
    if past_bank < 2.4 + froth {
        FOAM
    } else if past_bank < 5.5 + froth {
        fade(0xa2f0e2, 205)
    } else if (8.0..9.3).contains(&past_bank) && smooth(x, y, 8.0, 4, 12) > -0.25 {
        // A second, broken line of foam.
        over(fade(FOAM, 170), sea)
    } else if past_bank < 14.0 + froth {
        fade(0x66e4d6, 160)
    } else {
        sea
    }
}

/// A tile of the second ring, where the shallows fade into the open sea.
pub fn shallows(shape: Shape) -> Canvas {
    Canvas::from_fn(32, 32, |x, y| {
        let ripple = 1.6 * smooth(x as f32, y as f32 * 4.0, 8.0, 4, 13);
        match shape.at(x, y) + ripple {
            distance if distance < 6.0 => fade(LAGOON, LAGOON_ALPHA),
            distance if distance < 15.0 => fade(LAGOON, 74),
            distance if distance < 25.0 => fade(LAGOON, 34),
            _ => CLEAR,
        }
    })
}

/// Rocks ringed with foam, to lay over the shallows.
pub fn sea_rock(theme: &Theme, variant: i32) -> Canvas {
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
