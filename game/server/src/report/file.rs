//! The file that `--report` names. It takes the place of nothing but an earlier report.

use crate::{
    Flags,
    worlds::{CLOSED, CODE, SERVER_IDENTITY, projects_folder},
};
use std::{
    fs::{self, File, Metadata},
    io::{self, Read, Write},
    path::{Component, Path, PathBuf},
};

/// How every release has begun a report, less the white space. No more is asked of one, because a
/// run that was killed may have left only its start.
const BEGINNINGS: [&str; 3] = [
    r#"{"role":"solo","seed":"#,
    r#"{"role":"host","seed":"#,
    r#"{"role":"client","seed":"#,
];
const BEGINNING_BYTES: u64 = 128;
/// Symbolic links to follow in one path, so that a loop of them ends.
const MAX_LINKS: usize = 40;

/// A path that was fit for a report when the run began.
#[derive(Debug)]
pub struct ReportFile(PathBuf);

impl ReportFile {
    /// Refuses a `path` that holds anything else, or that this run keeps something else in.
    pub fn new(path: &Path, flags: &Flags) -> io::Result<Self> {
        let problem = match other_use(path, flags) {
            Some(what) => format!("it is where this run keeps {what}"),
            None => match check_replaceable(path) {
                Ok(()) => return Ok(Self(path.to_owned())),
                Err(cause) => cause.to_string(),
            },
        };
        Err(io::Error::other(format!(
            "The report {} cannot be written: {problem}. Give --report another file.",
            path.display()
        )))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(&self, text: &str) -> io::Result<()> {
        if fs::metadata(&self.0).is_ok_and(|file| is_stream(&file)) {
            let mut stream = File::options().append(true).open(&self.0)?;
            return stream.write_all(text.as_bytes());
        }
        // A run can last for weeks, in which anything may have been put there.
        check_replaceable(&self.0)?;
        fs::write(&self.0, text)
    }
}

fn check_replaceable(path: &Path) -> io::Result<()> {
    let Ok(file) = fs::metadata(path) else {
        // Nothing is there, or writing will say what is wrong.
        return Ok(());
    };
    if is_stream(&file) || (file.is_file() && is_empty_or_report(path)?) {
        return Ok(());
    }
    Err(io::Error::other(
        "something is there that is not an earlier report",
    ))
}

fn is_empty_or_report(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?
        .take(BEGINNING_BYTES)
        .read_to_end(&mut start)?;
    if start.is_empty() {
        return Ok(true);
    }
    start.retain(|byte| !byte.is_ascii_whitespace());
    Ok(BEGINNINGS
        .iter()
        .any(|beginning| start.starts_with(beginning.as_bytes())))
}

/// Whether `file` is a terminal, a pipe, or the log that this program's output is sent to.
#[cfg(unix)]
fn is_stream(file: &Metadata) -> bool {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let is_output = |name| {
        fs::metadata(name).is_ok_and(|out| out.dev() == file.dev() && out.ino() == file.ino())
    };
    let kind = file.file_type();
    kind.is_char_device() || kind.is_fifo() || is_output("/dev/stdout") || is_output("/dev/stderr")
}

#[cfg(not(unix))]
fn is_stream(file: &Metadata) -> bool {
    !file.is_file() && !file.is_dir()
}

/// What else this run keeps at `path`, even if it has yet to make it.
fn other_use(path: &Path, flags: &Flags) -> Option<&'static str> {
    let mut uses = vec![
        (flags.identity.clone(), "the player's identity"),
        (flags.user_file("identity.json"), "the player's identity"),
        (flags.code_file.clone(), "the join code"),
        // The default save is somewhere in there. Which it is depends on the project.
        (projects_folder(flags), "the saves"),
    ];
    if let Some(save) = &flags.save {
        uses.push((Some(save.clone()), "the save"));
        uses.push((Some(save.with_added_extension(CODE)), "the join code"));
        let identity = save.with_added_extension(SERVER_IDENTITY);
        uses.push((Some(identity), "the host's identity"));
        uses.push((
            Some(save.with_added_extension(CLOSED)),
            "a file of the save",
        ));
        for extension in ["bak", "tmp", "lock"] {
            let beside = real_path(save).with_added_extension(extension);
            uses.push((Some(beside), "a file of the save"));
        }
    }
    let report = real_path(path);
    for (used, what) in uses {
        if used.is_some_and(|used| report.starts_with(real_path(&used))) {
            return Some(what);
        }
    }
    None
}

/// `path` with no link, `.` or `..` in it. Unlike [`fs::canonicalize`], it takes a file that is not there yet.
fn real_path(path: &Path) -> PathBuf {
    let mut links_left = MAX_LINKS;
    resolve(path, &mut links_left)
}

fn resolve(path: &Path, links_left: &mut usize) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if *links_left > 0
            && let Ok(target) = fs::read_link(&real)
        {
            *links_left -= 1;
            real.pop();
            real = resolve(&real.join(target), links_left);
        }
    }
    real
}
