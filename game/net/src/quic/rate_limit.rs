//! Limits how fast one client may send to the host, with a token bucket.

use std::{
    sync::{Mutex, PoisonError},
    time::Instant,
};

/// How many messages a client may send at once.
const BURST_MESSAGES: f32 = 1000.0;
/// How many it may send each second after a burst. An honest client sends about 15.
const MESSAGES_PER_SECOND: f32 = 200.0;
/// A message costs one token, and one more for each time that it has this many bytes.
const BYTES_PER_TOKEN: f32 = 2048.0;

/// One client's limit, which its reliable and unreliable messages share.
pub struct RateLimiter(Mutex<Bucket>);

struct Bucket {
    tokens: f32,
    refilled_at: Instant,
}

impl RateLimiter {
    pub fn new() -> Self {
        Self(Mutex::new(Bucket {
            tokens: BURST_MESSAGES,
            refilled_at: Instant::now(),
        }))
    }

    /// Counts one message. Past the limit, it returns the reason to drop the connection.
    pub fn charge(&self, message_bytes: usize) -> Result<(), String> {
        let mut bucket = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let earned = MESSAGES_PER_SECOND * bucket.refilled_at.elapsed().as_secs_f32();
        bucket.tokens = (bucket.tokens + earned).min(BURST_MESSAGES);
        bucket.refilled_at = Instant::now();

        bucket.tokens -= 1.0 + message_bytes as f32 / BYTES_PER_TOKEN;
        if bucket.tokens < 0.0 {
            return Err(format!(
                "it was flooded, past the limit of {MESSAGES_PER_SECOND} messages a second"
            ));
        }
        Ok(())
    }
}
