//! `lands git-setup`: makes `lands` the merge driver of a project's repository.

use super::file::EXTENSIONS;
use crate::{Error, Transaction, commands::runner::Runner, files, git::Git};
use std::{io::ErrorKind, path::Path};

const ATTRIBUTES: &str = ".gitattributes";

/// `text`, that of a `.gitattributes`, with the lines that it lacks.
pub fn with_attributes(mut text: String) -> String {
    let lines = EXTENSIONS.map(|extension| format!("data/**/*.{extension} merge=lands"));
    let is_missing = |line: &String| !text.lines().any(|other| other.trim() == line);
    let missing = Vec::from_iter(lines.into_iter().filter(is_missing));
    if !missing.is_empty() {
        text += "\n# Run `cargo lands git-setup` in each clone, and git merges these by cell, object and key.\n";
        text += &(missing.join("\n") + "\n");
    }
    text
}

/// Gives whether `.gitattributes` was changed. `program` is the `lands` that git is to start.
pub fn run(runner: &mut Runner, program: &Path) -> Result<bool, Error> {
    runner.read_sources()?;
    let path = runner.root.join(ATTRIBUTES);
    let old = match files::read(&path).map(String::from_utf8) {
        Ok(Ok(text)) => text,
        Ok(Err(_)) => return Err(Error::Refused(format!("{} is not UTF-8.", path.display()))),
        Err(cause) if cause.kind() == ErrorKind::NotFound => String::new(),
        Err(cause) => return Err(Error::File { path, cause }),
    };
    let git = match Git::open(&runner.root) {
        // A repository that ignores the project is some other project's.
        Ok(git) if git.run(&["check-ignore", "--quiet", ATTRIBUTES]).is_err() => git,
        _ => Git::init(&runner.root)?,
    };
    for (key, value) in [
        ("name", "Driftlands' merge by cell, object and key"),
        ("driver", &command(program)),
        // Where two branches have several common ancestors, git then starts from an older one.
        ("recursive", "binary"),
    ] {
        git.run(&["config", "--local", &format!("merge.lands.{key}"), value])?;
    }
    let new = with_attributes(old.clone());
    let is_changed = new != old;
    let mut transaction = Transaction::default();
    transaction.add(ATTRIBUTES, new.into_bytes());
    runner.apply(transaction, "")?;
    Ok(is_changed)
}

/// The shell's command for the driver. It names the program, since `cargo lands` would wait for any
/// build that is running. After `cargo clean`, it leaves a conflict for `lands resolve`.
fn command(program: &Path) -> String {
    let mut program = program.to_string_lossy().into_owned();
    if cfg!(windows) {
        program = program.replace('\\', "/");
    }
    let program = program.replace('\'', r"'\''").replace('%', "%%");
    format!(
        "if [ -x '{program}' ]; then '{program}' merge-driver --run $PPID -- %O %A %B %P; \
         else git merge-file %A %O %B; echo 'lands is not built. Run cargo lands resolve.' >&2; exit 1; fi"
    )
}
