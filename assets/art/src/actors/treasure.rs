//! The chest and the vault's gate. Frame 0 is shut and frame 1 is open.

use crate::canvas::{Canvas, INK, Ramp, SHADOW, fade};
use crate::palette::{GOLD, WOOD};

const SHUT: usize = 0;
pub const IRON: Ramp = [INK, 0x3a3c56, 0x565c7c, 0x8890ac, 0xc0c8dc];

// In the chest's pictures, digits are shades of wood and letters are shades of gold.
const LID_SHUT: &str = "
    ..dee44444444444444edd..
    .3edc33333333333333edc2.
    33edc33333333333333edc22
    22dcb22211222222222dcb11
    33dcb33333333332233dcb22
    22dcb22222222222222dcb11
    22dcb2222eeeedd2222dcb11
    ddeddddddeddddcddddddccb
    bbbbbbbbbedkkdcbbbbbbbbb";
const LID_OPEN: &str = "
    ..deeeeeedddddddddddcc..
    .dc111111111111111111cb.
    .dc122222222222222221cb.
    .dc111111111111111111cb.
    .dc122222222222222221cb.
    .dc111111111111111111cb.
    .cb000000000000000000bb.
    .bbbbbbbbbbbbbbbbbbbbbb.
    dckkkkkkkkkkkkkkkkkkkkcb
    dckkkkkkkkkkkkkkkkkkkkcb
    dck000000000000000000kcb
    dc00000000000000000000cb
    eeeeeeddddddddddddddddcb";
const BOX: &str = "
    00bbb0000ddkkdc0000bbb00
    22dcb2222dddkcb2222dcb11
    33dcb33331cccb13333dcb22
    22ecb22222111122222ecb11
    11dcb11111111111111dcb11
    22dcb22222222112222dcb11
    22ecb22222222222222ecb11
    ccdcb11111111111111dcbbb
    bbbbb11111111111111bbbbb";

const PADLOCK: &str = "
    ...ssss...
    ..ss..ss..
    ..s....s..
    ..s....s..
    eeeeeddddc
    eddddddccb
    edddkkdccb
    edddkkdccb
    dddddkcccb
    dcccckcccb
    .bbbbbbbb.";

pub fn chest(frame: usize) -> Canvas {
    let mut chest = Canvas::new(32, 32);
    let lid = if frame == SHUT {
        (10, LID_SHUT)
    } else {
        (6, LID_OPEN)
    };
    for (y, rows) in [lid, (19, BOX)] {
        chest.stamp((4, y), rows, "01234", &WOOD);
        chest.stamp((4, y), rows, "abcde", &GOLD);
        chest.stamp((4, y), rows, "k", &[INK]);
    }
    let mut chest = chest.outlined(INK);
    if frame == SHUT {
        // Like a harvest node, it has a halo while there is something to take.
        chest = chest.outlined(fade(0xfffbe0, 215));
    }
    chest.with_underlay((16, 27), (15, 4), SHADOW)
}

/// Iron bars between the vault's gateposts. When open, its two leaves are swung inwards.
pub fn vault_gate(frame: usize) -> Canvas {
    let mut leaf = Canvas::new(32, 32);
    if frame == SHUT {
        for y in [11, 24] {
            leaf.rect(2, y, 14, 2, IRON[2]);
            leaf.rect(2, y, 14, 1, IRON[3]);
        }
        for (x, top) in [(2, 7), (7, 5), (12, 3)] {
            bar(&mut leaf, x, top, 29);
        }
    } else {
        bar(&mut leaf, 5, 2, 23);
        for y in [11, 24] {
            leaf.line((3, y), (6, y - 4), IRON[3]);
        }
        bar(&mut leaf, 2, 7, 29);
    }
    leaf.blit(&leaf.mirrored(), (0, 0));
    let mut gate = leaf.outlined(INK);
    if frame == SHUT {
        let mut lock = Canvas::new(32, 32);
        lock.stamp((11, 11), PADLOCK, "abcde", &GOLD);
        lock.stamp((11, 11), PADLOCK, "sk", &[0xeef2fa, INK]);
        gate.blit(&lock.outlined(INK), (0, 0));
    }
    gate
}

/// An upright bar with a gold tip.
fn bar(canvas: &mut Canvas, x: i32, top: i32, bottom: i32) {
    canvas.rect(x, top, 2, bottom - top, IRON[2]);
    canvas.rect(x, top, 1, bottom - top, IRON[4]);
    canvas.stamp((x, top), "43 32", "01234", &GOLD);
}
