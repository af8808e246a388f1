//! A surface to draw pixel art on, and its colours.
//!
//! Positions and sizes are in pixels, from the top left. Light always comes from the top left.

use crate::Image;
use crate::noise::length;

/// `0xTTRRGGBB`, where `TT` is transparency, so that a plain hex colour is opaque.
pub type Color = u32;
/// The shades of one material, from darkest to lightest.
pub type Ramp = [Color; 5];
/// A pixel position, with y running down.
pub type Point = (i32, i32);

pub const CLEAR: Color = 0xff00_0000;
/// The outline of everything that moves or can be harvested.
pub const INK: Color = 0x2a1e35;
pub const SHADOW: Color = fade(0x1b1f4a, 64);

/// `color` with the given opacity out of 255.
pub const fn fade(color: Color, alpha: u32) -> Color {
    (color & 0xff_ffff) | (255 - alpha) << 24
}

fn alpha(color: Color) -> u32 {
    255 - (color >> 24)
}

/// `top` laid over `bottom`.
pub fn over(top: Color, bottom: Color) -> Color {
    let top_weight = alpha(top) * 255;
    let bottom_weight = alpha(bottom) * (255 - alpha(top));
    let total_weight = top_weight + bottom_weight;
    if total_weight == 0 {
        return CLEAR;
    }
    let mut mixed = 0;
    for shift in [16, 8, 0] {
        let top_channel = (top >> shift) & 255;
        let bottom_channel = (bottom >> shift) & 255;
        let channel = (top_channel * top_weight + bottom_channel * bottom_weight) / total_weight;
        mixed |= channel << shift;
    }
    fade(mixed, total_weight / 255)
}

