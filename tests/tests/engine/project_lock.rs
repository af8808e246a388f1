//! Two commands on one project at once.

use driftlands_pipeline::{EditLock, Error, LandArt, LandStatus, Pipeline, Progress, Settings};
use driftlands_tests::{Fixture, Running, command, run};
use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    ops::ControlFlow,
    process::Stdio,
};

fn cancel_if_waiting(progress: &Progress) -> ControlFlow<()> {
    if progress.waiting {
        return ControlFlow::Break(());
    }
    ControlFlow::Continue(())
}

/// Runs `command`, and `meanwhile` the first time that it reports progress.
fn during<T>(
    fixture: &Fixture,
    command: impl FnOnce(&mut Pipeline) -> Result<T, Error>,
    meanwhile: impl FnOnce(),
) {
    let mut meanwhile = Some(meanwhile);
    let mut pipeline = fixture.pipeline().on_progress(|_| {
        if let Some(meanwhile) = meanwhile.take() {
            meanwhile();
        }
        ControlFlow::Continue(())
    });
    command(&mut pipeline).unwrap();
    drop(pipeline);
    assert!(meanwhile.is_none());
}

#[test]
fn lands_made_at_once_all_join_the_pool() {
    let fixture = Fixture::sample();
    let ids = ["one", "two", "three", "four"];
    let commands = ids.map(|id| Running::start(fixture.root(), &format!("lands new {id}")));
    for mut command in commands {
        command.wait().ends_with(0);
    }
    for id in ids {
        assert_eq!(Settings::read(fixture.root(), id).unwrap().weight, 1);
    }
}

#[test]
fn every_writer_waits_for_a_land_that_is_being_made() {
    let fixture = Fixture::meadow();
    during(
        &fixture,
        |pipeline| pipeline.new_land("reef", &LandArt::Starter, LandStatus::Published),
        || {
            let mut other = fixture.pipeline().on_progress(cancel_if_waiting);
            let map = fixture.path("map.tmx");
            for error in [
                other
                    .new_land("x", &LandArt::Starter, LandStatus::Published)
                    .err(),
                other.duplicate("meadow", "x", LandStatus::Published).err(),
                other
                    .import(&map, "x", &Default::default(), LandStatus::Published)
                    .err(),
                other.export(&[], true).err(),
                other.check().err(),
                other.pack(&fixture.path("out")).err(),
                other.ship(&fixture.path("out"), &Default::default()).err(),
            ] {
                assert!(matches!(error, Some(Error::Cancelled)), "{error:?}");
            }
            let edited = EditLock::try_take(fixture.root());
            assert!(matches!(edited, Err(Error::Busy)));
            other.export(&[], false).unwrap();
        },
    );
}

#[test]
fn a_build_holds_up_other_builds_and_no_edit() {
    let fixture = Fixture::meadow();
    during(
        &fixture,
        |pipeline| pipeline.check(),
        || {
            let second = fixture.pipeline().on_progress(cancel_if_waiting).check();
            assert!(matches!(second, Err(Error::Cancelled)));
            let lock = EditLock::try_take(fixture.root()).unwrap();
            let (_, edit) =
                Settings::prepare(fixture.root(), "meadow", |land| land.weight = 7).unwrap();
            lock.apply(edit).unwrap();
        },
    );
}

#[test]
fn a_waiter_says_so_and_its_lock_dies_with_it() {
    let fixture = Fixture::meadow();
    fs::create_dir_all(fixture.path("target/lands")).unwrap();
    let edit_lock = File::create(fixture.path("target/lands/.edit.lock")).unwrap();
    edit_lock.lock().unwrap();
    let mut waiter = command("lands", fixture.root())
        .args(["new", "reef"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(waiter.stderr.take().unwrap()).lines();
    let said = lines.next().unwrap().unwrap();

    // It has the build lock by now.
    let check = fixture.pipeline().on_progress(cancel_if_waiting).check();
    waiter.kill().unwrap();
    waiter.wait().unwrap();
    assert!(said.starts_with("Waiting"), "{said}");
    assert!(matches!(check, Err(Error::Cancelled)));
    edit_lock.unlock().unwrap();
    run(fixture.root(), "lands new reef").ends_with(0);
}

#[test]
fn a_folder_that_is_no_project_gets_no_lock() {
    let fixture = Fixture::empty();
    run(fixture.root(), "lands check").ends_with(1);
    run(fixture.root(), "lands new reef").ends_with(1);
    assert!(!fixture.path("target").exists());
}
