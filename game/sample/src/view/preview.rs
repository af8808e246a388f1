//! Marks the cell where the piece that the player holds would go.

use super::{
    PIXELS_PER_CELL,
    canvas::{Canvas, Sprite},
};
use crate::player::Preview;
use driftlands::rules::Point;
use fyrox::core::color::Color;

const ALLOWED: Color = Color::opaque(150, 255, 140);
const REFUSED: Color = Color::opaque(255, 90, 90);
const GHOST: Color = Color::from_rgba(255, 255, 255, 140);

pub fn draw(canvas: &mut Canvas, preview: &Preview) {
    // These sprites have a border of one pixel outside the cell.
    let foot = preview.cell.centre() - Point::new(0.0, 0.5 + PIXELS_PER_CELL.recip());
    let sprite = |kind, colour| Sprite {
        kind,
        name: "",
        frame: 0,
        foot,
        colour,
    };
    if preview.refusal.is_none() {
        canvas.draw(sprite(preview.piece.kind(), GHOST));
        canvas.draw(sprite("cursor", ALLOWED));
    } else if preview.standing.is_some() {
        canvas.draw(sprite("cursor", Color::WHITE));
    } else {
        canvas.draw(sprite("cursor", REFUSED));
    }
}
