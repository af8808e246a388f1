//! The player's figure. Limbs are posed around a head and a body, and left is right mirrored.

use super::{Strip, strip};
use crate::canvas::{Canvas, Color, INK, Point, SHADOW};
use crate::palette::WOOD;

/// Each list runs from light to dark.
struct Look {
    outfit: [Color; 3],
    skin: [Color; 2],
    hair: [Color; 2],
}

const LOOKS: [Look; 4] = [
    Look {
        outfit: [0xff8a6e, 0xe84c4c, 0xa83048],
        skin: [0xffd6b0, 0xe8a888],
        hair: [0x9a5a38, 0x6a3a30],
    },
    Look {
        outfit: [0x7cc4ff, 0x3c86e8, 0x3452a8],
        skin: [0xc88c60, 0xa06648],
        hair: [0x4a3c54, 0x342a44],
    },
    Look {
        outfit: [0x8cf0c0, 0x24b890, 0x1c7a74],
        skin: [0xffdcc0, 0xecb098],
        hair: [0xe87838, 0xb04c30],
    },
    Look {
        outfit: [0xdca4ff, 0xa45ce0, 0x6c3ca8],
        skin: [0xe8b484, 0xc48860],
        hair: [0xf0ecf4, 0xb4acc8],
    },
];
const SHORTS: Color = 0x434a78;
/// The letters of the pictures below: outfit `OCc`, skin `Ss`, hair `Rr`, straw `LHhd`, then eyes `e`,
/// blush `b`, white `w`, shorts `n` and leather `Bk`.
const KEYS: &str = "OCcSsRrLHhdebwnBk";

const HAT: &str = "
    .......HHHHHh.......
    ......HLLLHHHh......
    .....HLLHHHHHhh.....
    .....HLHHHHHHhh.....
    ..HHHOOCCCCCCccHhh..
    HLLLHCCCCCCcccchHHhh
    HHLLLHHHHHHHHHHHHhhh
    .hhHHHHHHHHHHHHhhhd.
    ...dddhhhhhhhdddd...";

/// One for each [`View`].
const HEADS: [&str; 3] = [
    "
    rrrrrrrrrrrrrr
    RRRsRRssssRsrr
    RRSSSSSSSSSSrr
    RSSSeSSSSeSSsr
    RSSSeSSSSeSSsr
    rSSSeSSSSeSSsr
    .SbbSSSSSSbbs.
    ..SSSSbbSSSs..
    ...ssssssss...",
    "
    rrrrrrrrrrrrrr
    rrrrrrrrrrrrrr
    RRRRRRRRRRRrrr
    RRRRRRRRRRRrrr
    sRRRRRRRRRrrrs
    sRRrRRRrRRrrrs
    .RRrRRrrRrrrr.
    ..rrrrrrrrrr..
    ....ssssss....",
    "
    rrrrrrrrrrrrr.
    RRRRRRRsRRsRR.
    RRRRRRSSSSSSS.
    RRRRRSSSSSeSS.
    RRRSsSSSSSeSSS
    rRRSsSSSSSeSSS
    .rRRrSSbbSSSS.
    ..rrrSSSSSSs..
    .....ssssss...",
];

/// One for each [`View`].
const BODIES: [&str; 3] = [
    "
    OOccccccCc
    OCkCwwCCCc
    OCCkCCCCcc
    CCCCkkCCcc
    CCCCCCBBBc
    nnnnnnBkBn
    nnnnnnnnnn",
    "
    OOccccccCc
    OCBBBBBkCc
    OCBBBBBkcc
    CCkkLLkkcc
    CCBBBBBkcc
    nnkkkkkknn
    nnnnnnnnnn",
    "
    ..OCccccc.
    BBOCCCCCw.
    BBkCCCCCc.
    kkkCCCCCc.
    BBkCCCCcc.
    .knnnnnnn.
    ..nnnnnnn.",
];

/// The hand and the tool's head in each frame of a swing, for each [`View`].
const SWINGS: [[(Point, Point); 3]; 3] = [
    [
        ((7, 22), (6, 9)),
        ((13, 28), (16, 34)),
        ((18, 28), (25, 32)),
    ],
    [((24, 26), (26, 18)), ((22, 18), (19, 5)), ((9, 20), (6, 9))],
    [
        ((12, 23), (6, 14)),
        ((20, 24), (26, 17)),
        ((19, 28), (26, 31)),
    ],
];

/// The side from which the figure is seen. The side view faces right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    Front,
    Back,
    Side,
}

