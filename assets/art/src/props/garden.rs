//! What grows, and glows, in the twilight garden.

use super::buildings::LAMPLIGHT;
use super::trees::foliage;
use crate::canvas::{Canvas, Color, Point, Ramp, SHADOW, fade};
use crate::noise::pick;

const BARK: Ramp = [0x32244c, 0x74649c, 0xa898c4, 0xd4c8e4, 0xf8f0fc];
const AMBER: Ramp = [0x6c3450, 0xd88448, 0xf4b450, 0xffdc78, 0xfff8c8];
const LILAC: Ramp = [0x42246c, 0x9450c0, 0xc878dc, 0xeea8f0, 0xffe0fc];
const AQUA: Ramp = [0x1c3c6c, 0x2c94c0, 0x48d0dc, 0x94f4ec, 0xe8fffa];

/// A twinkle with its middle at `at`, in a faint halo.
fn firefly(canvas: &mut Canvas, at: Point, color: Color) {
    let rows = "..hhh.. .hhchh. hhcwchh .hhchh. ..hhh..";
    canvas.stamp(
        (at.0 - 3, at.1 - 2),
        rows,
        "hcw",
        &[fade(color, 70), color, 0xffffff],
    );
}

fn star_tree_trunk() -> Canvas {
    let mut trunk = Canvas::new(160, 160);
    let outline = [
        (46, 88),
        (114, 88),
        (96, 112),
        (93, 128),
        (99, 141),
        (112, 147),
        (122, 153),
        (104, 152),
        (93, 149),
        (90, 156),
        (79, 152),
        (68, 156),
        (65, 149),
        (54, 153),
        (38, 153),
        (49, 146),
        (62, 140),
        (68, 127),
        (64, 112),
    ];
    trunk.polygon(&outline, BARK[1]);
    let lit_side = [
        (62, 106),
        (76, 114),
        (90, 108),
        (86, 128),
        (90, 153),
        (79, 147),
        (68, 154),
        (66, 145),
        (42, 152),
        (50, 146),
        (62, 140),
        (68, 127),
    ];
    trunk.polygon(&lit_side, BARK[2]);
    trunk.polygon(
        &[
            (68, 117),
            (75, 121),
            (74, 134),
            (66, 143),
            (50, 148),
            (63, 140),
            (69, 128),
        ],
        BARK[3],
    );
    for (from, to, shade) in [
        ((70, 123), (70, 132), 4),
        ((80, 118), (79, 134), 1),
        ((79, 134), (73, 146), 1),
        ((83, 132), (86, 148), 3),
        ((95, 141), (110, 149), 2),
    ] {
        trunk.line(from, to, BARK[shade]);
    }
    trunk.outlined(BARK[0])
}

/// The great golden tree, which is hung with lanterns.
pub fn star_tree() -> Canvas {
    let mut crown = Canvas::new(160, 160);
    crown.oval((80, 66), (60, 38), AMBER[1]);
    let lobes = [
        ((80, 24), (26, 16), 1.15),
        ((112, 38), (22, 15), 0.95),
        ((48, 37), (23, 16), 1.2),
        ((131, 62), (19, 15), 0.8),
        ((29, 62), (20, 15), 1.1),
        ((126, 86), (20, 13), 0.7),
        ((35, 86), (20, 13), 0.9),
        ((97, 94), (21, 12), 0.7),
        ((63, 94), (20, 12), 0.8),
        ((104, 66), (22, 15), 0.9),
        ((57, 66), (23, 15), 1.05),
        ((80, 48), (23, 14), 1.15),
        ((81, 78), (18, 11), 0.95),
    ];
    for (salt, (at, radii, light)) in (300..).step_by(3).zip(lobes) {
        foliage(&mut crown, at, radii, AMBER, light, salt);
    }
    let mut tree = star_tree_trunk();
    for (x, y) in [
        (20, 108),
        (38, 118),
        (54, 113),
        (108, 116),
        (125, 111),
        (141, 104),
    ] {
        tree.oval((x, y), (8, 8), fade(AQUA[3], 70));
        tree.line((x, y - 24), (x, y), BARK[3]);
        tree.oval((x, y), (4, 5), AQUA[0]);
        tree.ball((x, y), (3, 4), &AQUA[2..]);
    }
    tree.blit(&crown.outlined(AMBER[0]), (0, 0));
    for at in [
        (16, 34),
        (40, 13),
        (124, 16),
        (148, 38),
        (26, 138),
        (134, 134),
    ] {
        firefly(&mut tree, at, AMBER[3]);
    }
    tree.with_underlay((82, 149), (44, 8), SHADOW)
        .with_underlay((80, 145), (64, 15), fade(AMBER[3], 80))
}

