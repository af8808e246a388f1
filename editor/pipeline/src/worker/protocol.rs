//! How a worker process is asked and how it answers: through files in a temporary folder.

use super::inspect::{self, Inspection, Request};
use crate::{Error, files};
use fyrox::core::log::Log;
use std::{env, fs, path::Path};

/// The environment variable that makes a process a worker. Its value is the folder.
pub const FOLDER_VARIABLE: &str = "DRIFTLANDS_WORKER";
/// The exit code of a worker that could not read its request or write its answer.
pub const EXIT_FAILED: u8 = 1;

const REQUEST: &str = "request.json";
const ANSWER: &str = "answer.json";
/// The pack or the picture, which is too large for the JSON.
const OUTPUT: &str = "output";
/// Holds the name of the file that Fyrox is reading, so that a crash can be traced to it.
const READING: &str = "reading.txt";

/// The worker's side. If this process is a worker, it answers the request and returns an exit code.
pub fn serve_if_asked() -> Option<u8> {
    let folder = env::var_os(FOLDER_VARIABLE)?;
    Log::enable_writing_to_stdout(false);
    match serve(Path::new(&folder)) {
        Ok(()) => Some(0),
        Err(_) => Some(EXIT_FAILED),
    }
}

fn serve(folder: &Path) -> anyhow::Result<()> {
    let request = serde_json::from_slice(&fs::read(folder.join(REQUEST))?)?;
    let inspection = inspect::run(&request, &|file| {
        // If this fails, a crash is still reported, only without the file's name.
        let _ = fs::write(folder.join(READING), file);
    });
    fs::write(folder.join(OUTPUT), &inspection.output)?;
    fs::write(folder.join(ANSWER), serde_json::to_vec(&inspection)?)?;
    Ok(())
}

/// Leaves `request` in `folder`, for a worker that is about to start.
pub fn write_request(folder: &Path, request: &Request) -> Result<(), Error> {
    let json = serde_json::to_vec(request)
        .map_err(|cause| Error::Refused(format!("{}: {cause}", request.root.display())))?;
    files::write(&folder.join(REQUEST), &json)
}

/// The answer in `folder`, if the worker wrote all of it.
pub fn read_answer(folder: &Path) -> Option<Inspection> {
    let json = fs::read(folder.join(ANSWER)).ok()?;
    let mut inspection: Inspection = serde_json::from_slice(&json).ok()?;
    inspection.output = fs::read(folder.join(OUTPUT)).ok()?;
    Some(inspection)
}

/// The project file that the worker is reading, or was reading when it died.
pub fn file_being_read(folder: &Path) -> Option<String> {
    let name = fs::read(folder.join(READING)).ok()?;
    if name.is_empty() {
        return None;
    }
    Some(String::from_utf8_lossy(&name).into_owned())
}
