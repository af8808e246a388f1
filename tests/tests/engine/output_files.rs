//! `--report` and the other flags that name a file to write replace nothing of the user's.

use driftlands_tests::{Fixture, Running, command, run};

const PLAY: &str = "executor --headless --speed 100 --cycles 1";

#[track_caller]
fn assert_refused(fixture: &Fixture, flags: &str, report: &str) {
    let before = fixture.files("");
    let ran = run(fixture.root(), &format!("{PLAY} {flags} --report {report}")).ends_with(1);
    assert!(ran.stderr.contains(&format!("report {report}")), "{ran:?}");
    assert_eq!(ran.stdout, "", "it must not start");
    assert!(fixture.files("") == before);
}

#[test]
fn a_report_replaces_no_other_file() {
    let fixture = Fixture::meadow();
    let line = format!("{PLAY} --save world.save --identity me.json");
    run(fixture.root(), &line).ends_with(0);
    fixture.write("cast.json", r#"{"role": "host", "name": "Ann"}"#);
    for file in ["world.save", "me.json", "cast.json", "data"] {
        assert_refused(&fixture, "--solo", file);
    }
}

#[test]
fn a_report_takes_no_file_that_the_run_will_make() {
    let fixture = Fixture::meadow();
    for (flags, report) in [
        ("--save new/world", "data/../new/./world"),
        ("--save world", "world.bak"),
        ("--save world", "world.lock"),
        ("--host 127.0.0.1:0 --save world", "world.identity.json"),
        ("--identity me.json", "./me.json"),
        ("--host 127.0.0.1:0 --code-file code", "code"),
    ] {
        assert_refused(&fixture, flags, report);
    }
}

#[test]
fn a_report_replaces_an_earlier_one() {
    let fixture = Fixture::meadow();
    let line = format!("{PLAY} --report report.json");
    run(fixture.root(), &line).ends_with(0);
    let whole = fixture.read("report.json");
    let released = include_bytes!("../../released/v1/expected/report.json");
    for earlier in [&whole, &whole[..60], released, b""] {
        fixture.write("report.json", earlier);
        run(fixture.root(), &format!("{line} --seed 5")).ends_with(0);
        assert_eq!(fixture.json("report.json")["seed"], "5");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::{fs, os::unix::fs::symlink};

    #[test]
    fn a_report_spares_a_file_that_came_during_the_run() {
        let fixture = Fixture::meadow();
        let mut game = Running::start(fixture.root(), "executor --headless --report notes");
        game.line_with("PreloadStarted");
        fixture.write("notes", "precious");
        assert!(game.stop().ends_with(1).stderr.contains("notes"));
        assert_eq!(fixture.read("notes"), b"precious");
    }

    #[test]
    fn a_report_is_not_linked_to_the_save() {
        let fixture = Fixture::meadow();
        symlink("world", fixture.path("link")).unwrap();
        run(
            fixture.root(),
            &format!("{PLAY} --save world --report link"),
        )
        .ends_with(1);
        assert!(!fixture.path("world").exists());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_report_stays_out_of_the_default_save() {
        let fixture = Fixture::meadow();
        let mut game = command("executor", fixture.root());
        game.args(["--report", "driftlands/worlds/sample/world.save"])
            .env("XDG_DATA_HOME", fixture.root());
        let ran = Running::spawn(&mut game).wait().ends_with(1);
        assert!(ran.stderr.contains("keeps the saves"), "{ran:?}");
    }

    #[test]
    fn a_report_goes_down_a_pipe() {
        let fixture = Fixture::meadow();
        let ran = run(fixture.root(), &format!("{PLAY} --report /dev/stdout")).ends_with(0);
        assert!(ran.stdout.contains("\"ledgerPeak\""));
    }

    #[test]
    fn a_report_to_stdout_adds_to_its_log() {
        let fixture = Fixture::meadow();
        fixture.write("log", "yesterday\n");
        let log = fs::File::options().append(true).open(fixture.path("log"));
        let mut game = command("executor", fixture.root());
        game.args(PLAY.split(' ').skip(1))
            .args(["--report", "/dev/stdout"])
            .stdout(log.unwrap());
        assert!(game.status().unwrap().success());
        let log = String::from_utf8(fixture.read("log")).unwrap();
        assert!(log.starts_with("yesterday\n") && log.ends_with("}\n"));
    }

    #[test]
    fn a_page_is_written_through_a_link() {
        let fixture = Fixture::meadow();
        fixture.write("page.html", "");
        symlink("page.html", fixture.path("link")).unwrap();
        run(fixture.root(), "lands budget --html link").ends_with(0);
        assert!(fixture.path("link").is_symlink() && !fixture.read("page.html").is_empty());
    }
}
