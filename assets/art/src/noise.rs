//! Repeatable randomness.

/// Well mixed bits for a point.
pub fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mut h = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    h = (h ^ (h >> 16)).wrapping_mul(0x7feb_352d);
    h = (h ^ (h >> 15)).wrapping_mul(0x846c_a68b);
    h ^ (h >> 16)
}

/// A whole number in `0..n` for a point.
pub fn pick(x: i32, y: i32, seed: u32, n: i32) -> i32 {
    (hash(x, y, seed) % n as u32) as i32
}

/// Smooth noise in -1..1 with features `size` apart, which repeats every `period` features.
pub fn smooth(x: f32, y: f32, size: f32, period: i32, seed: u32) -> f32 {
    let (x, y) = (x / size, y / size);
    let ease = |t: f32| t * t * (3.0 - 2.0 * t);
    let (u, v) = (ease(x - x.floor()), ease(y - y.floor()));
    let at = |dx: i32, dy: i32| {
        let i = (x.floor() as i32 + dx).rem_euclid(period);
        let j = (y.floor() as i32 + dy).rem_euclid(period);
        pick(i, j, seed, 2001) as f32 / 1000.0 - 1.0
    };
    (at(0, 0) * (1.0 - u) + at(1, 0) * u) * (1.0 - v) + (at(0, 1) * (1.0 - u) + at(1, 1) * u) * v
}

/// The length of a vector. `hypot` would do, but its rounding differs between platforms.
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