/// A small tree with long, hanging flowers.
pub fn wisteria() -> Canvas {
    let mut trunk = Canvas::new(96, 96);
    trunk.polygon(
        &[
            (38, 44),
            (58, 44),
            (50, 62),
            (54, 76),
            (53, 84),
            (59, 90),
            (38, 90),
            (44, 84),
            (45, 76),
            (41, 62),
        ],
        BARK[1],
    );
    trunk.polygon(
        &[
            (42, 64),
            (46, 64),
            (50, 76),
            (48, 89),
            (40, 89),
            (45, 84),
            (45, 76),
        ],
        BARK[3],
    );
    let mut tree = trunk.outlined(BARK[0]);
    let mut crown = Canvas::new(96, 96);
    for (i, x) in (0..).zip((15..80).step_by(8)) {
        let tip = 60 + i % 2 * 8 + pick(i, 0, 7, 5) - if i == 4 { 6 } else { 0 };
        for y in (39..tip).step_by(3) {
            let half = if tip - y > 9 { 3 } else { 2 };
            let lit = usize::from(tip - y <= 12) + usize::from(i < 6);
            crown.oval((x + 1, y + 1), (half, 2), LILAC[1]);
            crown.oval((x + y % 2, y), (half - 1, 2), LILAC[2 + lit]);
        }
    }
    let lobes = [
        ((48, 34), (28, 14), 0.6),
        ((48, 19), (19, 11), 1.15),
        ((68, 34), (14, 10), 0.85),
        ((27, 33), (14, 10), 1.1),
        ((48, 37), (15, 9), 1.0),
    ];
    for (salt, (at, radii, light)) in (400..).step_by(3).zip(lobes) {
        foliage(&mut crown, at, radii, LILAC, light, salt);
    }
    tree.blit(&crown.outlined(LILAC[0]), (0, 0));
    for at in [(30, 85), (64, 88), (68, 81)] {
        tree.stamp(at, "43 32", "01234", &LILAC);
    }
    tree.with_underlay((51, 86), (28, 8), SHADOW)
}

pub fn fountain(rock: Ramp) -> Canvas {
    let mut basin = Canvas::new(96, 64);
    basin.ball((48, 50), (38, 11), &rock[1..4]);
    basin.rect(10, 44, 76, 6, rock[2]);
    basin.oval((48, 44), (38, 12), rock[4]);
    basin.oval((48, 44), (33, 9), rock[1]);
    basin.oval((48, 45), (32, 8), AQUA[2]);
    basin.oval((48, 46), (23, 5), AQUA[3]);
    basin.oval((48, 45), (19, 4), AQUA[2]);
    let mut bowl = Canvas::new(96, 64);
    bowl.oval((48, 45), (7, 3), rock[2]);
    bowl.rect(44, 28, 8, 17, rock[2]);
    bowl.rect(44, 33, 4, 12, rock[4]);
    bowl.ball((48, 26), (14, 6), &rock[1..]);
    bowl.oval((48, 23), (15, 4), rock[4]);
    bowl.oval((48, 23), (12, 2), AQUA[2]);
    let mut fountain = basin.outlined(rock[0]);
    fountain.blit(&bowl.outlined(rock[0]), (0, 0));
    // Water rises from the bowl, and falls in an arc to either side.
    let mut jet = Canvas::new(96, 64);
    let arc = [
        (47, 22),
        (46, 10),
        (43, 6),
        (38, 6),
        (33, 11),
        (29, 21),
        (27, 32),
        (26, 44),
    ];
    for ends in arc.windows(2) {
        jet.line(
            (ends[0].0 + 1, ends[0].1 + 1),
            (ends[1].0 + 1, ends[1].1 + 1),
            AQUA[2],
        );
        jet.line(ends[0], ends[1], AQUA[4]);
    }
    jet.stamp((22, 42), "4..4...4 .444444. 3.4444.3", "01234", &AQUA);
    fountain.blit(&jet, (0, 0));
    fountain.blit(&jet.mirrored(), (0, 0));
    fountain.with_underlay((50, 54), (43, 10), SHADOW)
}

