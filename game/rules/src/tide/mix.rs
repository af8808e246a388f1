//! The integer arithmetic behind every draw. All of it wraps.

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    /// The stream of `seed`.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The stream's next output.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }
}

/// Folds `words` into one seed.
pub fn mix(words: &[u64]) -> u64 {
    words
        .iter()
        .fold(0, |hash, word| SplitMix64::new(hash ^ word).next_u64())
}

/// Maps `x` onto `0..n`.
pub fn scale(x: u64, n: u64) -> u64 {
    ((u128::from(x) * u128::from(n)) >> 64) as u64
}

/// The first entry whose running weight exceeds `roll`, scaled to the total weight.
pub(crate) fn weighted<T>(roll: u64, entries: &[T], weight: impl Fn(&T) -> u32) -> Option<&T> {
    let target = scale(
        roll,
        entries.iter().map(|entry| u64::from(weight(entry))).sum(),
    );
    let mut running = 0;
    entries.iter().find(|entry| {
        running += u64::from(weight(entry));
        running > target
    })
}