/// Drawing blends with what is there, and whatever falls outside is dropped.
#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    pixels: Vec<Color>,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    /// A canvas whose pixels are `color(x, y)`.
    pub fn from_fn(width: i32, height: i32, color: impl Fn(i32, i32) -> Color) -> Self {
        let pixels = (0..width * height)
            .map(|i| color(i % width, i / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    /// The colour of a pixel. Outside the canvas, it is clear.
    pub fn get(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(CLEAR, |i| self.pixels[i])
    }

    pub fn is_opaque(&self, x: i32, y: i32) -> bool {
        alpha(self.get(x, y)) == 255
    }

    pub fn is_empty(&self) -> bool {
        self.pixels.iter().all(|&color| alpha(color) == 0)
    }

    /// Lays `color` over one pixel.
    pub fn put(&mut self, x: i32, y: i32, color: Color) {
        if let Some(i) = self.index(x, y) {
            self.pixels[i] = over(color, self.pixels[i]);
        }
    }

    /// Lays `color(x, y)` over every pixel.
    pub fn paint(&mut self, color: impl Fn(i32, i32) -> Color) {
        for y in 0..self.height {
            for x in 0..self.width {
                self.put(x, y, color(x, y));
            }
        }
    }

    pub fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, color: Color) {
        for row in y..y + height {
            for column in x..x + width {
                self.put(column, row, color);
            }
        }
    }

    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        let steps = dx.abs().max(dy.abs());
        for step in 0..=steps {
            // `delta * step / steps`, rounded to the nearest pixel.
            let along = |delta: i32| (2 * delta * step + steps).div_euclid(2 * steps.max(1));
            self.put(from.0 + along(dx), from.1 + along(dy), color);
        }
    }

    /// An ellipse coloured by position within it, from -1 to 1 on each axis.
    pub fn oval_with(&mut self, at: Point, radii: Point, color: impl Fn(f32, f32) -> Color) {
        for y in -radii.1..radii.1 {
            for x in -radii.0..radii.0 {
                let u = (x as f32 + 0.5) / radii.0 as f32;
                let v = (y as f32 + 0.5) / radii.1 as f32;
                if u * u + v * v <= 1.0 {
                    self.put(at.0 + x, at.1 + y, color(u, v));
                }
            }
        }
    }

    pub fn oval(&mut self, at: Point, radii: Point, color: Color) {
        self.oval_with(at, radii, |_, _| color);
    }

    /// An ellipse lit from the top left, with `shades` running from dark to light.
    pub fn ball(&mut self, at: Point, radii: Point, shades: &[Color]) {
        self.oval_with(at, radii, |u, v| {
            shade(shades, 1.12 - length(u + 0.35, v + 0.5) * 0.75)
        });
    }

    pub fn polygon(&mut self, points: &[Point], color: Color) {
        self.paint(|x, y| {
            if is_inside_polygon(points, x as f32 + 0.5, y as f32 + 0.5) {
                color
            } else {
                CLEAR
            }
        });
    }

    /// Draws a picture given as text, with its top left corner at `at`.
    ///
    /// Whitespace separates the rows. The nth letter of `keys` stands for the nth of `colors`, and
    /// any other letter, usually a dot, draws nothing.
    pub fn stamp(&mut self, at: Point, rows: &str, keys: &str, colors: &[Color]) {
        for (y, row) in rows.split_whitespace().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                if let Some(key) = keys.find(letter) {
                    self.put(at.0 + x as i32, at.1 + y as i32, colors[key]);
                }
            }
        }
    }

    /// Draws `other` with its top left corner at `at`.
    pub fn blit(&mut self, other: &Canvas, at: Point) {
        for y in 0..other.height {
            for x in 0..other.width {
                self.put(at.0 + x, at.1 + y, other.get(x, y));
            }
        }
    }

    pub fn crop(&self, at: Point, width: i32, height: i32) -> Canvas {
        Self::from_fn(width, height, |x, y| self.get(at.0 + x, at.1 + y))
    }

    /// A copy with left and right swapped.
    pub fn mirrored(&self) -> Canvas {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(self.width - 1 - x, y)
        })
    }

    /// A copy with rows and columns swapped.
    pub fn transposed(&self) -> Canvas {
        Self::from_fn(self.height, self.width, |x, y| self.get(y, x))
    }

    /// Adds a line one pixel wide around everything opaque.
    pub fn outlined(&self, color: Color) -> Canvas {
        Self::from_fn(self.width, self.height, |x, y| {
            let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)];
            let touches = beside.iter().any(|(dx, dy)| self.is_opaque(x + dx, y + dy));
            if touches && !self.is_opaque(x, y) {
                color
            } else {
                self.get(x, y)
            }
        })
    }

    /// A copy with a soft-edged ellipse beneath what is drawn, as a shadow or a glow.
    pub fn with_underlay(&self, at: Point, radii: Point, color: Color) -> Canvas {
        let mut below = Canvas::new(self.width, self.height);
        // Two faint ellipses overlap, so the edge is fainter than the middle.
        let faint = fade(color, alpha(color) * 3 / 5);
        below.oval(at, radii, faint);
        below.oval(at, (radii.0 - 2, radii.1 - 1), faint);
        below.blit(self, (0, 0));
        below
    }

    pub fn into_image(self) -> Image {
        let mut rgba = Vec::with_capacity(self.pixels.len() * 4);
        for color in self.pixels {
            let [transparency, red, green, blue] = color.to_be_bytes();
            rgba.extend([red, green, blue, 255 - transparency]);
        }
        Image {
            width: self.width as u32,
            height: self.height as u32,
            rgba,
        }
    }
}

/// A point is inside if a ray from it to the right crosses an odd number of edges.
fn is_inside_polygon(points: &[Point], x: f32, y: f32) -> bool {
    let mut inside = false;
    for (index, from) in points.iter().enumerate() {
        let to = points[(index + 1) % points.len()];
        let along = (y - from.1 as f32) / (to.1 - from.1) as f32;
        let crossing_x = from.0 as f32 + along * (to.0 - from.0) as f32;
        if (0.0..1.0).contains(&along) && x < crossing_x {
            inside = !inside;
        }
    }
    inside
}

/// The shade for an amount of light between 0 and 1.
pub fn shade(shades: &[Color], light: f32) -> Color {
    shades[((light * shades.len() as f32) as usize).min(shades.len() - 1)]
}
