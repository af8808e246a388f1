//! Dials again and again, so that a host is reached as soon as it is back.
//!
//! QUIC repeats a first packet by itself, but waits a second longer each time.

use std::time::Duration;
use tokio::{
    task::JoinSet,
    time::{MissedTickBehavior, interval, timeout},
};

const REDIAL_INTERVAL: Duration = Duration::from_millis(500);
/// Earlier attempts go on beside later ones, because a slow link needs longer than that interval.
const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(5);

/// Starts an `attempt` at each interval, and gives the outcome of the first that has one.
pub async fn until_answered<T: Send + 'static, F: Future<Output = T> + Send + 'static>(
    mut attempt: impl FnMut() -> F,
) -> T {
    let mut attempts = JoinSet::new();
    let mut ticks = interval(REDIAL_INTERVAL);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            _ = ticks.tick() => {
                attempts.spawn(timeout(ATTEMPT_TIMEOUT, attempt()));
            }
            Some(ended) = attempts.join_next() => {
                if let Ok(Ok(outcome)) = ended {
                    return outcome;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::future::pending;

    #[tokio::test]
    async fn a_later_attempt_overtakes_one_that_hangs() {
        let mut count = 0;
        let answered = until_answered(|| {
            count += 1;
            let number = count;
            async move { if number == 1 { pending().await } else { number } }
        });
        assert!(answered.await >= 2);
    }
}
