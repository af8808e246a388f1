//! Wooden decks, and the posts and shadows beside them.

use crate::canvas::{Canvas, fade};
use crate::noise::pick;
use crate::palette::WOOD;

/// Where each piece is in the jetty row. Decks have three lanes of two variants; the rest have
/// a plain tile and then one with a post.
pub const DECK_NORTH_SOUTH: u16 = 0;
pub const DECK_EAST_WEST: u16 = 6;
pub const WEST_SIDE: u16 = 12;
pub const EAST_SIDE: u16 = 14;
pub const NORTH_SIDE: u16 = 16;
pub const SOUTH_SIDE: u16 = 18;
/// Three lanes each of the landward row of a jetty that runs south, north, east and west.
pub const LANDINGS: u16 = 20;

pub fn tiles() -> Vec<Canvas> {
    let decks: Vec<_> = (0..6)
        .map(|i| deck(i % 2).crop((i / 2 * 32, 0), 32, 32))
        .collect();
    let turned: Vec<_> = decks.iter().map(Canvas::transposed).collect();
    let sides = (0..8).map(|i| side(WEST_SIDE + i / 2 * 2, i % 2 == 1));
    let landings = (0..12).map(|i| {
        let tile = landing(i / 3 % 2 == 0).crop((i % 3 * 32, 0), 32, 32);
        if i < 6 { tile } else { tile.transposed() }
    });
    decks
        .into_iter()
        .chain(turned)
        .chain(sides)
        .chain(landings)
        .collect()
}

/// A deck closed off by a beam along its top or its bottom.
fn landing(on_top: bool) -> Canvas {
    let mut deck = deck(0);
    let y = if on_top { 0 } else { 24 };
    for (dy, shade) in (0..).zip([0, 4, 3, 2, 2, 2, 1, 0]) {
        deck.rect(0, y + dy, 96, 1, WOOD[shade]);
    }
    for x in [5, 33, 61, 89] {
        deck.rect(x, y + 3, 2, 2, WOOD[0]);
    }
    deck
}

/// Four planks across the whole width of a deck.
fn deck(variant: i32) -> Canvas {
    let mut deck = Canvas::new(96, 32);
    for plank in 0..4 {
        let y = plank * 8;
        let roll = |salt, n| pick(plank + variant * 4, salt, 8, n);
        deck.rect(
            0,
            y,
            96,
            8,
            [WOOD[3], 0xb98352, 0xc6925c][roll(0, 3) as usize],
        );
        deck.rect(0, y, 96, 1, fade(WOOD[4], 170));
        deck.rect(0, y + 7, 96, 1, WOOD[1]);
        for i in 1..6 {
            deck.rect(
                roll(i, 84),
                y + 2 + roll(i + 9, 4),
                5 + roll(i + 19, 9),
                1,
                fade(WOOD[2], 130),
            );
        }
        deck.rect(20 + roll(30, 56), y, 1, 7, WOOD[2]);
        for x in [5, 90] {
            deck.rect(x, y + 3, 1, 2, WOOD[1]);
        }
    }
    deck
}

fn side(piece: u16, has_post: bool) -> Canvas {
    let mut tile = Canvas::new(32, 32);
    let shadow = fade(0x14285a, 70);
    let (x, y, height) = match piece {
        WEST_SIDE => {
            tile.rect(28, 0, 4, 32, WOOD[0]);
            tile.rect(29, 0, 2, 32, WOOD[3]);
            (27, 8, 14)
        }
        EAST_SIDE => {
            tile.rect(0, 0, 10, 32, shadow);
            tile.rect(0, 0, 4, 32, WOOD[0]);
            tile.rect(1, 0, 2, 32, WOOD[2]);
            (5, 8, 14)
        }
        NORTH_SIDE => {
            tile.rect(0, 28, 32, 4, WOOD[0]);
            tile.rect(0, 29, 32, 2, WOOD[3]);
            (16, 20, 8)
        }
        _ => {
            tile.rect(0, 0, 32, 15, shadow);
            tile.rect(0, 0, 32, 8, WOOD[0]);
            tile.rect(0, 1, 32, 2, WOOD[3]);
            tile.rect(0, 3, 32, 4, WOOD[1]);
            (16, 4, 14)
        }
    };
    if has_post {
        let mut post = Canvas::new(32, 32);
        post.oval((x, y + height), (4, 3), WOOD[1]);
        post.rect(x - 4, y, 8, height, WOOD[1]);
        post.rect(x - 4, y, 5, height, WOOD[2]);
        post.rect(x - 4, y + 5, 8, 2, 0xe0cc9c);
        post.ball((x, y), (4, 3), &WOOD[3..]);
        tile.blit(&post.outlined(WOOD[0]), (0, 0));
    }
    tile
}
