//! What players put down at home, a cell at a time, and a pet to keep there.

use crate::canvas::{Canvas, Color, INK, Ramp, SHADOW, fade};
use crate::palette::{GOLD, WOOD};
use crate::props::furniture::timber;

/// A cell, and the clear border that every frame has.
const CELL_FRAME: i32 = 34;
const LEAF: Ramp = [0x1b4040, 0x23685a, 0x2e8c62, 0x4cb46c, 0x90dc80];

fn bordered(picture: &Canvas) -> Canvas {
    picture.crop((-1, -1), picture.width + 2, picture.height + 2)
}

/// Frame 0 is a whole length, running east and west. Frame 1 is a bare post, and those after it add
/// a rail to the west (1), the east (2) and the north (4).
pub fn fence(frame: usize) -> Canvas {
    let rails = if frame == 0 { 3 } else { frame - 1 };
    // It is taller than its cell, so that a rail to the north reaches the next post.
    let mut wood = Canvas::new(32, 48);
    let mut whole = Canvas::new(32, 48);
    for (side, x) in [(1, -2), (2, 16)] {
        if rails & side != 0 {
            whole.rect(x, 39, 18, 3, SHADOW);
            for y in [25, 32] {
                timber(&mut wood, (x, y), (18, 3));
            }
        }
    }
    if rails & 4 != 0 {
        whole.rect(19, 6, 2, 32, SHADOW);
        wood.rect(14, 0, 4, 22, WOOD[2]);
        wood.rect(14, 0, 2, 22, WOOD[4]);
    }
    whole.oval((17, 41), (7, 3), SHADOW);
    whole.blit(&wood.outlined(WOOD[0]), (0, 0));

    let mut post = Canvas::new(32, 48);
    timber(&mut post, (13, 20), (6, 21));
    post.rect(13, 20, 5, 3, WOOD[4]);
    whole.blit(&post.outlined(WOOD[0]), (0, 0));
    bordered(&whole)
}

/// Four nailed boards that fill a cell.
pub fn plank() -> Canvas {
    let mut deck = Canvas::new(32, 32);
    let boards = [(WOOD[3], 9), (0xb98352, 17), (0xc6925c, 6), (0xb98352, 13)];
    for (y, (color, grain)) in (0..).step_by(8).zip(boards) {
        deck.rect(0, y, 32, 8, color);
        deck.rect(0, y, 32, 1, fade(WOOD[4], 170));
        deck.rect(0, y + 7, 32, 1, WOOD[1]);
        deck.rect(grain, y + 2 + grain % 3, 9, 1, fade(WOOD[2], 130));
        for x in [3, 27] {
            deck.rect(x, y + 3, 1, 2, WOOD[1]);
        }
    }
    deck.rect(31, 0, 1, 32, WOOD[1]);
    bordered(&deck)
}

/// A pumpkin, from sown to ripe.
pub fn crop(frame: usize) -> Canvas {
    const SOIL: [Color; 3] = [0x4c3030, 0x664236, 0x80553e];
    const RIND: [Color; 4] = [0xb84c24, 0xe87424, 0xf89c38, 0xffc868];
    let mut bed = Canvas::new(32, 32);
    bed.oval((16, 23), (14, 7), SOIL[1]);
    for (x, y, length) in [(8, 19, 16), (5, 23, 22), (9, 27, 14)] {
        bed.rect(x, y, length, 1, SOIL[2]);
        bed.rect(x, y + 1, length, 1, SOIL[0]);
    }
    let sprout = ".....333 33..3332 333.3322 2332222. .2221... ...1.... ...1....";
    let mut plant = Canvas::new(32, 32);
    match frame {
        0 => bed.stamp((11, 21), "4....4....4", "4", &[GOLD[4]]),
        1 => plant.stamp((13, 16), sprout, "01234", &LEAF),
        _ => {
            for (at, radii) in [((9, 18), (5, 4)), ((23, 18), (5, 4)), ((16, 13), (5, 5))] {
                plant.ball(at, radii, &LEAF[1..]);
            }
        }
    }
    bed.blit(&plant.outlined(LEAF[0]), (0, 0));
    if frame == 3 {
        let mut fruit = Canvas::new(32, 32);
        for x in [11, 21, 16] {
            fruit.ball((x, 21), (5, 6), &RIND);
        }
        fruit.rect(15, 13, 2, 3, LEAF[2]);
        bed.blit(&fruit.outlined(INK), (0, 0));
    }
    bed
}

/// A duckling, waddling.
pub fn pet(frame: usize) -> Canvas {
    const BILL: Color = 0xf07830;
    let (lean, hop) = [(-1, 0), (0, 1), (1, 0), (0, 1)][frame];
    let mut duck = Canvas::new(32, 32);
    for (x, lift) in [(12, lean.max(0)), (17, (-lean).max(0))] {
        duck.rect(x, 26 - lift, 3, 2, BILL);
    }
    duck.ball((16, 21 - hop), (7, 5), &GOLD[1..]);
    duck.ball((16 + lean, 14 - hop), (5, 5), &GOLD[2..]);
    let face = "k....k k....k .bbbb. ..bb..";
    duck.stamp((13 + lean, 13 - hop), face, "kb", &[INK, BILL]);
    duck.outlined(INK).with_underlay((16, 28), (8, 3), SHADOW)
}

/// The corners of a cell, in white, for the game to tint.
pub fn cursor() -> Canvas {
    let mut corners = Canvas::new(CELL_FRAME, CELL_FRAME);
    corners.paint(|x, y| {
        let [from_side, from_top] = [x, y].map(|it| it.min(CELL_FRAME - 1 - it));
        let is_bracket = (2..4).contains(&from_side.min(from_top)) && from_side.max(from_top) < 10;
        fade(0xffffff, if is_bracket { 255 } else { 0 })
    });
    corners.outlined(INK)
}
