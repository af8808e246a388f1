//! The save's bytes are pinned: no change to a type may move them without a new version.

use crate::{
    things_util::{self, LAIR_CELL, Scripted},
    util::{DOCK_MS, FIRST, HOST, HOST_PLAYER, template_of},
};
use driftlands_rules::{
    Host, ProjectStamp, Save, Sources,
    harness::{Harness, sample_definitions},
    prelude::*,
};

const VERSION_1: &[u8] = include_bytes!("../fixtures/v1.save");
const VERSION_2: &[u8] = include_bytes!("../fixtures/v2.save");
const VERSION_3: &[u8] = include_bytes!("../fixtures/v3.save");
const NOTE: Key<u32> = Key::new("note");
const MARK: Key<u32> = Key::new("mark");
const BELL: Timer = Timer::new("bell");

#[test]
fn an_old_save_is_whole_when_it_has_been_written_again() {
    for bytes in [VERSION_1, VERSION_2] {
        let save = Save::from_bytes(bytes).unwrap();
        assert_eq!(Save::from_bytes(&save.to_bytes()), Ok(save));
    }
}

#[test]
fn a_save_of_version_1_inside_a_games_own_file_opens() {
    let body = &VERSION_1[12..VERSION_1.len() - 32];
    let save: Save = postcard::from_bytes(body).unwrap();
    assert_eq!(save, Save::from_bytes(VERSION_1).unwrap());
}

#[test]
fn a_stamped_save_comes_back_whole_through_serde() {
    let mut options = HostOptions::new(1, None);
    options.project = Some(ProjectStamp::new("1", "reef"));
    let save = Host::new(sample_definitions(|_| {}), NoGame, &options)
        .try_save()
        .unwrap();
    let bytes = postcard::to_stdvec(&save).unwrap();
    assert_eq!(postcard::from_bytes::<Save>(&bytes).unwrap(), save);
    let json = serde_json::to_string(&save).unwrap();
    assert_eq!(serde_json::from_str::<Save>(&json).unwrap(), save);
}

#[test]
fn a_save_is_written_with_the_bytes_of_version_3() {
    assert_eq!(world_with_everything().to_bytes(), VERSION_3);
}

#[test]
fn a_save_of_version_2_opens_whole() {
    open_whole(VERSION_2, |_| {});
}

#[test]
fn a_save_of_version_3_opens_whole() {
    let play = open_whole(VERSION_3, since_version_2);
    let world = play.machine(HOST).world();
    let lasting = world.values(MARK).into_iter().map(|(_, mark)| mark);
    assert_eq!(Vec::from_iter(lasting), [1, 2]);
    assert_eq!(world.entities_of_kind("pet")[0].pose.on, Some(FIRST));
    assert_eq!(world.built_things().count(), 3);
    assert_eq!(world.time_left_ms(Owner::World, BELL), Some(4_960));
    assert!(world.schedule().plan().pacing.of("crag").unique);
}

/// Gives the project what no save of version 2 knew of.
fn since_version_2(sources: &mut Sources) {
    template_of(sources, "crag").former_ids = vec!["reef".into()];
    sources.config.as_mut().unwrap().pool[0].unique = true;
}

#[track_caller]
fn open_whole(bytes: &[u8], edit: fn(&mut Sources)) -> Harness<Scripted> {
    let save = Save::from_bytes(bytes).unwrap();
    let definitions = things_util::definitions(edit);
    let (host, warnings) =
        Host::resume(definitions, Scripted::default(), &stamped(), &save).unwrap();
    let mut play = Harness::around(host);
    play.step(0);

    assert_eq!(warnings, []);
    let world = play.machine(HOST).world();
    let owners: Vec<_> = world.values(NOTE).into_iter().map(|(_, n)| n).collect();
    assert_eq!(owners, [1, 2, 3, 4, 5, 6]);
    assert_eq!(world.private_value(HOST_PLAYER, NOTE, HOST_PLAYER), Some(7));
    assert_eq!(world.entities_of_kind("gull_king")[0].pose.look, 9);
    assert!(play.host().banned().eq([PlayerId(9)]));
    assert!(world.passable_objects().eq([ObjectId::new(None, "gate")]));
    play
}

fn stamped() -> HostOptions {
    let mut options = HostOptions::new(1, Some(HOST_PLAYER));
    options.project = Some(ProjectStamp::new("1", "reef"));
    options
}

/// A world in the middle of a docking, with one of each thing that a game can keep.
fn world_with_everything() -> Save {
    let definitions = things_util::definitions(since_version_2);
    let mut play = Harness::new(definitions, Scripted::default(), &stamped());
    play.run_until(DOCK_MS + 100);
    let lair = things_util::on_land(&play, LAIR_CELL);
    let plots = [1, 2, 3].map(|y| things_util::on_land(&play, Cell::new(3, y)));
    things_util::in_tick(&mut play, move |turn| {
        let enemy = turn.world().entities_of_kind("crab")[0].id;
        let spawn = Spawn::new("gull_king", Some(FIRST), lair);
        let boss = turn.spawn(spawn.flying().saved().look(9)).unwrap();
        let owners = [
            Owner::World,
            FIRST.into(),
            ObjectId::new(Some(FIRST), "hoard").into(),
            boss.into(),
            enemy.into(),
            HOST_PLAYER.into(),
        ];
        for (note, owner) in (1..).zip(owners) {
            turn.set(owner, NOTE, &note).unwrap();
        }
        turn.set_private(HOST_PLAYER, NOTE, HOST_PLAYER, &7)
            .unwrap();
        turn.set_solid(ObjectId::new(None, "gate"), false).unwrap();

        let hoard = ObjectId::new(Some(FIRST), "hoard");
        turn.set(turn.world().lasting(FIRST), MARK, &1).unwrap();
        turn.set(turn.world().lasting(hoard), MARK, &2).unwrap();
        let pet = Spawn::new("pet", Some(FIRST), lair).roaming().saved();
        turn.spawn(pet).unwrap();
        for (footing, at) in [Footing::Solid, Footing::Floor, Footing::Open]
            .into_iter()
            .zip(plots)
        {
            let spawn = Spawn::new("plot", Some(FIRST), at).fixed(footing);
            turn.spawn(spawn.size(1, 1).kept()).unwrap();
        }
        turn.start_timer(Owner::World, BELL, 5_000).unwrap();
        turn.roll(1..=6);
    });
    // The host's player is in the lair's area.
    play.engine_mut(HOST).body = lair;
    play.host_mut().ban(PlayerId(9));
    play.join(PlayerId(2));
    play.run_for(40);
    play.host().try_save().unwrap()
}
