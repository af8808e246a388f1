//! A world belongs to one project, and no other opens it.

use driftlands::{
    Mode, Project, SaveFile, WorldName,
    rules::{Finding, Host, HostOptions, NoGame, Save, defs::Seconds},
};
use driftlands_project as project;
use driftlands_sample::{Args, rules::Beachcombing};
use driftlands_tests::{Fixture, Rig, run};
use std::fs;

/// A project that has only the land `id`, docked from the start.
fn project_with(id: &str) -> Fixture {
    let fixture = Fixture::new(|config| {
        config.sockets.truncate(1);
        config.sockets[0].offset_seconds = Seconds(0.0);
        config.pool.truncate(1);
        config.pool[0].template = id.into();
        config.starting_templates.clear();
    });
    for land in project::land_ids(fixture.root()) {
        if land != id {
            fs::remove_dir_all(fixture.path(&format!("data/lands/{land}"))).unwrap();
        }
    }
    fixture
}

fn open(fixture: &Fixture) -> Project {
    Project::open(fixture.root()).unwrap()
}

/// A world of `fixture` as version 1 saved it, with no stamp.
fn unstamped_save(fixture: &Fixture) -> Save {
    let definitions = open(fixture).definitions().clone();
    let mut host = Host::new(definitions, NoGame, &HostOptions::new(77, None));
    host.tick(0);
    host.try_save().unwrap()
}

/// Plays for a moment in the save that `folder` has.
fn play(fixture: &Fixture, folder: &Fixture) -> Result<(), Box<Finding>> {
    let mut rig = Rig::new(open(fixture));
    let file = SaveFile::open(folder.path("world.save"))?;
    rig.lands
        .host_saved(NoGame, &HostOptions::new(1, None), file)?;
    rig.wait_for(|rig| rig.lands.machine().is_some());
    rig.leave_clean();
    Ok(())
}

#[test]
fn a_save_opens_in_a_copy_of_its_project_and_in_no_other() {
    let saves = Fixture::empty();
    let original = project_with("meadow");
    play(&original, &saves).unwrap();
    let copy = project_with("meadow");
    play(&copy, &saves).unwrap();

    let other = project_with("meadow");
    let meta = "(resource_id: \"11111111-2222-4333-8444-555555555555\")";
    other.write("data/home/home.rgs.meta", meta);
    let before = saves.read("world.save");
    let refusal = play(&other, &saves).unwrap_err();
    assert_eq!(refusal.rule, "save.project");
    assert!(refusal.message.contains(&open(&copy).stamp().name));
    assert!(refusal.file.unwrap().ends_with("world.save"));
    assert!(saves.read("world.save") == before);
    assert!(!open(&other).owns(&Save::from_bytes(&before).unwrap()));
}

#[test]
fn a_save_with_no_stamp_is_told_by_its_lands() {
    let owner = project_with("meadow");
    let other = project_with("crag");
    let save = unstamped_save(&owner);
    assert!(open(&owner).owns(&save) && !open(&other).owns(&save));

    owner.write("world.save", save.to_bytes());
    assert_eq!(play(&other, &owner).unwrap_err().rule, "save.project");
    assert!(owner.read("world.save") == save.to_bytes());

    play(&owner, &owner).unwrap();
    let stamped = Save::from_bytes(&owner.read("world.save")).unwrap();
    assert_eq!(stamped.project(), Some(open(&owner).stamp()));
    assert_eq!(stamped.seed(), 77);
}

#[test]
fn a_save_with_no_stamp_is_kept_before_it_loses_a_land() {
    let owner = Fixture::new(|config| config.starting_templates = vec!["meadow".into()]);
    let bytes = unstamped_save(&owner).to_bytes();
    owner.write("world.save", &bytes);
    play(&project_with("meadow"), &owner).unwrap();
    assert!(owner.read("world.save.old1") == bytes);
}

#[test]
fn each_project_has_its_own_default_save_and_the_shared_one_is_only_read() {
    let user = Fixture::empty();
    let mut flags = Args::default().flags;
    flags.user_folder = Some(user.path("driftlands"));
    let mode = Mode::Solo(WorldName::default());
    let seed_played_in = |project: &Fixture| {
        let mut rig = Rig::new(open(project));
        rig.lands
            .start(Beachcombing::default(), &mode, &flags)
            .unwrap();
        rig.wait_for(|rig| rig.lands.machine().is_some());
        let seed = rig.machine().world().schedule().seed();
        rig.leave_clean();
        seed
    };
    let owner = project_with("meadow");
    let other = project_with("crag");
    let meta = "(resource_id: \"11111111-2222-4333-8444-555555555555\")";
    other.write("data/home/home.rgs.meta", meta);
    let shared = fs::read("fixtures/v1/world.save").unwrap();
    let seed = Save::from_bytes(&shared).unwrap().seed();
    user.write("driftlands/world.save", &shared);

    let others_seed = seed_played_in(&other);
    assert_ne!(others_seed, seed);
    assert_eq!(seed_played_in(&owner), seed);
    assert_eq!(seed_played_in(&other), others_seed);
    user.remove(&format!(
        "driftlands/worlds/{}/world.save",
        open(&owner).stamp().id
    ));
    assert_ne!(seed_played_in(&owner), seed, "a deleted world stays gone");
    assert!(user.read("driftlands/world.save") == shared);
}

#[test]
fn a_copy_of_the_project_that_lacks_a_land_keeps_the_save_once() {
    let fixture = Fixture::new(|config| config.sockets.truncate(1));
    let play = |fixture: &Fixture, cycles: u32| {
        let line = format!("executor --headless --speed 40 --save world.save --cycles {cycles}");
        run(fixture.root(), &line).ends_with(0);
    };
    play(&fixture, 1);
    let before = fixture.read("world.save");
    fixture.edit_config(|config| config.pool.truncate(1));
    let fixture = fixture.without_spare_lands();
    play(&fixture, 2);
    play(&fixture, 3);
    assert_eq!(fixture.read("world.save.old1"), before);
    assert!(!fixture.path("world.save.old2").exists());
}
