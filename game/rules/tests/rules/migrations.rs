//! Keys that a game renames, converts and retires in `Game::migrate`.

use crate::{
    things_util::{self, Scripted, definitions, in_tick},
    util::{DOCK_MS, FIRST, HOST, HOST_PLAYER},
};
use driftlands_rules::{Cause, Finding, Host, Save, harness::Harness, prelude::*};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION_2: &[u8] = include_bytes!("../fixtures/v2.save");
const ABSENT: PlayerId = PlayerId(77);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Stack {
    count: u32,
}

const LOGS: Key<u32> = Key::new("logs");
const WOOD: Key<Stack> = Key::new("wood");
const NOTE: Key<u32> = Key::new("note");

/// One version of a game, whose one command gives five wood.
struct Version<const NUMBER: u8>;

const FIRST_RELEASE: u8 = 1;
const STACKS: u8 = 2;
const DOUBLED_STACKS: u8 = 3;
const NO_WOOD: u8 = 4;
const MISTAKEN_STACKS: u8 = 5;
const LISTS_NOTE: u8 = 6;
const SIGNED_NOTE: u8 = 7;
const STACKED_NOTE: u8 = 8;
const LISTS_PLOTS: u8 = 9;

impl<const NUMBER: u8> Game for Version<NUMBER> {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn migrate(keys: &mut Migrations<Self>) {
        let stack = |count: u32| Stack { count };
        match NUMBER {
            STACKS => _ = keys.key(WOOD).renamed_from("logs").converted(stack),
            DOUBLED_STACKS => {
                let wood = keys.key(WOOD).renamed_from("logs").converted(stack);
                wood.converted(move |old: Stack| stack(old.count * 2));
            }
            NO_WOOD => keys.retire("wood"),
            MISTAKEN_STACKS => {
                let wood = keys.key(WOOD).renamed_from("logs");
                wood.converted(move |count: u8| stack(count.into()));
            }
            LISTS_NOTE => _ = keys.key(NOTE),
            SIGNED_NOTE => _ = keys.key(Key::<i32>::new("note")).unnamed_as::<u32>(),
            STACKED_NOTE => _ = keys.key(Key::<Stack>::new("note")).converted(stack),
            LISTS_PLOTS => _ = keys.key(Key::<BTreeMap<(u8, u8), Stack>>::new("plots")),
            _ => {}
        }
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, (): ()) -> Result<(), Refusal> {
        turn.set(by.player, WOOD, &Stack { count: 5 })
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn resume<G: Game>(game: G, bytes: &[u8]) -> Result<(Harness<G>, Vec<Finding>), Box<Finding>> {
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let save = Save::from_bytes(bytes).unwrap();
    let (host, warnings) = Host::resume(definitions(|_| {}), game, &options, &save)?;
    let mut play = Harness::around(host);
    play.step(0);
    Ok((play, warnings))
}

/// The bytes that version `NUMBER` saves, after opening `bytes` with no warning.
#[track_caller]
fn played_by<const NUMBER: u8>(bytes: &[u8]) -> Vec<u8> {
    let (play, warnings) = resume(Version::<NUMBER>, bytes).unwrap();
    assert_eq!(warnings, []);
    bytes_of(&play)
}

fn bytes_of<G: Game>(play: &Harness<G>) -> Vec<u8> {
    play.host().try_save().unwrap().to_bytes()
}

/// The public counts of `wood`, then the private one.
fn wood<G: Game>(game: G, bytes: &[u8]) -> Vec<u32> {
    let (play, _) = resume(game, bytes).unwrap();
    let world = play.machine(HOST).world();
    let public = world.values(WOOD).into_iter().map(|(_, stack)| stack);
    let stacks = public.chain(world.private_value(ABSENT, WOOD, ABSENT));
    stacks.map(|stack| stack.count).collect()
}

/// The middle of a docking, with `logs` on every kind of owner.
fn first_release() -> Vec<u8> {
    let mut play = things_util::start(Scripted::default());
    play.run_until(DOCK_MS + 100);
    in_tick(&mut play, |turn| {
        let enemy = turn.world().entities_of_kind("crab")[0].id;
        let fire = Spawn::new("fire", None, Point::new(1.5, 1.5)).saved();
        let owners = [
            Owner::World,
            FIRST.into(),
            ObjectId::new(Some(FIRST), "hoard").into(),
            turn.spawn(fire).unwrap().into(),
            enemy.into(),
            ABSENT.into(),
        ];
        for (count, owner) in (1..).zip(owners) {
            turn.set(owner, LOGS, &count).unwrap();
        }
        turn.set_private(ABSENT, LOGS, ABSENT, &300).unwrap();
    });
    bytes_of(&play)
}

#[test]
fn a_migration_reaches_every_owner() {
    let counts = wood(Version::<STACKS>, &first_release());
    assert_eq!(counts, [1, 2, 3, 4, 5, 6, 300]);
}

#[test]
fn each_conversion_runs_once_whichever_versions_were_played() {
    let first = first_release();
    let second = played_by::<STACKS>(&first);
    let third = played_by::<DOUBLED_STACKS>(&second);
    for bytes in [first, second, third] {
        let counts = wood(Version::<DOUBLED_STACKS>, &bytes);
        assert_eq!(counts, [2, 4, 6, 8, 10, 12, 600]);
    }
}

#[test]
fn a_new_world_is_not_converted() {
    let mut play = things_util::start(Version::<DOUBLED_STACKS>);
    play.command(HOST, None, &());
    play.run_for(100);
    assert_eq!(wood(Version::<DOUBLED_STACKS>, &bytes_of(&play)), [5]);
}

#[test]
fn an_older_version_refuses_a_migrated_save() {
    let second = played_by::<STACKS>(&first_release());
    let third = played_by::<DOUBLED_STACKS>(&second);
    let findings = [
        resume(Version::<FIRST_RELEASE>, &second).err().unwrap(),
        resume(Version::<STACKS>, &third).err().unwrap(),
    ];
    for finding in findings {
        assert_eq!(finding.rule, "save.version");
        assert!(finding.message.contains("`wood`"), "{finding}");
    }
}

#[test]
fn a_value_whose_conversion_failed_waits_for_a_mended_one() {
    let (play, warnings) = resume(Version::<MISTAKEN_STACKS>, &first_release()).unwrap();
    let message = &warnings[0].message;
    assert!(message.starts_with("Values of `wood` cannot be read"));
    assert!(
        message.contains(
            "1 in all, the first of player:000000000000004d: invalid value: integer `300`"
        )
    );
    let counts = wood(Version::<STACKS>, &bytes_of(&play));
    assert_eq!(counts, [1, 2, 3, 4, 5, 6, 300]);
}

#[test]
fn a_value_that_has_the_new_type_already_is_left_and_named() {
    let mut play = things_util::start(Scripted::default());
    in_tick(&mut play, |turn| {
        turn.set(ABSENT, WOOD, &Stack { count: 4 })
    })
    .unwrap();
    let (play, warnings) = resume(Version::<STACKS>, &bytes_of(&play)).unwrap();
    assert!(warnings[0].message.contains("fit only the new type"));
    assert_eq!(wood(Version::<STACKS>, &bytes_of(&play)), [4]);
}

#[test]
fn retiring_a_key_calls_for_a_copy() {
    let second = played_by::<STACKS>(&first_release());
    let (play, warnings) = resume(Version::<NO_WOOD>, &second).unwrap();
    assert_eq!(warnings[0].cause, Some(Cause::DropsState));
    assert_eq!(play.machine(HOST).world().values(WOOD), []);
}

#[test]
fn a_retired_name_can_be_used_again() {
    let (mut play, _) = resume(Version::<NO_WOOD>, &first_release()).unwrap();
    play.command(HOST, None, &());
    play.run_for(100);
    assert_eq!(wood(Version::<NO_WOOD>, &bytes_of(&play)), [5]);
}

#[test]
fn a_field_that_is_gone_from_a_map_by_cell_is_named() {
    let mut play = things_util::start(Scripted::default());
    let plots = BTreeMap::from([((1, 2), serde_json::json!({ "count": 1, "water": 2 }))]);
    in_tick(&mut play, move |turn| {
        turn.set(ABSENT, Key::new("plots"), &plots)
    })
    .unwrap();
    let (_, warnings) = resume(Version::<LISTS_PLOTS>, &bytes_of(&play)).unwrap();
    assert!(warnings[0].message.ends_with("`water`."), "{warnings:?}");
}

/// The public numbers under `note`, read as signed. Without names, that would halve them.
fn signed_notes(bytes: &[u8]) -> Vec<i32> {
    let (play, _) = resume(Version::<FIRST_RELEASE>, bytes).unwrap();
    let notes = play.machine(HOST).world().values(Key::<i32>::new("note"));
    notes.into_iter().map(|(_, note)| note).collect()
}

#[test]
fn listing_a_key_gives_names_to_the_values_of_version_2() {
    let listed = played_by::<LISTS_NOTE>(VERSION_2);
    assert_eq!(signed_notes(&listed), [1, 2, 3, 4, 5, 6]);
}

#[test]
fn unnamed_values_are_read_as_the_type_that_wrote_them() {
    let signed = played_by::<SIGNED_NOTE>(VERSION_2);
    assert_eq!(signed_notes(&signed), [1, 2, 3, 4, 5, 6]);

    let (play, _) = resume(Version::<STACKED_NOTE>, VERSION_2).unwrap();
    let stack = play.machine(HOST).world().value(FIRST, Key::new("note"));
    assert_eq!(stack, Some(Stack { count: 2 }));
}

#[test]
fn setting_a_key_gives_names_to_absent_players_values() {
    let options = HostOptions::new(1, None);
    let save = Save::from_bytes(VERSION_2).unwrap();
    let resumed = Host::resume(definitions(|_| {}), Scripted::default(), &options, &save);
    let mut play = Harness::around(resumed.unwrap().0);
    in_tick(&mut play, |turn| turn.set(ABSENT, NOTE, &9)).unwrap();
    assert_eq!(signed_notes(&bytes_of(&play))[5..], [6, 9]);
}

#[test]
fn an_unnamed_value_is_read_to_its_last_byte() {
    let (play, _) = resume(Version::<FIRST_RELEASE>, VERSION_2).unwrap();
    let world = play.machine(HOST).world();
    let unreadable = world.try_value(FIRST, Key::<()>::new("note")).unwrap_err();
    assert!(unreadable.cause.contains("left over"), "{unreadable}");
    assert!(
        world
            .try_value(FIRST, Key::<(u8, u8)>::new("note"))
            .is_err()
    );
}
