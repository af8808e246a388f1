//! What `SaveFile` does to the files of a world.

use driftlands::{
    Project, SaveFile,
    rules::{Game, Host, HostOptions, NoGame, Order, Refusal, Save, Turn, limits},
};
use driftlands_tests::{Fixture, Rig};
use std::fs;

const SAVE: &str = "world.save";

fn new_world<G: Game>(fixture: &Fixture, game: G, seed: u64) -> Save {
    let definitions = Project::open(fixture.root()).unwrap().definitions().clone();
    let mut host = Host::new(definitions, game, &HostOptions::new(seed, None));
    host.tick(0);
    host.try_save().unwrap()
}

/// A project whose save has the seed 2, and whose backup has the seed 1.
fn saved_twice() -> Fixture {
    let fixture = Fixture::meadow();
    fixture.write("world.save.bak", new_world(&fixture, NoGame, 1).to_bytes());
    fixture.write(SAVE, new_world(&fixture, NoGame, 2).to_bytes());
    fixture
}

fn open(fixture: &Fixture) -> SaveFile {
    SaveFile::open(fixture.path(SAVE)).unwrap()
}

fn seed_in(fixture: &Fixture, file: &str) -> u64 {
    SaveFile::read(fixture.path(file)).unwrap().seed()
}

/// Hosts the world of `file` for a moment, or a new one of seed 9, and gives the notices.
fn play(fixture: &Fixture, file: SaveFile) -> String {
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    let options = HostOptions::new(9, None);
    rig.lands.host_saved(NoGame, &options, file).unwrap();
    rig.wait_for(|rig| rig.lands.machine().is_some());
    rig.leave_clean();
    std::iter::from_fn(|| rig.lands.poll_notice()).collect()
}

#[test]
fn a_deleted_save_gives_a_new_world() {
    let fixture = saved_twice();
    fixture.remove(SAVE);
    assert!(!SaveFile::exists(&fixture.path(SAVE)));
    let notices = play(&fixture, open(&fixture));
    assert_eq!(seed_in(&fixture, SAVE), 9);
    assert_eq!(seed_in(&fixture, "world.save.bak.old1"), 1);
    assert!(notices.contains("world.save.bak.old1"), "{notices}");
}

#[test]
fn a_kill_after_recovery_is_no_deletion() {
    let fixture = saved_twice();
    fixture.write(SAVE, "cut");
    drop(open(&fixture));
    assert_eq!(open(&fixture).save().unwrap().seed(), 1);
    assert_eq!(fixture.read("world.save.damaged1"), b"cut");
    assert!(!fixture.path("world.save.damaged2").exists());
}

#[test]
fn a_recovery_that_fails_is_no_deletion() {
    let fixture = saved_twice();
    fixture.write(SAVE, "cut");
    fs::create_dir(fixture.path("world.save.tmp")).unwrap();
    let refusal = SaveFile::open(fixture.path(SAVE)).unwrap_err();
    assert_eq!(refusal.rule, "save.write");
    fs::remove_dir(fixture.path("world.save.tmp")).unwrap();
    assert_eq!(open(&fixture).save().unwrap().seed(), 1);
}

struct Chronicle(String);

impl Game for Chronicle {
    type Command = ();
    type Replicated = ();
    type Saved = String;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) -> String {
        self.0.clone()
    }

    fn restore(&mut self, saved: String) {
        self.0 = saved;
    }
}

#[test]
fn a_save_of_over_64_mb_opens() {
    let fixture = saved_twice();
    let large = new_world(&fixture, Chronicle("x".repeat(65 << 20)), 3);
    open(&fixture).replace_with(&large).unwrap();
    assert!(fs::metadata(fixture.path(SAVE)).unwrap().len() > limits::FILE_BYTES);
    assert!(open(&fixture).save() == Some(&large));
}

#[test]
fn reading_needs_no_lock() {
    let fixture = saved_twice();
    let _host = open(&fixture);
    assert_eq!(seed_in(&fixture, SAVE), 2);
}

#[test]
fn reading_changes_no_file() {
    let fixture = saved_twice();
    fixture.write("world.save.bak", "cut");
    let before = fixture.files("");
    let rule = |file| SaveFile::read(fixture.path(file)).unwrap_err().rule;
    assert_eq!(seed_in(&fixture, SAVE), 2);
    assert_eq!(rule("world.save.bak"), "save.damaged");
    assert_eq!(rule("elsewhere/world.save"), "save.read");
    assert!(fixture.files("") == before && !fixture.path("elsewhere").exists());
}

#[test]
fn replacing_a_world_keeps_a_copy() {
    let fixture = saved_twice();
    let before = fixture.read(SAVE);
    let edited = new_world(&fixture, NoGame, 3);
    let copy = open(&fixture).replace_with(&edited).unwrap();
    assert_eq!(fs::read(copy).unwrap(), before);
    assert_eq!(seed_in(&fixture, SAVE), 3);
}

