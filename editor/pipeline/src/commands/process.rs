//! A program that a command starts and watches: cargo, or a game.

use crate::Error;
use std::{
    io::{BufRead, BufReader, Read},
    path::PathBuf,
    process::{Child, Command, ExitStatus},
    sync::mpsc::{self, Receiver, SyncSender},
    thread,
    time::{Duration, Instant},
};

pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// With this many lines unread, the program waits for its reader.
const KEPT_LINES: usize = 1024;
/// A longer line comes in pieces.
const LINE_BYTES: u64 = 16 << 10;
/// For how long the last lines are awaited. Something that the program started may keep its pipes open.
const LAST_LINES_TIMEOUT: Duration = Duration::from_secs(1);

/// One line that a program printed.
pub struct Line {
    pub text: String,
    pub is_stderr: bool,
}

/// Dropping it ends the process, and all that it has started.
pub struct Process {
    program: PathBuf,
    child: Child,
    lines: Receiver<Line>,
}

impl Process {
    /// Starts `command`. What it prints to a pipe comes back from [`new_lines`](Self::new_lines).
    pub fn start(command: &mut Command) -> Result<Self, Error> {
        let program = PathBuf::from(command.get_program());
        let mut child = command.spawn().map_err(Error::file(&program))?;
        let (sender, lines) = mpsc::sync_channel(KEPT_LINES);
        if let Some(stdout) = child.stdout.take() {
            forward_lines(stdout, false, sender.clone());
        }
        if let Some(stderr) = child.stderr.take() {
            forward_lines(stderr, true, sender);
        }
        Ok(Self {
            program,
            child,
            lines,
        })
    }

    /// How it ended, or `None` while it runs.
    pub fn status(&mut self) -> Result<Option<ExitStatus>, Error> {
        self.child.try_wait().map_err(Error::file(&self.program))
    }

    /// What it has printed since the last call.
    pub fn new_lines(&self) -> Vec<Line> {
        self.lines.try_iter().take(KEPT_LINES).collect()
    }

    /// The rest of what it printed. Call it once it has ended.
    pub fn last_lines(&self) -> Vec<Line> {
        let deadline = Instant::now() + LAST_LINES_TIMEOUT;
        let mut lines = Vec::new();
        while let Some(time_left) = deadline.checked_duration_since(Instant::now())
            && let Ok(line) = self.lines.recv_timeout(time_left)
        {
            lines.push(line);
        }
        lines
    }

    /// Sends SIGTERM, so that it can end cleanly. Windows has nothing of the sort, so there it is killed.
    pub fn ask_to_stop(&mut self) {
        // Once it has been waited for, its id may be another process's.
        if let Ok(None) = self.child.try_wait() {
            #[cfg(unix)]
            send_signal(self.child.id(), sysinfo::Signal::Term);
            #[cfg(not(unix))]
            let _ = self.child.kill();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // On Windows cargo puts its children in a job, which ends with it.
            #[cfg(unix)]
            kill_descendants(self.child.id());
            // A drop cannot report a failure.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn forward_lines(pipe: impl Read + Send + 'static, is_stderr: bool, sender: SyncSender<Line>) {
    thread::spawn(move || {
        let mut pipe = BufReader::new(pipe);
        loop {
            let mut bytes = Vec::new();
            let read = pipe.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes);
            let text = String::from_utf8_lossy(&bytes).trim_end().to_owned();
            if read.unwrap_or(0) == 0 || sender.send(Line { text, is_stderr }).is_err() {
                return;
            }
        }
    });
}

#[cfg(unix)]
fn send_signal(id: u32, signal: sysinfo::Signal) {
    use sysinfo::{Pid, PidExt, ProcessExt, ProcessRefreshKind, System, SystemExt};

    let id = Pid::from_u32(id);
    let mut system = System::new();
    system.refresh_process_specifics(id, ProcessRefreshKind::new());
    if let Some(process) = system.process(id) {
        process.kill_with(signal);
    }
}

/// Ends all that the process `root` has started. A process group would be simpler, but would put
/// cargo out of the terminal's reach: it could ask for no password, and would outlive a hang-up.
#[cfg(unix)]
fn kill_descendants(root: u32) {
    use sysinfo::{Pid, PidExt, ProcessExt, ProcessRefreshKind, Signal, System, SystemExt};

    // Once stopped, it starts no more.
    send_signal(root, Signal::Stop);
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessRefreshKind::new());
    let mut parents = vec![Pid::from_u32(root)];
    while let Some(parent) = parents.pop() {
        for process in system.processes().values() {
            if process.parent() == Some(parent) {
                process.kill();
                parents.push(process.pid());
            }
        }
    }
}
