//! Icons of the key, the flame, the trophy and the player's health.

use crate::canvas::{Canvas, INK, Point, Ramp};
use crate::palette::GOLD;

/// The colours of the guardian's core.
pub const FIRE: Ramp = [0x8c2430, 0xe04a34, 0xf88a30, 0xffcf4a, 0xfff6c4];

fn icon(at: Point, rows: &str, ramp: Ramp) -> Canvas {
    let mut icon = Canvas::new(16, 16);
    icon.stamp(at, rows, "01234", &ramp);
    icon.outlined(INK)
}

pub fn key() -> Canvas {
    let rows = "
        .4443.......
        443332......
        43..32......
        43..32......
        333332......
        .222332.....
        .....432....
        ......432...
        .......432..
        ......43432.
        .....432.332
        ......2...21";
    icon((2, 2), rows, GOLD)
}

pub fn flame() -> Canvas {
    let rows = "
        .....1....
        ....11....
        ...121..1.
        ...1221.1.
        1.12321121
        1122332221
        1223343321
        1233444321
        1234444321
        1234444321
        .12344321.
        ..112211..";
    icon((3, 2), rows, FIRE)
}

/// It counts the enemies that a player has beaten, of whatever kind.
pub fn trophy() -> Canvas {
    let rows = "
        ..44433332..
        334433332222
        3.44333322.1
        3.43333322.1
        .3433333221.
        ...333322...
        ....3322....
        .....32.....
        .....32.....
        ...433322...
        ..22222111..";
    icon((2, 3), rows, GOLD)
}

/// Frame 0 is full and frame 1 is empty.
pub fn heart(frame: usize) -> Canvas {
    let full = [INK, 0xb01e50, 0xf23c58, 0xff7c84, 0xfff0ec];
    let empty = [INK, 0x686488, 0x484468, 0x3a3452, 0x3a3452];
    let rows = "
        ..333..332..
        .3442232222.
        334222222221
        342222222221
        322222222221
        222222222211
        .2222222211.
        ..22222211..
        ...222211...
        ....2211....
        .....11.....";
    icon((2, 3), rows, [full, empty][frame])
}
