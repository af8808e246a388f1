//! How fast world time runs.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// How many times as fast as real time the tide runs, to a thousandth. The default is 1.
///
/// Give a higher speed to a host to see many lands come and go in a short test. It can be parsed
/// from text such as `"60"`, for a command-line flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speed {
    pub(crate) permille: u32,
}

impl Speed {
    /// A speed of `factor` times real time, or `None` if `factor` is not from 0.001 to 100,000.
    pub fn new(factor: f64) -> Option<Self> {
        if !(0.001..=100_000.0).contains(&factor) {
            return None;
        }
        let permille = (factor * 1000.0).round() as u32;
        Some(Self { permille })
    }

    /// How much world time passes in `real_ms` of real time.
    pub(super) fn world_ms(self, real_ms: u64) -> u64 {
        let world_ms = u128::from(real_ms) * u128::from(self.permille) / 1000;
        u64::try_from(world_ms).unwrap_or(u64::MAX)
    }

    /// How much real time it takes for at least `world_ms` of world time to pass.
    pub(crate) fn real_ms(self, world_ms: u64) -> u64 {
        let permille = u64::from(self.permille.max(1));
        world_ms.saturating_mul(1000).div_ceil(permille)
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self { permille: 1000 }
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(factor) = text.parse()
            && let Some(speed) = Self::new(factor)
        {
            return Ok(speed);
        }
        Err("a speed is a number from 0.001 to 100000")
    }
}
