//! Runs the sample game, which is the library in `game/sample`.

use std::process::ExitCode;

/// The files under `data/`, as listed by `build.rs`. They are here and not in the library, so that
/// saving a land does not rebuild the editor.
const WORLD: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sample.rs"));

fn main() -> ExitCode {
    driftlands_sample::run(WORLD)
}
