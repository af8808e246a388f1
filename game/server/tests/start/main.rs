//! Starting sessions as a game does, with a user's folder of the test's own.

mod flags;
mod former;
mod together;
mod worlds;

use driftlands_server::{
    Flags, Mode, Project, Session, WorldName, Worlds,
    rules::{Finding, Game, NoGame},
};
use std::{
    fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// A project and the files of its players, as a release wrote them.
const RELEASED: &str = "../../tests/released/v2/project";

/// One user's machine.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A file among the user's data.
    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// Gives the user a released file.
    fn give(&self, released: &str, file: &str) {
        copy(&Path::new(RELEASED).join(released), &self.path(file));
    }

    fn flags(&self, line: &str) -> Flags {
        let mut flags = parse(line).unwrap();
        flags.user_folder = Some(self.path("driftlands"));
        flags
    }

    fn worlds(&self, project: &Project) -> Worlds {
        Worlds::new(project, &self.flags(""))
    }

    fn try_start(&self, project: &Project, line: &str) -> Result<Session<NoGame>, Box<Finding>> {
        let flags = self.flags(line);
        let mode = flags.mode().unwrap_or(Mode::Solo(WorldName::default()));
        let mut session = Session::start(project, NoGame, &mode, &flags)?;
        session.tick(0);
        Ok(session)
    }

    fn start(&self, project: &Project, line: &str) -> Session<NoGame> {
        self.try_start(project, line).unwrap()
    }

    /// A project with an id of its own, in a folder called `name`.
    fn project(&self, name: &str, id: u8) -> Project {
        let root = self.path(&format!("projects/{id}/{name}"));
        copy_json(&Path::new(RELEASED).join("data"), &root.join("data"));
        let path = root.join("data/land-dock.json");
        let mut config: serde_json::Value =
            serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        config["projectId"] = format!("00000000-0000-4000-8000-{id:012}").into();
        fs::write(path, config.to_string()).unwrap();
        Project::open_definitions(root).unwrap()
    }
}

fn released_project() -> Project {
    Project::open_definitions(RELEASED).unwrap()
}

fn parse(line: &str) -> Result<Flags, driftlands_server::clap::Error> {
    Flags::parse_from(format!("game {line}").split_whitespace())
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::copy(from, to).unwrap();
}

fn copy_json(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().flatten() {
        let (path, target) = (entry.path(), to.join(entry.file_name()));
        if path.is_dir() {
            copy_json(&path, &target);
        } else if path.extension() == Some("json".as_ref()) {
            copy(&path, &target);
        }
    }
}

fn seed<G: Game>(session: &Session<G>) -> u64 {
    session.machine().world().schedule().seed()
}

fn notices<G: Game>(session: &mut Session<G>) -> String {
    std::iter::from_fn(|| session.poll_notice()).collect()
}

/// Ticks `sessions` until `is_done`.
fn run_until<G: Game>(sessions: &mut [Session<G>], is_done: impl Fn(&[Session<G>]) -> bool) {
    let started = Instant::now();
    while !is_done(sessions) {
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        for session in &mut *sessions {
            session.tick(started.elapsed().as_millis() as u64);
        }
        thread::sleep(Duration::from_millis(1));
    }
}