#[cfg(unix)]
mod modes {
    use super::*;
    use std::os::unix::fs::PermissionsExt;

    fn set_mode(fixture: &Fixture, mode: u32) {
        fs::set_permissions(fixture.path(SAVE), fs::Permissions::from_mode(mode)).unwrap();
    }

    #[track_caller]
    fn assert_modes(fixture: &Fixture, endings: &[&str], expected: u32) {
        for ending in endings {
            let file = fs::metadata(fixture.path(&format!("{SAVE}{ending}"))).unwrap();
            assert_eq!(file.permissions().mode() & 0o777, expected, "{ending}");
        }
    }

    #[test]
    fn a_save_keeps_its_mode() {
        for mode in [0o600, 0o660, 0o400] {
            let fixture = saved_twice();
            fixture.write("world.save.tmp", "left by a kill");
            set_mode(&fixture, mode);
            let edited = new_world(&fixture, NoGame, 3);
            open(&fixture).replace_with(&edited).unwrap();
            assert_modes(&fixture, &["", ".bak", ".old1"], mode);
        }
    }

    #[test]
    fn a_mode_that_is_set_while_hosting_lasts() {
        let fixture = saved_twice();
        let file = open(&fixture);
        set_mode(&fixture, 0o600);
        play(&fixture, file);
        assert_modes(&fixture, &["", ".bak"], 0o600);
    }

    #[test]
    fn a_recovered_save_stays_private() {
        let fixture = saved_twice();
        fixture.write(SAVE, "cut");
        set_mode(&fixture, 0o600);
        play(&fixture, open(&fixture));
        assert_modes(&fixture, &["", ".bak", ".damaged1"], 0o600);
    }

    #[test]
    fn a_link_beside_the_save_changes_no_other_file() {
        let fixture = saved_twice();
        set_mode(&fixture, 0o666);
        fixture.write("secret", "mine");
        fs::set_permissions(fixture.path("secret"), fs::Permissions::from_mode(0o600)).unwrap();
        for link in ["world.save.lock", "world.save.tmp"] {
            std::os::unix::fs::symlink("secret", fixture.path(link)).unwrap();
        }
        play(&fixture, open(&fixture));
        let secret = fs::metadata(fixture.path("secret")).unwrap();
        assert_eq!(secret.permissions().mode() & 0o777, 0o600);
        assert_eq!(fixture.read("secret"), b"mine");
    }

    #[test]
    fn a_new_world_stays_private() {
        let fixture = saved_twice();
        set_mode(&fixture, 0o600);
        play(&fixture, SaveFile::create(fixture.path(SAVE)).unwrap());
        assert_modes(&fixture, &["", ".old1", ".bak.old1"], 0o600);
    }
}

/// These watch the real game's system calls, and kill it at one.
#[cfg(target_os = "linux")]
mod traced {
    use super::*;
    use driftlands_tests::{Ran, Running, command};
    use std::process::Command;

    const RENAMES: &str = "rename,renameat,renameat2";

    fn trace(fixture: &Fixture, options: &str, flags: &str) -> Ran {
        let mut strace = Command::new("strace");
        strace
            .args(format!("-f -y -o calls {options}").split(' '))
            .arg(command("executor", fixture.root()).get_program())
            .args(format!("--headless --speed 100 --cycles 1 {flags}").split(' '))
            .current_dir(fixture.root());
        Running::spawn(&mut strace).wait()
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_kill_within_recovery_is_no_deletion() {
        for step in 1..=2 {
            let fixture = saved_twice();
            fixture.write(SAVE, "cut");
            let kill = format!("-e trace={RENAMES} -e inject={RENAMES}:signal=KILL:when={step}");
            assert_ne!(trace(&fixture, &kill, "--save world.save").code, Some(0));
            assert_eq!(fixture.read(SAVE), b"cut");
            assert_eq!(open(&fixture).save().unwrap().seed(), 1);
        }
    }

    #[test]
    #[ignore = "needs strace"]
    fn each_rename_syncs_its_folder() {
        let fixture = Fixture::meadow();
        let flags = "--host 127.0.0.1:0 --save a/world.save --identity b/me --code-file c/code";
        trace(&fixture, &format!("-e trace=fsync,{RENAMES}"), flags).ends_with(0);
        let calls = String::from_utf8(fixture.read("calls")).unwrap();
        let mut calls = calls.lines().filter(|line| line.contains('('));
        let mut folders = Vec::new();
        while let Some(rename) = calls.find(|call| call.contains(" rename")) {
            let target = rename.split('"').nth(3).unwrap();
            let folder = target.rsplit('/').nth(1).unwrap();
            let next = calls.next().unwrap();
            assert!(next.contains(&format!("/{folder}>")), "{rename}\n{next}");
            folders.push(folder);
        }
        folders.dedup();
        assert_eq!(folders, ["b", "c", "a"]);
    }
}
