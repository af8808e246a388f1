//! [`Picture`]: pixels in memory.

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

pub(super) const CLEAR: Pixel = [0; 4];

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Along the rows, from the top left.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    pub fn from_fn(width: u32, height: u32, pixel_at: impl Fn(u32, u32) -> Pixel) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            pixels: places.map(|(x, y)| pixel_at(x, y)).collect(),
        }
    }

    /// It is clear beyond its edges.
    pub fn get(&self, x: u32, y: u32) -> Pixel {
        if x >= self.width || y >= self.height {
            return CLEAR;
        }
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 0)
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX)
    }

    /// This picture in front of an opaque one of the same size.
    pub(super) fn over(&self, behind: &Self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let (front, mut mixed) = (self.get(x, y), behind.get(x, y));
            let alpha = u32::from(front[3]);
            for (back, front) in mixed.iter_mut().zip(front).take(3) {
                *back = ((u32::from(front) * alpha + u32::from(*back) * (255 - alpha)) / 255) as u8;
            }
            mixed[3] = mixed[3].max(front[3]);
            mixed
        })
    }

    pub(super) fn mean_colour(&self) -> Colour {
        mean(self.pixels.iter().map(|&pixel| colour_of(pixel)))
    }
}

/// A pixel for arithmetic. Its alpha is multiplied in, so all clear pixels are alike.
pub(super) type Colour = [f32; 4];

pub(super) fn colour_of(pixel: Pixel) -> Colour {
    let alpha = f32::from(pixel[3]) / 255.0;
    [pixel[0], pixel[1], pixel[2], u8::MAX].map(|channel| f32::from(channel) * alpha)
}

pub(super) fn mean(colours: impl Iterator<Item = Colour>) -> Colour {
    let mut sum = [0.0; 4];
    let mut count = 0.0_f32;
    for colour in colours {
        sum = std::array::from_fn(|channel| sum[channel] + colour[channel]);
        count += 1.0;
    }
    sum.map(|channel| channel / count.max(1.0))
}

pub(super) fn squared_distance(from: Colour, to: Colour) -> f32 {
    let channels = from.into_iter().zip(to);
    channels.map(|(from, to)| (from - to) * (from - to)).sum()
}
