//! Repeatable randomness.
//!
//! A result depends only on the arguments. Callers pass a different literal seed or coordinate for
//! each choice, to keep the choices independent. Those numbers have no other meaning.

/// Well mixed bits for a point.
pub fn hash(x: i32, y: i32, seed: u32) -> u32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_add(1).wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// A whole number in `0..count` for a point.
pub fn pick(x: i32, y: i32, seed: u32, count: i32) -> i32 {
    (hash(x, y, seed) % count as u32) as i32
}

/// Smooth noise in -1..1 with features `size` apart, which repeats every `period` features.
pub fn smooth(x: f32, y: f32, size: f32, period: i32, seed: u32) -> f32 {
    let x = x / size;
    let y = y / size;
    let corner = |dx: i32, dy: i32| {
        let column = (x.floor() as i32 + dx).rem_euclid(period);
        let row = (y.floor() as i32 + dy).rem_euclid(period);
        pick(column, row, seed, 2001) as f32 / 1000.0 - 1.0
    };
    let across = smoothstep(x - x.floor());
    let down = smoothstep(y - y.floor());
    let top = lerp(corner(0, 0), corner(1, 0), across);
    let bottom = lerp(corner(0, 1), corner(1, 1), across);
    lerp(top, bottom, down)
}

fn smoothstep(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from * (1.0 - t) + to * t
}

/// The length of a vector. `hypot` would do, but its rounding differs between platforms.
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
