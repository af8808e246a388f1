//! `lands ship --target`, the cargo build that it runs, and checkouts with CRLF.

use driftlands_tests::{Fixture, run};

const WINDOWS: &str = "x86_64-pc-windows-gnu";

#[test]
fn a_checkout_with_crlf_has_the_same_packs_and_report() {
    let fixture = Fixture::sample();
    run(fixture.root(), "lands pack --out lf").ends_with(0);
    for (file, bytes) in fixture.files("data") {
        if let Ok(text) = String::from_utf8(bytes) {
            fixture.write(
                &format!("data/{}", file.display()),
                text.replace('\n', "\r\n"),
            );
        }
    }
    run(fixture.root(), "lands budget --from lf").ends_with(0);
    run(fixture.root(), "lands pack --out crlf").ends_with(0);
    assert!(fixture.files("lf") == fixture.files("crlf"));
}

#[test]
fn a_named_program_gets_its_targets_name_and_must_be_for_that_target() {
    let fixture = Fixture::meadow().without_spare_lands();
    fixture.write("game", "MZ, as a Windows program starts");
    let ship = |target: &str| {
        let line = format!("lands ship --json --out out --executor game --target {target}");
        run(fixture.root(), &line)
    };
    for target in [
        "aarch64-apple-darwin",
        "wasm32-unknown-unknown",
        "aarch64-linux-android",
        "windows",
    ] {
        assert!(ship(target).ends_with(1).stderr.contains(target));
        assert!(!fixture.path("out").exists());
    }
    let shipped = ship(WINDOWS).ends_with(0).json();
    assert!(shipped["program"].as_str().unwrap().ends_with("game.exe"));
    assert_eq!(fixture.read("out/game.exe"), fixture.read("game"));
}

#[test]
fn a_target_that_is_not_installed_is_refused_before_any_work() {
    let fixture = Fixture::meadow();
    fixture.write("Cargo.toml", "");
    let line = "lands ship --out out --target riscv64gc-unknown-freebsd";
    let said = run(fixture.root(), line).ends_with(1).stderr;
    assert!(
        said.contains("rustup target add riscv64gc-unknown-freebsd"),
        "{said}"
    );
    assert!(!fixture.path("target/lands/build-layout.json").exists());
}

#[cfg(unix)]
mod with_a_script_for_cargo {
    use super::*;
    use driftlands_tests::{Running, command};
    use std::{fs, os::unix::fs::PermissionsExt};

    /// Starts `lands ship` for Windows, with `script` as cargo and a rustc that has every target.
    fn ship(fixture: &Fixture, script: &str) -> Running {
        fixture.write("Cargo.toml", "");
        for (name, text) in [("cargo", script), ("rustc", "echo /")] {
            fixture.write(name, format!("#!/bin/sh\n{text}\n"));
            fs::set_permissions(fixture.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        let mut lands = command("lands", fixture.root());
        lands.args(["ship", "--out", "out", "--target", WINDOWS]);
        lands.env("CARGO", fixture.path("cargo"));
        lands.env("RUSTC", fixture.path("rustc"));
        Running::spawn(&mut lands)
    }

    #[test]
    fn cargo_builds_for_the_target_and_says_where() {
        let fixture = Fixture::meadow().without_spare_lands();
        let message = serde_json::json!({
            "reason": "compiler-artifact",
            "package_id": "executor",
            "target": {"name": "executor", "kind": ["bin"], "src_path": "main.rs"},
            "profile": {"opt_level": "3", "debug_assertions": false, "overflow_checks": false, "test": false},
            "features": [],
            "filenames": [],
            "executable": fixture.path("built.exe"),
            "fresh": false,
        });
        fixture.write("message.json", message.to_string());
        let script = r#"echo "$@" > built.exe; cat message.json"#;
        ship(&fixture, script).wait().ends_with(0);
        let arguments = String::from_utf8(fixture.read("out/built.exe")).unwrap();
        assert!(arguments.contains(&format!("--target {WINDOWS}")));
    }

    #[test]
    fn ctrl_c_ends_the_build_and_its_compilers() {
        let fixture = Fixture::meadow().without_spare_lands();
        // The compiler shares stderr, so the wait below ends only once it has ended too.
        let script = "(sleep 100; touch finished) & kill -INT $PPID; wait";
        ship(&fixture, script).wait().ends_with(1);
        assert!(!fixture.path("finished").exists() && !fixture.path("out").exists());
    }
}
