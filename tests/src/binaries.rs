//! Running the real programs.

use std::{env, path::Path, process::Command, sync::Once};

/// How a program ended.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Stdout, which must be one JSON value.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|cause| panic!("{cause}: {self:?}"))
    }

    #[track_caller]
    pub fn ends_with(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }
}

/// Takes from `cargo` what cargo has set for this program. Build scripts watch that, and would run again.
pub fn without_package_variables(cargo: &mut Command) -> &mut Command {
    for (name, _) in env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Set this for a test's child process, which then need not build the programs again.
pub const PROGRAMS_ARE_BUILT: &str = "DRIFTLANDS_TEST_PROGRAMS_ARE_BUILT";

/// Cargo builds another package's binaries for no test, so this does.
pub fn build_programs() {
    static BUILD: Once = Once::new();
    if env::var_os(PROGRAMS_ARE_BUILT).is_some() {
        return;
    }
    BUILD.call_once(|| {
        let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
        let mut cargo = Command::new(cargo);
        let built = without_package_variables(&mut cargo)
            .args(["build", "--quiet", "--workspace", "--bins", "--examples"])
            .status();
        assert!(built.unwrap().success(), "the binaries do not build");
    });
}

/// The workspace's program `name`, with no display, to be run in `folder`.
pub fn command(name: &str, folder: &Path) -> Command {
    build_programs();
    let test = env::current_exe().unwrap();
    let mut command = Command::new(test.ancestors().nth(2).unwrap().join(name));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs `line`, a program and its arguments between spaces, in `folder`.
pub fn run(folder: &Path, line: &str) -> Ran {
    crate::Running::start(folder, line).wait()
}

/// The real `lands`, as the pipeline's worker.
pub fn worker() -> driftlands_pipeline::Worker {
    driftlands_pipeline::Worker::program(command("lands", Path::new(".")).get_program())
}
