//! The layout of the actor sheet, the sea and the markers.

use driftlands_art::{Image, Sprite, actors, markers, water};

fn alpha(image: &Image, x: u32, y: u32) -> u8 {
    image.rgba[(y * image.width + x) as usize * 4 + 3]
}

#[test]
fn every_frame_is_drawn_inside_a_clear_border() {
    let sheet = actors();
    let mut faulty = Vec::new();
    for sprite in &sheet.sprites {
        let Sprite { width, height, .. } = *sprite;
        for frame in 0..sprite.frames {
            let drawn: Vec<_> = (0..width * height)
                .map(|i| (i % width, i / width))
                .filter(|(x, y)| {
                    alpha(&sheet.image, sprite.x + frame * width + x, sprite.y + y) > 0
                })
                .collect();
            let inside =
                |(x, y): &(u32, u32)| (1..width - 1).contains(x) && (1..height - 1).contains(y);
            let is_unlit_lamp = sprite.name == "lighthouse" && frame == 0;
            if drawn.is_empty() != is_unlit_lamp || !drawn.iter().all(inside) {
                faulty.push((&sprite.name, frame));
            }
        }
    }
    assert!(faulty.is_empty(), "{faulty:?}");
}

#[test]
fn sprites_have_their_own_names_and_keep_apart() {
    let sheet = actors();
    assert!(sheet.image.width <= 512 && sheet.image.height <= 1024);
    let before =
        |a: &Sprite, b: &Sprite| a.x + a.width * a.frames + 2 <= b.x || a.y + a.height + 2 <= b.y;
    for (i, a) in sheet.sprites.iter().enumerate() {
        for b in &sheet.sprites[..i] {
            assert!(a.name != b.name && (before(a, b) || before(b, a)));
        }
    }
}

#[test]
fn objects_and_icons_have_the_sizes_that_the_game_expects() {
    let sheet = actors();
    assert_eq!(sheet.image.width, 512);
    for (name, width, height, frames) in [
        ("chest", 32, 32, 2),
        ("vault_gate", 32, 32, 2),
        ("enemy_guardian", 64, 64, 4),
        ("guardian_poof", 64, 64, 4),
        ("bolt", 16, 16, 4),
        ("workbench", 48, 48, 2),
        ("herb_bed", 48, 48, 2),
        ("lighthouse", 96, 160, 5),
        ("item_key", 16, 16, 1),
        ("item_flame", 16, 16, 1),
        ("heart", 16, 16, 2),
    ] {
        let sprite = sheet
            .sprites
            .iter()
            .find(|sprite| sprite.name == name)
            .unwrap();
        assert_eq!(
            (sprite.width, sprite.height, sprite.frames),
            (width, height, frames),
            "{name}"
        );
    }
}

#[test]
fn the_sheet_is_the_same_every_time() {
    assert!(actors() == actors());
}

#[test]
fn the_sea_is_eight_opaque_frames() {
    let sea = water();
    assert_eq!((sea.width, sea.height), (8 * 128, 128));
    assert!(sea.rgba.chunks(4).all(|pixel| pixel[3] == 255));
}

#[test]
fn markers_are_eight_translucent_tiles() {
    let row = markers();
    assert_eq!((row.width, row.height), (8 * 32, 32));
    assert!((0..8).all(|tile| (1..255).contains(&alpha(&row, tile * 32 + 5, 5))));
}