/// Tall mushrooms that give light.
pub fn glowcaps() -> Canvas {
    let mut clump = Canvas::new(32, 64);
    for (x, y, size, foot) in [(14, 32, 11, 57), (24, 48, 6, 59), (7, 52, 4, 59)] {
        let mut plant = Canvas::new(32, 64);
        let half = 1 + size / 5;
        plant.rect(x - half, y, half * 2, foot - y, BARK[2]);
        plant.rect(x - half, y + 4, half, foot - y - 4, BARK[4]);
        let mut cap = Canvas::new(32, 64);
        cap.ball((x, y), (size, size), &AQUA[1..4]);
        plant.oval((x, y), (size, 1 + size / 4), AQUA[4]);
        plant.blit(&cap.crop((0, 0), 32, y), (0, 0));
        for (dx, dy) in [(-6, -5), (-1, -8), (4, -4)] {
            let spot = 1 + size / 8;
            plant.rect(x + dx * size / 10, y + dy * size / 10, spot, spot, AQUA[4]);
        }
        clump.blit(&plant.outlined(AQUA[0]), (0, 0));
    }
    firefly(&mut clump, (26, 15), AQUA[3]);
    clump.with_underlay((16, 57), (16, 7), fade(AQUA[3], 100))
}

pub fn stone_lantern(rock: Ramp) -> Canvas {
    let picture = "
        .......43.......
        .......32.......
        .....444332.....
        ...4444333322...
        4444433333322222
        .22222211111111.
        ...3oooooooo2...
        ...3oyywwyyo2...
        ...3yywwwwyy2...
        ...3yywwwwyy2...
        ...3oyywwyyo2...
        ...3ooyyyyoo2...
        ..444444333332..
        ...2222211111...";
    let mut lantern = Canvas::new(32, 64);
    lantern.rect(13, 42, 6, 13, rock[2]);
    lantern.rect(13, 44, 3, 11, rock[4]);
    lantern.stamp((11, 54), "4444433332 3333322221 2222211111", "01234", &rock);
    lantern.stamp((8, 29), picture, "01234", &rock);
    lantern.stamp((8, 29), picture, "oyw", &LAMPLIGHT);
    lantern
        .outlined(rock[0])
        .with_underlay((16, 38), (14, 12), fade(AMBER[3], 80))
        .with_underlay((16, 57), (15, 6), fade(AMBER[3], 110))
}

/// A bush in white flower.
pub fn moonflowers(leaves: Ramp) -> Canvas {
    let mut bush = Canvas::new(32, 32);
    foliage(&mut bush, (16, 17), (11, 8), leaves, 0.85, 8);
    let mut bush = bush.outlined(leaves[0]);
    for at in [(7, 11), (15, 7), (21, 14), (12, 18)] {
        let flower = ".ww.. .wwww wwypw wwpp. ..pp.";
        bush.stamp(at, flower, "wpy", &[0xffffff, LILAC[3], AMBER[2]]);
    }
    bush.with_underlay((17, 26), (14, 5), SHADOW)
}
