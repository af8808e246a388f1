//! Requests to stop that come from outside the game: signals, and the closing of its terminal.

use fyrox::event_loop::EventLoopProxy;
use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static URGENT: AtomicBool = AtomicBool::new(false);

/// Whether the game has been asked to stop.
pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Whether the system will kill the process in 5 s, as Windows does when its console is closed.
pub fn is_urgent() -> bool {
    URGENT.load(Ordering::Relaxed)
}

/// Keeps frames coming once a stop is requested. A window that is minimised may get none otherwise.
pub fn wake_on_request(event_loop: EventLoopProxy<()>) {
    thread::spawn(move || {
        while !is_requested() || event_loop.send_event(()).is_ok() {
            thread::sleep(Duration::from_millis(50));
        }
    });
}

/// Starts to listen for requests. Call it once.
#[cfg(unix)]
pub fn watch() -> io::Result<()> {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        flag, low_level,
    };
    use std::{sync::atomic::AtomicU64, time::Instant};

    /// Signals that come this close together are one request: GNU `timeout` sends each twice.
    const REPEAT_MS: u64 = 1_000;
    static FIRST_SIGNAL_MS: AtomicU64 = AtomicU64::new(u64::MAX);

    // The first of these ends the session cleanly, and a later one ends the process. A hangup does
    // not count: a terminal that closes often sends two.
    let started = Instant::now();
    let exit_if_asked_again = move || {
        let now_ms = started.elapsed().as_millis() as u64;
        let first_ms = FIRST_SIGNAL_MS.fetch_min(now_ms, Ordering::Relaxed);
        if now_ms.saturating_sub(first_ms) >= REPEAT_MS {
            low_level::exit(1);
        }
    };
    for signal in [SIGINT, SIGTERM] {
        // SAFETY: A signal handler may read the monotonic clock, use an atomic and call `_exit`.
        unsafe { low_level::register(signal, exit_if_asked_again) }?;
        flag::register(signal, REQUESTED.clone())?;
    }

    // SAFETY: All zeros is a valid `sigaction`, and with no new action the call only fills it in.
    let inherited = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction
    };
    // A host that was started with `nohup` is meant to outlive its terminal.
    if inherited != libc::SIG_IGN {
        flag::register(libc::SIGHUP, REQUESTED.clone())?;
    }
    Ok(())
}

/// Starts to listen for requests. Call it once.
///
/// Windows kills the process as soon as the handler of a closing console returns. Tokio's never
/// does, which leaves `main` the time to save.
#[cfg(windows)]
pub fn watch() -> io::Result<()> {
    use fyrox::core::futures::executor::block_on;
    use tokio::signal::windows;

    let mut interrupts = windows::ctrl_c()?;
    let mut breaks = windows::ctrl_break()?;
    let mut closes = windows::ctrl_close()?;
    let mut shutdowns = windows::ctrl_shutdown()?;
    let listen = async move {
        let mut was_interrupted = false;
        loop {
            tokio::select! {
                // The first Ctrl+C ends the session cleanly, and a second ends the process.
                _ = interrupts.recv() => {
                    if was_interrupted {
                        std::process::exit(1);
                    }
                    was_interrupted = true;
                }
                _ = breaks.recv() => {}
                _ = closes.recv() => URGENT.store(true, Ordering::Relaxed),
                _ = shutdowns.recv() => URGENT.store(true, Ordering::Relaxed),
            }
            REQUESTED.store(true, Ordering::Relaxed);
        }
    };
    thread::spawn(move || block_on(listen));
    Ok(())
}
