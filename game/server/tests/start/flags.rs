use crate::{RELEASED, User, parse, released_project};
use driftlands_server::{Mode, WorldName};

const INVITATION: &str = "reef:5 7KQ2M-X0D4R-9TBNH-3WZ5E";

#[test]
fn flags_choose_a_mode() {
    let farm = WorldName::new("Farm").unwrap();
    let guest = format!("--join {INVITATION} --land crag --throwaway --lag 150 --loss 10");
    for (line, mode) in [
        ("", None),
        ("--headless", Some(Mode::Solo(WorldName::default()))),
        ("--world Farm", Some(Mode::Solo(farm.clone()))),
        ("--host --world Farm", Some(Mode::Host(farm))),
        ("--host --land crag", Some(Mode::Play)),
        ("--host --throwaway", Some(Mode::Play)),
        ("-o data/home/home.rgs", Some(Mode::Play)),
        (&guest, Some(Mode::Join(INVITATION.into()))),
    ] {
        assert_eq!(parse(line).unwrap().mode(), mode, "{line}");
    }
    assert_eq!(parse("--host").unwrap().host.unwrap(), "0.0.0.0");
}

#[test]
fn wrong_usage_is_refused() {
    for line in [
        "--host --foo",
        "--join reef:5",
        "--throwaway",
        "--world a --save b",
        "--loss 101",
    ] {
        assert_eq!(parse(line).unwrap_err().exit_code(), 2, "{line}");
    }
}

#[test]
fn trying_a_land_opens_no_save() {
    let (user, project) = (User::new(), released_project());
    let save = user.path("real.save");
    for flag in ["--land any", "--override-scene data/home/home.rgs"] {
        let line = format!(
            "--host 127.0.0.1:0 --relay none --save {} {flag}",
            save.display()
        );
        assert!(user.start(&project, &line).invitation().is_some());
    }
    assert!(!save.with_added_extension("lock").exists());
    assert_eq!(user.worlds(&project).list(), []);
}

#[test]
fn a_land_that_is_not_there_is_named() {
    let flags = parse(&format!("--project {RELEASED} --land ../home")).unwrap();
    assert_eq!(flags.open_project().unwrap_err()[0].rule, "flags.land");
}
