use crate::{User, released_project, seed};
use driftlands_server::{Mode, Session, WorldName, Worlds, rules::NoGame};
use std::{collections::BTreeSet, fs};

fn names(worlds: &Worlds) -> BTreeSet<String> {
    worlds
        .list()
        .iter()
        .map(|world| world.name.to_string())
        .collect()
}

#[test]
fn projects_in_folders_of_one_name_share_nothing() {
    let user = User::new();
    let first = user.start(&user.project("farm", 1), "");
    let second = user.start(&user.project("farm", 2), "");
    assert_ne!(first.save_path(), second.save_path());
    assert_ne!(first.local_player(), second.local_player());
}

#[test]
fn any_name_has_a_plain_file_of_its_own() {
    let (user, project) = (User::new(), released_project());
    let worlds = user.worlds(&project);
    let longest = "島".repeat(WorldName::MAX_CHARS);
    let typed = [
        "Остров",
        "Ферма",
        "../../up",
        "CON",
        "a/b",
        "a\\b",
        "a:b.",
        &longest,
    ];
    for text in typed {
        let path = worlds.save_path(&worlds.create(text).unwrap()).unwrap();
        assert_eq!(path.parent(), worlds.folder());
        let file = path.file_name().unwrap().to_str().unwrap();
        let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c);
        assert!(file.chars().all(is_plain), "{file}");
    }
    assert_eq!(names(&worlds), typed.map(String::from).into());
    for text in [" ОСТРОВ ", " ", "a\u{1b}b", &format!("{longest}x")] {
        assert_eq!(worlds.create(text).unwrap_err().rule, "world.name");
    }
}

#[test]
fn a_name_keeps_its_file_between_releases() {
    let worlds = User::new().worlds(&released_project());
    let path = worlds.save_path(&WorldName::new("Red Farm").unwrap());
    assert_eq!(
        path.unwrap().file_name().unwrap(),
        "world-redfarm-1aef36cf55a9.save"
    );
}

#[test]
fn a_deleted_world_comes_back_with_its_code() {
    let (user, project) = (User::new(), released_project());
    let worlds = user.worlds(&project);
    let line = "--host 127.0.0.1:0 --relay none --world Ферма";
    let code = |session: &Session<NoGame>| {
        session
            .invitation()
            .unwrap()
            .split(' ')
            .nth(1)
            .unwrap()
            .to_owned()
    };
    let before = user.start(&project, line);
    let (old_seed, old_code) = (seed(&before), code(&before));
    drop(before);

    let deleted = worlds.delete(&WorldName::new("Ферма").unwrap()).unwrap();
    assert_eq!(worlds.list(), []);
    assert_eq!(worlds.deleted(), std::slice::from_ref(&deleted));
    worlds.restore(&deleted).unwrap();
    assert_eq!(worlds.deleted(), []);
    assert!(worlds.restore(&deleted).is_err());
    let after = user.start(&project, line);
    assert_eq!((seed(&after), code(&after)), (old_seed, old_code));
}

#[test]
fn restoring_spares_the_world_that_took_its_name() {
    let (user, project) = (User::new(), released_project());
    let worlds = user.worlds(&project);
    user.start(&project, "--seed 1");
    let deleted = worlds.delete(&WorldName::default()).unwrap();
    user.start(&project, "--seed 2");

    let name = worlds.restore(&deleted).unwrap();
    assert_eq!(name.as_str(), "My world 2");
    let restored = Session::start(&project, NoGame, &Mode::Solo(name), &user.flags(""));
    assert_eq!(seed(&restored.unwrap()), 1);
    assert_eq!(seed(&user.start(&project, "")), 2);
}

#[test]
fn restoring_spares_a_stray_backup() {
    let (user, project) = (User::new(), released_project());
    let worlds = user.worlds(&project);
    user.start(&project, "");
    let deleted = worlds.delete(&WorldName::default()).unwrap();
    let save = worlds.save_path(&WorldName::default()).unwrap();
    fs::write(save.with_added_extension("bak"), "stray").unwrap();
    worlds.restore(&deleted).unwrap();
    let kept = fs::read(save.with_added_extension("bak.old1"));
    assert_eq!(kept.unwrap(), b"stray");
}

#[test]
fn a_world_in_play_is_left_alone() {
    let (user, project) = (User::new(), released_project());
    let mut playing = user.start(&project, "");
    playing.save_now();
    let second = user.try_start(&project, "").err().unwrap();
    assert!(second.rule == "save.locked" && second.message.contains("join it"));
    let deleted = user.worlds(&project).delete(&WorldName::default());
    assert_eq!(deleted.unwrap_err().rule, "save.locked");
}

#[test]
fn a_damaged_save_of_the_flags_can_be_deleted() {
    let (user, project) = (User::new(), released_project());
    let save = user.path("own.save");
    fs::write(&save, "torn").unwrap();
    let worlds = Worlds::new(&project, &user.flags(&format!("--save {}", save.display())));
    worlds.delete(&WorldName::default()).unwrap();
    assert!(!save.exists());
    worlds.restore(&worlds.deleted()[0]).unwrap();
    assert_eq!(fs::read(save).unwrap(), b"torn");
}

const SERVER: &str = "--headless --host 127.0.0.1:0 --relay none";

#[test]
fn a_server_hosts_the_menus_first_world_by_its_name() {
    let (user, project) = (User::new(), released_project());
    let played = seed(&user.start(&project, ""));
    let mut flags = user.flags(SERVER);
    flags.world = Some(WorldName::default());
    let server = Session::start(&project, NoGame, &flags.mode().unwrap(), &flags).unwrap();
    assert_eq!(seed(&server), played);
}

#[test]
fn a_servers_secret_goes_with_its_deleted_world() {
    let (user, project) = (User::new(), released_project());
    let worlds = user.worlds(&project);
    let secret_of = |name| {
        let save = worlds.save_path(name).unwrap();
        fs::read(save.with_added_extension("identity.json")).unwrap()
    };
    let (name, line) = (
        WorldName::new("Isle").unwrap(),
        format!("{SERVER} --world Isle"),
    );
    user.start(&project, &line);
    let secret = secret_of(&name);
    let deleted = worlds.delete(&name).unwrap();
    user.start(&project, &line);
    assert!(secret_of(&name) != secret);
    let restored = worlds.restore(&deleted).unwrap();
    assert!(secret_of(&restored) == secret);
}
