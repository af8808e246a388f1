//! One worker process: starting it, and turning the way that it ends into an answer or an error.

use super::{
    inspect::{Inspection, Request},
    protocol,
};
use crate::{Error, Island};
use driftlands::rules::{Cause, Finding};
use std::{
    env,
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(120);

/// A process that is reading one island. Dropping it ends the process.
pub struct WorkerProcess {
    pub island: Island,
    child: Child,
    folder: TempDir,
    started: Instant,
}

impl WorkerProcess {
    pub fn start(program: &Path, request: Request) -> Result<Self, Error> {
        let folder = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
        protocol::write_request(folder.path(), &request)?;
        let child = command_without_window(program)
            .env(protocol::FOLDER_VARIABLE, folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(Error::file(program))?;
        Ok(Self {
            island: request.island,
            child,
            folder,
            started: Instant::now(),
        })
    }

    /// The answer, or `None` while the process is still working. It does not block.
    pub fn poll(&mut self) -> Result<Option<Inspection>, Error> {
        let status = self.child.try_wait();
        match status.map_err(Error::file(self.island.prefab()))? {
            Some(status) => self.answer_after_exit(status).map(Some),
            None if self.started.elapsed() < TIMEOUT => Ok(None),
            None => self.answer_after_timeout().map(Some),
        }
    }

    fn answer_after_exit(&self, status: ExitStatus) -> Result<Inspection, Error> {
        if let Some(inspection) = protocol::read_answer(self.folder.path()) {
            return Ok(inspection);
        }
        // A file is to blame only if the process crashed while it was reading that file.
        let gave_up = status.code() == Some(protocol::EXIT_FAILED.into());
        let crashed = !gave_up && !was_killed(status);
        match protocol::file_being_read(self.folder.path()) {
            Some(file) if crashed => {
                Ok(self.damaged_file(&file, &format!("crashed on it ({status})")))
            }
            _ => Err(Error::Refused(format!(
                "The process that was to read {} gave no answer ({status}).",
                self.island
            ))),
        }
    }

    fn answer_after_timeout(&self) -> Result<Inspection, Error> {
        let seconds = TIMEOUT.as_secs();
        let Some(file) = protocol::file_being_read(self.folder.path()) else {
            let message = format!("Packing {} took more than {seconds} s.", self.island);
            return Err(Error::Refused(message));
        };
        let what_happened = format!("had not finished with it after {seconds} s");
        Ok(self.damaged_file(&file, &what_happened))
    }

    /// An answer whose only finding is that Fyrox's reader failed on `file`.
    fn damaged_file(&self, file: &str, what_happened: &str) -> Inspection {
        let message = format!(
            "{file} is damaged: Fyrox's reader {what_happened}. Restore it from version control."
        );
        let finding = Finding::error("prefab.dependency", message)
            .file(file)
            .cause(Cause::ReaderCrashed);
        Inspection {
            findings: vec![self.island.label(finding)],
            ..Inspection::default()
        }
    }
}

impl Drop for WorkerProcess {
    fn drop(&mut self) {
        // The process has usually ended already, and a drop cannot report a failure.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Whether a signal from outside ended the process, as Ctrl-C or a lack of memory does.
#[cfg(unix)]
fn was_killed(status: ExitStatus) -> bool {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
    use std::os::unix::process::ExitStatusExt;
    matches!(
        status.signal(),
        Some(SIGHUP | SIGINT | SIGKILL | SIGQUIT | SIGTERM)
    )
}

/// Whether something outside ended the process. Windows has no signals, so the exit code tells.
#[cfg(not(unix))]
fn was_killed(status: ExitStatus) -> bool {
    const TASK_MANAGER: u32 = 1;
    const POWERSHELL_STOP_PROCESS: u32 = u32::MAX;
    const DBG_TERMINATE_PROCESS: u32 = 0x4001_0004;
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    matches!(
        status.code().map(i32::cast_unsigned),
        Some(
            TASK_MANAGER | POWERSHELL_STOP_PROCESS | DBG_TERMINATE_PROCESS | STATUS_CONTROL_C_EXIT
        )
    )
}

/// Windows would open a console for each worker of an editor that has none.
#[cfg(windows)]
fn command_without_window(program: &Path) -> Command {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new(program);
    command.creation_flags(CREATE_NO_WINDOW);
    command
}

#[cfg(not(windows))]
fn command_without_window(program: &Path) -> Command {
    let mut command = Command::new(program);
    // A prefab is read on one thread and then on another. With glibc's heap for each thread, the
    // second could not use what the first has freed.
    command.env("MALLOC_ARENA_MAX", "1");
    command
}
