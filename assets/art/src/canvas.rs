//! A surface to draw pixel art on.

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
    let a = alpha(top) * 255;
    let b = alpha(bottom) * (255 - alpha(top));
    if a + b == 0 {
        return CLEAR;
    }
    let channel = |at: u32| (((top >> at & 255) * a + (bottom >> at & 255) * b) / (a + b)) << at;
    fade(channel(16) | channel(8) | channel(0), (a + b) / 255)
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

    pub fn get(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(CLEAR, |i| self.pixels[i])
    }

    pub fn is_opaque(&self, x: i32, y: i32) -> bool {
        alpha(self.get(x, y)) == 255
    }

    pub fn is_empty(&self) -> bool {
        self.pixels.iter().all(|&color| alpha(color) == 0)
    }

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
        for j in y..y + height {
            for i in x..x + width {
                self.put(i, j, color);
            }
        }
    }

    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let steps = dx.abs().max(dy.abs());
        for i in 0..=steps {
            let along = |d: i32| (2 * d * i + steps).div_euclid(2 * steps.max(1));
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
            let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossings = edges.filter(|(a, b)| {
                let t = (y - a.1 as f32) / (b.1 - a.1) as f32;
                (0.0..1.0).contains(&t) && x < a.0 as f32 + t * (b.0 - a.0) as f32
            });
            if crossings.count() % 2 == 1 {
                color
            } else {
                CLEAR
            }
        });
    }

    /// Draws a picture given as text, where the nth letter of `keys` stands for the nth colour.
    pub fn grid(&mut self, at: Point, rows: &str, keys: &str, colors: &[Color]) {
        for (y, row) in rows.split_whitespace().enumerate() {
            for (x, letter) in row.chars().enumerate() {
                if let Some(key) = keys.find(letter) {
                    self.put(at.0 + x as i32, at.1 + y as i32, colors[key]);
                }
            }
        }
    }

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

    pub fn mirrored(&self) -> Canvas {
        Self::from_fn(self.width, self.height, |x, y| {
            self.get(self.width - 1 - x, y)
        })
    }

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

    /// Slips a soft-edged ellipse, a shadow or a glow, beneath what is drawn.
    pub fn above(&self, at: Point, radii: Point, color: Color) -> Canvas {
        let mut below = Canvas::new(self.width, self.height);
        let half = fade(color, alpha(color) * 3 / 5);
        below.oval(at, radii, half);
        below.oval(at, (radii.0 - 2, radii.1 - 1), half);
        below.blit(self, (0, 0));
        below
    }

    pub fn into_image(self) -> Image {
        let bytes = |&c: &Color| [(c >> 16) as u8, (c >> 8) as u8, c as u8, alpha(c) as u8];
        Image {
            width: self.width as u32,
            height: self.height as u32,
            rgba: self.pixels.iter().flat_map(bytes).collect(),
        }
    }
}

/// The shade for an amount of light between 0 and 1.
pub fn shade(shades: &[Color], light: f32) -> Color {
    shades[((light * shades.len() as f32) as usize).min(shades.len() - 1)]
}
