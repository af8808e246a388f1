//! Seeded random numbers, in integer arithmetic that gives the same result on every machine.
//!
//! Saves and the protocol depend on every output. `docs/reference/formats.md` specifies them.

// The first word that each kind of draw gives to `mix`, so that no two kinds share a stream.
pub(super) const TEMPLATE_SALT: u64 = 1;
pub(super) const VARIATION_SALT: u64 = 2;
pub(crate) const LAYOUT_SALT: u64 = 3;
pub(crate) const DICE_SALT: u64 = 16;
pub(crate) const VARIETY_SALT: u64 = 17;

/// The SplitMix64 random number generator. It is small and fast, and not for cryptography.
///
/// Use it for rolls that every machine must agree on. Make its seed with [`mix`], and bring an
/// output into a range with [`scale`].
#[derive(Clone, Debug)]
pub struct SplitMix64(u64);

impl SplitMix64 {
    /// A generator that starts from `seed`. The same seed always gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next random number, from the whole range of `u64`.
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }
}

/// Hashes `words` into one number. Their order matters.
///
/// Use it to derive a seed from several values, such as the world seed and an enemy's index.
pub fn mix(words: &[u64]) -> u64 {
    let mut hash = 0;
    for word in words {
        hash = SplitMix64::new(hash ^ word).next_u64();
    }
    hash
}

/// Maps `x`, a random number from the whole range of `u64`, onto `0..n`. It gives 0 if `n` is 0.
pub fn scale(x: u64, n: u64) -> u64 {
    let product = u128::from(x) * u128::from(n);
    (product >> 64) as u64
}

/// Picks one of `entries` by the random number `roll`, with chances in proportion to `weight`.
/// It gives `None` if the weights add up to 0.
pub(crate) fn weighted<T>(roll: u64, entries: &[T], weight: impl Fn(&T) -> u32) -> Option<&T> {
    let total = entries.iter().map(|entry| u64::from(weight(entry))).sum();
    let target = scale(roll, total);
    let mut running_total = 0;
    for entry in entries {
        running_total += u64::from(weight(entry));
        if running_total > target {
            return Some(entry);
        }
    }
    None
}