const FACINGS: [(&str, View); 4] = [
    ("down", View::Front),
    ("up", View::Back),
    ("left", View::Side),
    ("right", View::Side),
];

#[derive(Clone, Copy)]
struct Pose {
    /// How far the upper body sinks.
    dip: i32,
    /// Which leg leads: -1, 0 or 1.
    stride: i32,
    /// The frame of a swing of the pickaxe.
    swing: Option<usize>,
}

/// A strip for each look, action and facing.
pub fn strips() -> Vec<Strip> {
    let pose = |dip, stride, swing| Pose { dip, stride, swing };
    let idle = [0, 1].map(|dip| pose(dip, 0, None));
    let walk = [(1, 1), (0, 0), (1, -1), (0, 0)].map(|(dip, stride)| pose(dip, stride, None));
    let swing = [0, 1, 2].map(|frame| pose(frame as i32 - 1, 0, Some(frame)));
    let mut strips = Vec::new();
    for (number, look) in LOOKS.iter().enumerate() {
        for (action, poses) in [("idle", &idle[..]), ("walk", &walk), ("swing", &swing)] {
            for (facing, view) in FACINGS {
                let name = format!("player{number}_{action}_{facing}");
                strips.push(strip(&name, poses.len(), |frame| {
                    let figure = figure(look, view, poses[frame]);
                    if facing == "left" {
                        figure.mirrored()
                    } else {
                        figure
                    }
                }));
            }
        }
    }
    strips
}

fn figure(look: &Look, view: View, pose: Pose) -> Canvas {
    let straw = [0xfff2b8, 0xf5d47c, 0xd9a656, 0xa87244];
    let rest = [INK, 0xf59088, 0xfffaf0, SHORTS, WOOD[3], WOOD[1]];
    let colors = [&look.outfit[..], &look.skin, &look.hair, &straw, &rest].concat();
    let sideways = view == View::Side;
    let Pose { dip, stride, .. } = pose;
    let mut body = Canvas::new(32, 40);
    for side in [1, -1] {
        let step = side * stride;
        let lift = step.max(0);
        if sideways {
            let x = 14 + side * (1 - stride.abs()) + step * 3;
            body.stamp((x, 31 - lift), "nnnn .Ss. .Ss. kBBk kkkkk", KEYS, &colors);
        } else {
            let at = (14 + side * 3, 31 - lift * 2);
            body.stamp(at, "nnnn nnnn .Ss. BBBk kkkk", KEYS, &colors);
        }
    }
    body.stamp((11, 24 + dip), BODIES[view as usize], KEYS, &colors);
    let arm = "OC Cc cc SS Ss";
    if pose.swing.is_none() && sideways {
        body.stamp(
            (15 - stride * 2, 25 + dip),
            "OOc OCc ccc SSs SSs",
            KEYS,
            &colors,
        );
    } else if pose.swing.is_none() {
        body.stamp((9, 25 + dip - stride), arm, KEYS, &colors);
        body.stamp((21, 25 + dip + stride), arm, KEYS, &colors);
    }
    body.stamp((9, 15 + dip), HEADS[view as usize], KEYS, &colors);
    body.stamp((6, 7 + dip), HAT, KEYS, &colors);
    let body = body.outlined(INK);
    let mut whole = body.clone();
    if let Some(frame) = pose.swing {
        let (hand, head) = SWINGS[view as usize][frame];
        whole.blit(&pickaxe(hand, head, look.skin[0]), (0, 0));
        // Seen from behind, the pickaxe comes down beyond the body.
        if view == View::Back && frame > 0 {
            whole.blit(&body, (0, 0));
        }
    }
    whole.with_underlay((16, 36), (9, 3), SHADOW)
}

fn pickaxe(hand: Point, head: Point, skin: Color) -> Canvas {
    let mut tool = Canvas::new(32, 40);
    tool.line((hand.0 - 1, hand.1), (head.0 - 1, head.1), WOOD[3]);
    tool.line(hand, head, WOOD[2]);
    let steel = [0x6c7494, 0xaab6cc, 0xf0f6ff];
    if (head.0 - hand.0).abs() > (head.1 - hand.1).abs() {
        tool.stamp(
            (head.0 - 2, head.1 - 4),
            "2221. 22110 21110 21110 21110 21100 .210. .210. ..0..",
            "012",
            &steel,
        );
    } else {
        tool.stamp(
            (head.0 - 4, head.1 - 2),
            ".222222. 22111110 21111110 11000000 1......0",
            "012",
            &steel,
        );
    }
    tool.rect(hand.0 - 1, hand.1 - 1, 3, 3, skin);
    tool.outlined(INK)
}
