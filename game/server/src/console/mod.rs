//! The commands that are typed at a headless host, or written to its standard input.

mod moderation;

pub use moderation::Moderation;

use crate::{Session, output, signals};
use driftlands_project::files;
use driftlands_rules::{Game, Save, SaveContents};
use moderation::{list_players, moderate};
use std::{
    fs::File,
    io::{self, BufRead},
    path::Path,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

const HELP: &str = "The commands are: players, remove ID, ban ID, unban ID, lock, unlock, values, values OWNER, backup FILE, stop.";
const LOCKED: &str = "No new players may join.";
const UNLOCKED: &str = "New players may join.";
/// How many lines may wait to be carried out.
const MAX_WAITING_LINES: usize = 16;
/// How long to wait before reading again, when there was nothing to read.
const RETRY_DELAY: Duration = Duration::from_millis(250);

/// The lines that are typed at a headless host.
#[derive(Debug)]
pub struct Console {
    lines: Receiver<String>,
}

impl Console {
    /// Starts to read standard input, on a thread. Each line unparks the calling thread.
    pub fn open() -> Self {
        // A shell would stop a background job that reads the terminal. With this, the read fails.
        #[cfg(unix)]
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe {
            libc::signal(libc::SIGTTIN, libc::SIG_IGN);
        }
        let (sender, lines) = mpsc::sync_channel(MAX_WAITING_LINES);
        let opener = thread::current();
        thread::spawn(move || {
            loop {
                for line in io::stdin().lock().split(b'\n').map_while(Result::ok) {
                    if sender.send(String::from_utf8_lossy(&line).into()).is_err() {
                        return;
                    }
                    opener.unpark();
                }
                // Neither an end nor an error is final. A FIFO may get another writer, and a job
                // may be brought to the foreground.
                thread::sleep(RETRY_DELAY);
            }
        });
        Self { lines }
    }

    /// Carries out the lines that have come, and prints the answers. Call it in every frame.
    pub fn update<G: Game>(&self, session: &mut Session<G>) {
        for line in self.lines.try_iter().take(MAX_WAITING_LINES) {
            for answer in carry_out(session, &line).unwrap_or_else(|problem| vec![problem]) {
                output::print_line(&answer);
            }
        }
    }
}

fn carry_out<G: Game>(session: &mut Session<G>, line: &str) -> Result<Vec<String>, String> {
    let line = line.trim();
    let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    Ok(match (command, argument.trim()) {
        ("", _) => Vec::new(),
        ("players", "") => list_players(session),
        ("remove", id) => vec![moderate(session, Moderation::Remove, id)],
        ("ban", id) => vec![moderate(session, Moderation::Ban, id)],
        ("unban", id) => vec![moderate(session, Moderation::Unban, id)],
        ("lock", "") => {
            session.set_admits_new_players(false);
            vec![LOCKED.to_owned()]
        }
        ("unlock", "") => {
            session.set_admits_new_players(true);
            vec![UNLOCKED.to_owned()]
        }
        ("values", "") => list_owners(&SaveContents::of(world_now(session)?)),
        ("values", owner) => list_values(&SaveContents::of(world_now(session)?), owner),
        ("backup", file) if !file.is_empty() => {
            let path = files::absolute(Path::new(file));
            write_backup(&world_now(session)?, &path)
                .map_err(|cause| format!("No backup was written to {}: {cause}", path.display()))?;
            vec![format!("The world is backed up in {}.", path.display())]
        }
        ("stop", "") => {
            signals::request();
            vec!["Stopping.".to_owned()]
        }
        _ => vec![HELP.to_owned()],
    })
}

fn world_now<G: Game>(session: &Session<G>) -> Result<Save, String> {
    let save = session.try_save().ok_or("No world is hosted.")?;
    save.map_err(|finding| finding.to_string())
}

fn list_owners(contents: &SaveContents) -> Vec<String> {
    let all = &contents.values;
    let mut lines = vec![format!("Values: {}", all.len())];
    for values in all.chunk_by(|one, next| one.owner == next.owner) {
        lines.push(format!("  {} has {}", values[0].owner, values.len()));
    }
    lines
}

fn list_values(contents: &SaveContents, owner: &str) -> Vec<String> {
    let values = Vec::from_iter(contents.values.iter().filter(|it| it.owner == owner));
    let mut lines = vec![format!("Values of {owner}: {}", values.len())];
    for value in values {
        lines.push(format!("  {value}"));
    }
    lines
}

/// Writes `save` to a new file, which only this user may read, since the save may be as private.
fn write_backup(save: &Save, path: &Path) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Taking the name first makes sure that nothing is replaced.
    options.write(true).create_new(true).open(path)?;
    files::write_durably(path, &save.to_bytes()).inspect_err(|_| _ = files::remove(path))
}
