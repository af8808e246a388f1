//! One player's game: its command line, its output and its end.

use super::{Launch, OnEvent, PlayEvent};
use crate::{
    Error,
    commands::process::{Line, Process},
};
use std::process::{Command, ExitStatus, Stdio};

/// Dropping it kills the game.
pub struct Player {
    number: u32,
    process: Process,
    status: Option<ExitStatus>,
    is_asked_to_stop: bool,
    invitation: Option<String>,
    /// Its last line on stderr.
    last_problem: String,
}

impl Player {
    pub fn host(launch: &Launch) -> Result<Self, Error> {
        let flags = ["--host", "127.0.0.1:0", "--throwaway", "--relay", "none"];
        Self::start(launch, 1, &flags)
    }

    pub fn guest(launch: &Launch, number: u32, invitation: &str) -> Result<Self, Error> {
        // The lag is that of a round trip, so only one end of a link has it.
        let lag = launch.options.lag_ms.to_string();
        let loss = launch.options.loss_percent.to_string();
        let flags = ["--join", invitation, "--lag", &lag, "--loss", &loss];
        Self::start(launch, number, &flags)
    }

    fn start(launch: &Launch, number: u32, flags: &[&str]) -> Result<Self, Error> {
        let options = launch.options;
        let folder = launch.scratch.join(format!("player{number}"));
        let mut game = Command::new(&launch.program);
        game.current_dir(&launch.root);
        game.args(flags).args(["--project", "."]);
        game.arg("--identity").arg(folder.join("identity.json"));
        if let Some(land) = &options.land {
            game.arg(format!("--land={land}"));
        }
        game.args(&options.arguments);
        // A game's own files in the user's folder are then this player's, and are thrown away too.
        game.env("XDG_DATA_HOME", &folder);
        if cfg!(target_os = "macos") {
            game.env("HOME", &folder);
        }
        let place = format!("{number}/{}", options.players);
        game.env(driftlands::PLAY_WINDOW_VARIABLE, place);
        game.stdin(Stdio::null());
        game.stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut game);
        Ok(Self {
            number,
            process: Process::start(&mut game)?,
            status: None,
            is_asked_to_stop: false,
            invitation: None,
            last_problem: String::new(),
        })
    }

    pub fn is_running(&self) -> bool {
        self.status.is_none()
    }

    pub fn invitation(&self) -> Option<&str> {
        self.invitation.as_deref()
    }

    /// What to tell the user, if the game has failed. A guest that someone has killed has not.
    pub fn failure(&self) -> Option<String> {
        let status = self.status.filter(|status| !status.success())?;
        if self.number > 1 && status.code().is_none() {
            return None;
        }
        let number = self.number;
        let text = format!("Player {number} failed ({status}). {}", self.last_problem);
        Some(text.trim_end().to_owned())
    }

    pub fn ask_to_stop(&mut self) {
        self.is_asked_to_stop = true;
        self.process.ask_to_stop();
    }

    /// Passes on what the game has printed, and notices its end.
    pub fn update(&mut self, on_event: &mut OnEvent) -> Result<(), Error> {
        if !self.is_running() {
            return Ok(());
        }
        self.status = self.process.status()?;
        let lines = match self.status {
            Some(_) => self.process.last_lines(),
            None => self.process.new_lines(),
        };
        for line in lines {
            self.say(&line.text, line.is_stderr, on_event);
            self.note(line);
        }
        if let Some(status) = self.status
            && !self.is_asked_to_stop
        {
            let text = format!("The game has ended ({status}).");
            self.say(&text, !status.success(), on_event);
        }
        Ok(())
    }

    fn say(&self, text: &str, is_problem: bool, on_event: &mut OnEvent) {
        on_event(PlayEvent::Line {
            player: self.number,
            text,
            is_problem,
        });
    }

    fn note(&mut self, line: Line) {
        if line.is_stderr && !line.text.is_empty() {
            self.last_problem = line.text;
        } else if let Some(invitation) = line.text.strip_prefix("invitation ") {
            self.invitation = Some(invitation.to_owned());
        }
    }
}

/// Leaves no window open if `lands` or the editor is killed.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: Between the fork and the exec it makes one system call, which touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM);
            Ok(())
        });
    }
}
