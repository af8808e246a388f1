//! A real program that runs while the test goes on.

use crate::{Ran, command};
use std::{
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const TIMEOUT: Duration = Duration::from_secs(180);

/// Dropping it kills the program.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
    stdout: String,
    stderr: Option<JoinHandle<String>>,
}

impl Running {
    /// Starts `line`, a program and its arguments between spaces, in `folder`.
    pub fn start(folder: &Path, line: &str) -> Self {
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        Self::spawn(command(program, folder).args(words))
    }

    /// Starts any command, and captures its output.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let stdout = child.stdout.take().unwrap();
        let stderr = child.stderr.take().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in BufReader::new(stdout).lines().map_while(Result::ok) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Self {
            child,
            lines,
            stdout: String::new(),
            stderr: Some(thread::spawn(|| io::read_to_string(stderr).unwrap())),
        }
    }

    /// The next line, or `None` at the end.
    fn next_line(&mut self, started: Instant) -> Option<String> {
        let line = self
            .lines
            .recv_timeout(TIMEOUT.saturating_sub(started.elapsed()));
        assert!(
            line != Err(mpsc::RecvTimeoutError::Timeout),
            "waited in vain, after:\n{}",
            self.stdout
        );
        let line = line.ok()?;
        self.stdout += &format!("{line}\n");
        Some(line)
    }

    /// Waits for a line of stdout with `words`, and gives what follows them.
    #[track_caller]
    pub fn line_with(&mut self, words: &str) -> String {
        let started = Instant::now();
        while let Some(line) = self.next_line(started) {
            if let Some((_, rest)) = line.split_once(words) {
                return rest.to_owned();
            }
        }
        panic!("it ended with no `{words}`: {:?}", self.wait());
    }

    /// Types `line` at the program, and presses Enter.
    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.child.id())])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Presses Ctrl-C, and waits for the end.
    pub fn stop(&mut self) -> Ran {
        self.signal("INT");
        self.wait()
    }

    pub fn wait(&mut self) -> Ran {
        let started = Instant::now();
        while self.next_line(started).is_some() {}
        Ran {
            code: self.child.wait().unwrap().code(),
            stdout: self.stdout.clone(),
            stderr: self.stderr.take().unwrap().join().unwrap(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
