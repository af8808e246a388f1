//! Requests to stop that come from outside the game: signals, and the closing of its terminal.

use std::{
    io,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
    },
};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static URGENT: AtomicBool = AtomicBool::new(false);

/// Whether the game has been asked to stop.
pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Asks the game to stop, as a signal would.
pub(crate) fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether the system will kill the process in 5 s, as Windows does when its console is closed.
pub fn is_urgent() -> bool {
    URGENT.load(Ordering::Relaxed)
}

/// Starts to listen for requests. A later call does nothing.
///
/// # Errors
/// If the system refuses a handler.
pub fn watch() -> io::Result<()> {
    static IS_WATCHING: AtomicBool = AtomicBool::new(false);
    if IS_WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    add_handlers()
}

#[cfg(unix)]
fn add_handlers() -> io::Result<()> {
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

/// Windows kills the process as soon as the handler of a closing console returns. Tokio's never
/// does, which leaves `main` the time to save.
#[cfg(windows)]
fn add_handlers() -> io::Result<()> {
    use tokio::{runtime, signal::windows};

    let runtime = runtime::Builder::new_current_thread().build()?;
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
            request();
        }
    };
    std::thread::spawn(move || runtime.block_on(listen));
    Ok(())
}
