//! Wooden decks, and the posts and shadows beside them.

use crate::canvas::{Canvas, fade};
use crate::noise::pick;
use crate::palette::WOOD;

// Where each piece starts among the jetty tiles. A deck has three lanes of two variants each. A side
// has a plain tile and then one with a post.
pub const DECK_NORTH_SOUTH: u16 = 0;
pub const DECK_EAST_WEST: u16 = 6;
pub const WEST_SIDE: u16 = 12;
pub const EAST_SIDE: u16 = 14;
pub const NORTH_SIDE: u16 = 16;
pub const SOUTH_SIDE: u16 = 18;
/// Three lanes each of the landward row of a jetty that runs south, north, east and west.
pub const LANDINGS: u16 = 20;

/// All the jetty tiles, in the order of the constants above.
pub fn tiles() -> Vec<Canvas> {
    let mut tiles = Vec::new();

    let mut decks = Vec::new();
    for lane in 0..3 {
        for variant in 0..2 {
            decks.push(crop_lane(&deck(variant), lane));
        }
    }
    tiles.extend_from_slice(&decks);
    tiles.extend(decks.iter().map(Canvas::transposed));

    for piece in [WEST_SIDE, EAST_SIDE, NORTH_SIDE, SOUTH_SIDE] {
        for has_post in [false, true] {
            tiles.push(side(piece, has_post));
        }
    }

    let mut landings = Vec::new();
    for beam_on_top in [true, false] {
        for lane in 0..3 {
            landings.push(crop_lane(&landing(beam_on_top), lane));
        }
    }
    tiles.extend_from_slice(&landings);
    tiles.extend(landings.iter().map(Canvas::transposed));
    tiles
}

/// One tile of a picture that is three tiles wide.
fn crop_lane(picture: &Canvas, lane: i32) -> Canvas {
    picture.crop((lane * 32, 0), 32, 32)
}

/// A deck closed off by a beam along its top or its bottom.
fn landing(beam_on_top: bool) -> Canvas {
    let mut deck = deck(0);
    let y = if beam_on_top { 0 } else { 24 };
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
        let roll = |salt, count| pick(plank + variant * 4, salt, 8, count);
        let color = [WOOD[3], 0xb98352, 0xc6925c][roll(0, 3) as usize];
        deck.rect(0, y, 96, 8, color);
        deck.rect(0, y, 96, 1, fade(WOOD[4], 170));
        deck.rect(0, y + 7, 96, 1, WOOD[1]);
        for streak in 1..6 {
            let left = roll(streak, 84);
            let top = y + 2 + roll(streak + 9, 4);
            let length = 5 + roll(streak + 19, 9);
            deck.rect(left, top, length, 1, fade(WOOD[2], 130));
        }
        deck.rect(20 + roll(30, 56), y, 1, 7, WOOD[2]);
        for x in [5, 90] {
            deck.rect(x, y + 3, 1, 2, WOOD[1]);
        }
    }
    deck
}

/// The beam along one side of a deck, with its shadow.
fn side(piece: u16, has_post: bool) -> Canvas {
    let mut tile = Canvas::new(32, 32);
    let shadow = fade(0x14285a, 70);
    // Each side also says where its post would stand, and how tall.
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
