//! Running one task on many islands, several at once, with progress and cancelling.

use super::{
    Worker,
    child::WorkerProcess,
    inspect::{self, Inspection, Request, Task},
};
use crate::{Error, Island, Progress, formats::catalog::Catalog, progress::Reporter};
use driftlands::rules::defs::Config;
use std::{collections::VecDeque, num::NonZero, path::Path, thread, time::Duration};

const POLL_INTERVAL: Duration = Duration::from_millis(2);
/// Bounds memory: each process holds a decoded atlas several times over.
const MAX_PROCESSES: usize = 8;

/// What to do to each island, and what a worker must know of the project to do it.
pub struct Job<'a> {
    pub task: Task,
    pub config: &'a Config,
    pub catalog: &'a Catalog,
}

/// The project to read, the program that reads it, and whom to tell how far that has got.
pub struct Workers<'a, 'callback> {
    pub root: &'a Path,
    pub worker: &'a Worker,
    pub progress: &'a mut Reporter<'callback>,
}

/// Does `job` for one island, and returns the answer.
pub fn inspect_one(workers: Workers, job: &Job, island: &Island) -> Result<Inspection, Error> {
    let mut answer = Inspection::default();
    inspect_all(workers, job, vec![island.clone()], |_, inspection| {
        answer = inspection;
        Ok(())
    })?;
    Ok(answer)
}

/// Does `job` for each of `islands`, and gives `on_answer` each answer as it comes.
pub fn inspect_all(
    workers: Workers,
    job: &Job,
    islands: Vec<Island>,
    mut on_answer: impl FnMut(Island, Inspection) -> Result<(), Error>,
) -> Result<(), Error> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let max_running = cores.min(MAX_PROCESSES);
    let total = islands.len();
    let mut waiting = VecDeque::from(islands);
    let mut running: Vec<WorkerProcess> = Vec::new();
    loop {
        let oldest = match running.first() {
            Some(process) => Some(&process.island),
            None => waiting.front(),
        };
        let progress = Progress {
            done: total - waiting.len() - running.len(),
            total,
            reading: oldest.map(Island::to_string).unwrap_or_default(),
            waiting: false,
        };
        workers.progress.report(&progress)?;
        if progress.done == total {
            return Ok(());
        }

        if running.len() < max_running
            && let Some(island) = waiting.pop_front()
        {
            let request = Request {
                root: workers.root.to_owned(),
                files: job.catalog.for_island(&island),
                bands: job.config.bands.clone(),
                tile_pixels: job.config.tile_pixels,
                task: job.task,
                island,
            };
            if let Some(program) = &workers.worker.program {
                running.push(WorkerProcess::start(program, request)?);
            } else {
                let inspection = inspect::run(&request, &|_| {});
                on_answer(request.island, inspection)?;
            }
            continue;
        }

        thread::sleep(POLL_INTERVAL);
        // Backwards, so that a removal does not move the processes that are still to be polled.
        for index in (0..running.len()).rev() {
            let answer = running[index].poll();
            if answer.is_err() {
                // Ctrl-C ends the workers too, and that is a cancel and no failure.
                workers.progress.report(&progress)?;
            }
            if let Some(inspection) = answer? {
                let finished = running.remove(index);
                on_answer(finished.island.clone(), inspection)?;
            }
        }
    }
}
