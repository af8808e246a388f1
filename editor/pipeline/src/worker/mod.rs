//! Reading islands in child processes. Fyrox's readers can abort on a damaged file, or never end.

pub(crate) mod inspect;

use crate::{Error, Island, Pipeline, Progress, files, formats::catalog::Catalog};
use driftlands::rules::{Finding, defs::Band};
use inspect::{Inspection, Request, Task};
use std::{
    collections::VecDeque,
    env, fs,
    num::NonZero,
    path::{Path, PathBuf},
    process::{self, Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// Names the folder through which a child process is asked, and answers.
const VARIABLE: &str = "DRIFTLANDS_WORKER";
const REQUEST: &str = "request.json";
const ANSWER: &str = "answer.json";
/// Holds the name of the file that is being read, for the finding should the process die.
const READING: &str = "reading.txt";
const OUTPUT: &str = "output";
const DEADLINE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(2);
/// Each holds a decoded atlas several times over.
const MOST_AT_ONCE: usize = 8;

/// The program that reads prefabs for a [`Pipeline`].
#[derive(Clone, Debug)]
pub struct Worker(Option<PathBuf>);

impl Worker {
    /// This program, started again. Call it early in `main`: in such a process it does the work and exits.
    pub fn this_program() -> Self {
        if let Some(status) = serve_if_asked() {
            process::exit(status.into());
        }
        Self::current_exe()
    }

    /// This program, started again. Its `main` must call [`run_worker_if_asked`] first.
    pub fn current_exe() -> Self {
        Self(Some(env::current_exe().unwrap_or_default()))
    }

    /// The `lands` program at `path`, which must be of this crate's version.
    pub fn program(path: impl Into<PathBuf>) -> Self {
        Self(Some(path.into()))
    }

    /// No other process, for files that you have just written yourself.
    pub fn in_process() -> Self {
        Self(None)
    }
}

/// Does a worker's job, if this process was started as one. Call it first in `main`, and return its code if it gives one.
#[must_use]
pub fn run_worker_if_asked() -> Option<process::ExitCode> {
    serve_if_asked().map(process::ExitCode::from)
}

fn serve_if_asked() -> Option<u8> {
    let folder = env::var_os(VARIABLE)?;
    fyrox::core::log::Log::enable_writing_to_stdout(false);
    match serve(Path::new(&folder)) {
        Ok(()) => Some(0),
        Err(_) => Some(1),
    }
}

fn serve(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    let request = serde_json::from_slice(&fs::read(folder.join(REQUEST))?)?;
    let inspection = inspect::run(&request, &|file| _ = fs::write(folder.join(READING), file));
    fs::write(folder.join(OUTPUT), &inspection.output)?;
    Ok(fs::write(
        folder.join(ANSWER),
        serde_json::to_vec(&inspection)?,
    )?)
}

/// One island being read. Dropping it ends the process.
struct Reading {
    island: Island,
    child: Child,
    folder: TempDir,
    started: Instant,
}

impl Reading {
    fn start(program: &Path, request: Request) -> Result<Self, Error> {
        let folder = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
        let json = serde_json::to_vec(&request)
            .map_err(|cause| Error::Refused(format!("{}: {cause}", request.root.display())))?;
        files::write(&folder.path().join(REQUEST), &json)?;
        let mut command = Command::new(program);
        command
            .env(VARIABLE, folder.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self {
            island: request.island,
            child: command.spawn().map_err(Error::file(program))?,
            folder,
            started: Instant::now(),
        })
    }

    fn poll(&mut self) -> Result<Option<Inspection>, Error> {
        let read = |name| fs::read(self.folder.path().join(name));
        let how = match self
            .child
            .try_wait()
            .map_err(Error::file(self.island.prefab()))?
        {
            None if self.started.elapsed() < DEADLINE => return Ok(None),
            None if read(READING).unwrap_or_default().is_empty() => {
                return Err(Error::Refused(format!(
                    "Packing {} took more than {} s.",
                    self.island,
                    DEADLINE.as_secs()
                )));
            }
            None => format!("had not finished with it after {} s", DEADLINE.as_secs()),
            Some(status) => match (
                read(ANSWER)
                    .ok()
                    .and_then(|json| serde_json::from_slice(&json).ok()),
                read(OUTPUT),
            ) {
                (Some(inspection), Ok(output)) => {
                    return Ok(Some(Inspection {
                        output,
                        ..inspection
                    }));
                }
                // It ended by itself, or was killed, or got past all the files: none of them is to blame.
                _ if status.code() == Some(1)
                    || was_killed(status)
                    || read(READING).unwrap_or_default().is_empty() =>
                {
                    return Err(Error::Refused(format!(
                        "The process that was to read {} gave no answer ({status}).",
                        self.island
                    )));
                }
                _ => format!("crashed on it ({status})"),
            },
        };
        let file = read(READING).map_or_else(
            |_| self.island.prefab(),
            |file| String::from_utf8_lossy(&file).into_owned(),
        );
        let message =
            format!("{file} is damaged: Fyrox's reader {how}. Restore it from version control.");
        Ok(Some(Inspection {
            findings: vec![
                self.island
                    .label(Finding::error("prefab.dependency", message).file(file)),
            ],
            ..Inspection::default()
        }))
    }
}

/// Whether a signal from outside ended it, as Ctrl-C or a lack of memory does.
#[cfg(unix)]
fn was_killed(status: process::ExitStatus) -> bool {
    use signal_hook::consts::{SIGINT, SIGKILL, SIGTERM};
    matches!(
        std::os::unix::process::ExitStatusExt::signal(&status),
        Some(SIGINT | SIGKILL | SIGTERM)
    )
}

#[cfg(not(unix))]
fn was_killed(_: process::ExitStatus) -> bool {
    false
}

impl Drop for Reading {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

impl Pipeline<'_> {
    /// Does `task` for each of `islands`, several at once, and gives `take` each answer as it comes.
    pub(crate) fn inspect(
        &mut self,
        islands: Vec<Island>,
        task: Task,
        (bands, catalog): (&[Band], &Catalog),
        mut take: impl FnMut(Island, Inspection) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let at_once = thread::available_parallelism()
            .map_or(1, NonZero::get)
            .min(MOST_AT_ONCE);
        let (total, mut waiting, mut running) = (
            islands.len(),
            VecDeque::from(islands),
            Vec::<Reading>::new(),
        );
        loop {
            let oldest = running
                .first()
                .map(|reading| &reading.island)
                .or(waiting.front());
            let progress = Progress {
                done: total - waiting.len() - running.len(),
                total,
                reading: oldest.map(Island::to_string).unwrap_or_default(),
            };
            if (self.progress)(&progress).is_break() {
                return Err(Error::Cancelled);
            }
            if progress.done == total {
                return Ok(());
            }
            if let Some(island) = waiting.pop_front_if(|_| running.len() < at_once) {
                let request = Request {
                    root: self.root.clone(),
                    files: catalog.for_island(&island),
                    bands: bands.to_vec(),
                    task,
                    island,
                };
                match &self.worker.0 {
                    Some(program) => running.push(Reading::start(program, request)?),
                    None => take(request.island.clone(), inspect::run(&request, &|_| {}))?,
                }
                continue;
            }
            thread::sleep(POLL);
            for index in (0..running.len()).rev() {
                if let Some(inspection) = running[index].poll()? {
                    take(running.remove(index).island.clone(), inspection)?;
                }
            }
        }
    }
}
