//! What `--target` means for a shipment: which targets there are, and the program's name on each.

use crate::{
    Error,
    commands::{cargo, runner::Runner},
    files,
    formats::manifest,
};
use driftlands_project::SHIPPED_PACKS;
use std::{fs::File, io::Read, path::Path};

/// The parts of a target's name that mean web or mobile.
const UNSUPPORTED: [&str; 8] = [
    "wasm32",
    "wasm64",
    "android",
    "androideabi",
    "ios",
    "tvos",
    "watchos",
    "visionos",
];

/// The systems that differ in the format of their programs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Platform {
    Windows,
    MacOs,
    /// And the others that use ELF.
    Linux,
}

impl Platform {
    fn of_target(target: &str) -> Self {
        if target.contains("-windows") {
            Self::Windows
        } else if target.contains("-apple-") {
            Self::MacOs
        } else {
            Self::Linux
        }
    }

    /// By the first bytes of `program`. A script, for one, has no platform.
    fn of_program(program: &Path) -> Option<Self> {
        let mut head = [0; 4];
        File::open(program).ok()?.read_exact(&mut head).ok()?;
        match head {
            [b'M', b'Z', ..] => Some(Self::Windows),
            [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe] => Some(Self::MacOs),
            [0x7f, b'E', b'L', b'F'] => Some(Self::Linux),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Windows => "Windows",
            Self::MacOs => "macOS",
            Self::Linux => "Linux",
        }
    }
}

/// Refuses a `target` that is for web or mobile, or is not shaped like a target's name.
pub fn check_supported(target: &str) -> Result<(), Error> {
    if target.split('-').any(|part| UNSUPPORTED.contains(&part)) {
        return Err(Error::Refused(format!(
            "Cannot ship for `{target}`: web and mobile are not supported."
        )));
    }
    if target.split('-').count() < 3 || target.split('-').any(str::is_empty) {
        return Err(unknown_target(target));
    }
    Ok(())
}

/// Fails if the project's toolchain cannot build for `target`.
pub fn check_installed(runner: &mut Runner, target: &str) -> Result<(), Error> {
    let Some(library_folder) = cargo::library_folder(runner, target)? else {
        return Err(unknown_target(target));
    };
    if !library_folder.is_dir() {
        return Err(Error::Refused(format!(
            "The target {target} is not installed. Run `rustup target add {target}`, or name a program that is built already with --executor."
        )));
    }
    Ok(())
}

fn unknown_target(target: &str) -> Error {
    Error::Refused(format!(
        "`{target}` is not a Rust target, as x86_64-pc-windows-gnu is. `rustc --print target-list` lists them."
    ))
}

/// The file name that `program` has in a folder that is shipped for `target`. It fails if there is
/// no such program, or it is for another platform.
pub fn shipped_name(program: &Path, target: Option<&str>) -> Result<String, Error> {
    let mut name = match program.file_name() {
        Some(name) if program.is_file() => name.to_string_lossy().into_owned(),
        _ => {
            let message = format!("There is no program {}.", program.display());
            return Err(Error::Refused(message));
        }
    };
    if let Some(target) = target {
        let platform = Platform::of_target(target);
        if let Some(actual) = Platform::of_program(program)
            && actual != platform
        {
            return Err(Error::Refused(format!(
                "{} is a {} program, so it cannot ship for {target}. Build it with `--target {target}`.",
                program.display(),
                actual.name()
            )));
        }
        if platform == Platform::Windows && files::extension(&name) != "exe" {
            name.push_str(".exe");
        }
    }
    if ["data", SHIPPED_PACKS, manifest::FILE].contains(&name.to_lowercase().as_str()) {
        return Err(Error::Refused(format!(
            "A shipped folder has a `{name}` of its own. Rename the program {}.",
            program.display()
        )));
    }
    Ok(name)
}
