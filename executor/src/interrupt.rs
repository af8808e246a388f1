//! Requests to stop that come from outside the game: signals, and the closing of its terminal.

use fyrox::event_loop::EventLoopProxy;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};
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

/// Starts to listen for requests. Call it once.
pub fn watch() -> io::Result<()> {
    // The first of these ends the session cleanly, and a second ends the process. A hangup does not
    // count: a terminal that closes often sends two.
    let was_signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 1, was_signalled.clone())?;
        flag::register(signal, was_signalled.clone())?;
        flag::register(signal, REQUESTED.clone())?;
    }
    watch_terminal()
}

/// Keeps frames coming once a stop is requested. A window that is minimised may get none otherwise.
pub fn wake_on_request(event_loop: EventLoopProxy<()>) {
    thread::spawn(move || {
        while !is_requested() || event_loop.send_event(()).is_ok() {
            thread::sleep(Duration::from_millis(50));
        }
    });
}

#[cfg(unix)]
fn watch_terminal() -> io::Result<()> {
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

#[cfg(windows)]
fn watch_terminal() -> io::Result<()> {
    const CTRL_BREAK_EVENT: u32 = 1;
    const CTRL_CLOSE_EVENT: u32 = 2;
    const CTRL_SHUTDOWN_EVENT: u32 = 6;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }

    /// Windows calls this on a thread of its own. Returning 0 passes the event on, which is how
    /// Ctrl+C becomes SIGINT.
    extern "system" fn handle(event: u32) -> i32 {
        match event {
            CTRL_BREAK_EVENT => {
                REQUESTED.store(true, Ordering::Relaxed);
                1
            }
            CTRL_CLOSE_EVENT | CTRL_SHUTDOWN_EVENT => {
                URGENT.store(true, Ordering::Relaxed);
                REQUESTED.store(true, Ordering::Relaxed);
                // The process is killed as soon as this returns, so wait for `main` to end it.
                loop {
                    thread::park();
                }
            }
            _ => 0,
        }
    }

    // SAFETY: `handle` has the signature of a `HandlerRoutine`, and lives as long as the process.
    if unsafe { SetConsoleCtrlHandler(handle, 1) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
