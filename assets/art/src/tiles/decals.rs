//! Flowers, tufts and pebbles that lie on the ground and never block it.

use crate::canvas::{Canvas, SHADOW};
use crate::noise::pick;
use crate::themes::Theme;

const FLOWERS: [&str; 3] = [
    "..ppp.. .ppppp. pppyppq ppyyyqq .ppyqq. ..qqq.. l..g..l .lgggg. ..gsss.",
    ".ppp. ppypq pyyqq .qqq. ..g.l .lggs",
    ".p.p.. .wppq. .pppq. .ppqq. ..qq.. l.g..l glg.lg .gggs.",
];
const TUFTS: [&str; 2] = [
    "....l.... .l..l..l. .l.ll.lg. .gllg.lg. l.glglg.l .gggggggs ..sssss..",
    "l..l. l.lg. glg.l .gggs",
];
const PEBBLES: [&str; 2] = ["..443.. .43332. 433322s .2221ss ..sss..", ".43. 432s .sss"];

// The row of decals starts with two tiles for each of four flower colours. Tufts follow, then pebbles.
pub const FIRST_TUFT: u32 = 8;
pub const FIRST_PEBBLES: u32 = 13;

/// Tile `index` of the row of decals. Each of its pictures lies in its own quarter of the tile.
pub fn decal(theme: &Theme, index: u32) -> Canvas {
    let mut tile = Canvas::new(32, 32);
    let petals = theme.petals[index as usize / 2 % theme.petals.len()];
    let leaves = theme.leaves;
    let rock = theme.rock;
    let colors = [
        petals.lit,
        petals.shaded,
        0xfffbee,
        0xffc83d,
        leaves[2],
        leaves[4],
        SHADOW,
        rock[1],
        rock[2],
        rock[3],
        rock[4],
    ];
    let (pictures, count): (&[&str], i32) = match index {
        0..FIRST_TUFT => (&FLOWERS, 2 + index as i32 % 2 * 2),
        FIRST_TUFT..FIRST_PEBBLES => (&TUFTS, 2 + index as i32 % 2),
        _ => (&PEBBLES, 2),
    };
    for i in 0..count {
        let quarter = (i * 3 + index as i32 / 2) % 4;
        let at = (
            quarter % 2 * 13 + pick(i, 0, index, 11),
            quarter / 2 * 14 + pick(i, 1, index, 9),
        );
        let picture = pictures[pick(i, 2, index, pictures.len() as i32) as usize];
        tile.stamp(at, picture, "pqwygls1234", &colors);
    }
    tile
}
