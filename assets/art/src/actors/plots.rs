//! What players build at home. Frame 0 is the staked plot and frame 1 is the finished thing.

use crate::canvas::{Canvas, Color, INK, Ramp, SHADOW, fade};
use crate::palette::WOOD;
use crate::props::furniture::timber;

const UNBUILT: usize = 0;
const SOIL: [Color; 3] = [0x4c3030, 0x664236, 0x80553e];
const STEEL: Ramp = [INK, 0x4a4c66, 0x7c849c, 0xb0b8cc, 0xe8eef8];
const HERB: Ramp = [0x1b4040, 0x23685a, 0x2e8c62, 0x4cb46c, 0x90dc80];

/// Bare earth inside stakes and string, with a sign that shows `emblem` in `ramp`.
fn plot(emblem: &str, ramp: Ramp) -> Canvas {
    let mut plot = Canvas::new(48, 48);
    plot.rect(9, 28, 30, 16, fade(0x9a6a48, 190));
    plot.rect(8, 29, 32, 13, fade(0x9a6a48, 110));
    for (x, y) in [(13, 34), (29, 33), (19, 41), (32, 41)] {
        plot.rect(x, y, 4, 1, SOIL[2]);
    }
    let string = [(8, 26), (39, 26), (39, 38), (24, 39), (8, 38), (8, 26)];
    for ends in string.windows(2) {
        plot.line(
            (ends[0].0, ends[0].1 + 1),
            (ends[1].0, ends[1].1 + 1),
            WOOD[1],
        );
        plot.line(ends[0], ends[1], 0xfff4e0);
    }
    let mut wood = Canvas::new(48, 48);
    for at in [(7, 23), (38, 23), (7, 36), (38, 36)] {
        timber(&mut wood, at, (3, 8));
    }
    timber(&mut wood, (22, 22), (3, 13));
    timber(&mut wood, (15, 12), (17, 13));
    wood.rect(16, 13, 14, 10, 0xf5e4bc);
    wood.stamp((19, 14), emblem, "01234", &ramp);
    plot.blit(&wood.outlined(WOOD[0]), (0, 0));
    plot
}

pub fn workbench(frame: usize) -> Canvas {
    if frame == UNBUILT {
        let hammer = ".222221. 22111111 .1111111 ...00... ...00... ...00... ...00... ...00...";
        return plot(hammer, [WOOD[1], STEEL[1], STEEL[2], STEEL[3], STEEL[4]]);
    }
    let mut back = Canvas::new(48, 48);
    back.rect(9, 9, 30, 16, WOOD[1]);
    for y in [10, 15, 20] {
        back.rect(9, y, 30, 4, WOOD[2]);
    }
    timber(&mut back, (7, 7), (34, 3));
    back.rect(10, 39, 28, 2, WOOD[2]);
    for x in [8, 36] {
        back.rect(x, 32, 4, 12, WOOD[1]);
        back.rect(x, 35, 2, 9, WOOD[3]);
    }
    let mut bench = back.outlined(WOOD[0]);

    let mut table = Canvas::new(48, 48);
    table.rect(5, 31, 38, 3, WOOD[2]);
    timber(&mut table, (5, 23), (38, 5));
    timber(&mut table, (5, 27), (38, 5));
    bench.blit(&table.outlined(WOOD[0]), (0, 0));

    // A saw and a hammer hang on the board, and an anvil stands on the table.
    let mut tools = Canvas::new(48, 48);
    let saw = "rrr44444444... r.r33333333344 r.r33333333332 rrr32323232.2.";
    tools.stamp(
        (11, 13),
        saw,
        "234r",
        &[STEEL[2], STEEL[3], STEEL[4], 0xe05848],
    );
    let hammer = "444433 333221 ..ww.. ..ww.. ..ww.. ..ww.. ..ww..";
    tools.stamp((30, 12), hammer, "01234", &STEEL);
    tools.stamp((30, 12), hammer, "w", &[WOOD[4]]);
    let anvil = "444444444433 .33333333221 ...2222211.. ....2211.... ...332221... ..22222111..";
    tools.stamp((10, 23), anvil, "01234", &STEEL);
    tools.stamp((28, 26), "444444443 333333332", "01234", &WOOD);
    bench.blit(&tools.outlined(INK), (0, 0));
    bench.with_underlay((25, 42), (22, 5), SHADOW)
}

pub fn herb_bed(frame: usize) -> Canvas {
    if frame == UNBUILT {
        let sprout = ".....333 33..3332 333.3322 2332222. .2221... ...1.... ...1.... .11111..";
        return plot(sprout, HERB);
    }
    let mut planter = Canvas::new(48, 48);
    timber(&mut planter, (6, 22), (36, 16));
    planter.rect(8, 24, 32, 11, SOIL[1]);
    planter.rect(8, 24, 32, 2, SOIL[0]);
    planter.rect(6, 38, 36, 5, WOOD[2]);
    planter.rect(6, 40, 36, 1, WOOD[1]);
    for x in [5, 39] {
        timber(&mut planter, (x, 35), (4, 9));
    }
    let mut bed = planter.outlined(WOOD[0]);

    let spike = "
        ....w.... .w..p..w. .p.wpq.p. wpq.q.wpq .pq.3..q. .q..3..3. .3.43.32. 4.3.3.2.3 .433322.. ..3322...";
    let leafy = "
        ...wp.... ..wppq44. 44.qq4432 4433.332. .332wp... 44.3pq443 .43322332 ..33221..";
    for (at, plant, flower) in [
        ((9, 15), spike, [0xe8d4ff, 0xb890f0, 0x8060c8]),
        ((20, 13), spike, [0xfff8c0, 0xffd858, 0xe8a830]),
        ((30, 15), spike, [0xe8d4ff, 0xb890f0, 0x8060c8]),
        ((13, 26), leafy, [0xffd0cc, 0xf23c58, 0xb01e50]),
        ((26, 26), leafy, [0xffffff, 0xfff4e0, 0xcdb8b0]),
    ] {
        let mut herb = Canvas::new(48, 48);
        herb.stamp(at, plant, "01234", &HERB);
        herb.stamp(at, plant, "wpq", &flower);
        bed.blit(&herb.outlined(HERB[0]), (0, 0));
    }
    bed.with_underlay((25, 42), (22, 5), SHADOW)
}
