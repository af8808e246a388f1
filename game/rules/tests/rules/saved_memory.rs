//! What a land remembers, in a save: across restarts, changed content and an admin's edits.

use crate::{
    memory::{
        BEATEN, PLOT_CELL, assert_remembers, docked, keep, notices, remembering, skip_to, solid,
        world,
    },
    things_util::{self, Scripted, crag, on_land, restart},
    util::{DOCK_MS, EVICT_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, PERIOD_MS, SECOND, only},
};
use driftlands_rules::{
    Cause, Host, Mask, NewNames, SaveContents, SaveEdit, Sources, ValueName, harness::Harness,
    prelude::*,
};

fn rename(sources: &mut Sources, old: &str, new: &str) {
    let former_id = sources.next_former_id(old);
    let mut land = sources.lands.remove(old).unwrap();
    let template = land.template.as_mut().unwrap();
    template.key = format!("land/{new}");
    template.former_ids.push(former_id);
    sources.lands.insert(new.into(), land);
    let entry = &mut sources.config.as_mut().unwrap().pool[0];
    if *entry.template == *old {
        entry.template = new.into();
    }
}

fn remove_crag(sources: &mut Sources) {
    sources.lands.remove("crag");
    only("meadow", 1)(sources.config.as_mut().unwrap());
}

fn wash_away(sources: &mut Sources, cell: Cell) {
    let square = (-5..=5).flat_map(|y| (-5..=5).map(move |x| Cell::new(x, y)));
    crag(sources).walkable = Mask::from_cells(square.filter(move |it| *it != cell)).unwrap();
}

#[test]
fn what_is_at_rest_outlasts_a_restart() {
    let (play, id) = remembering();
    let (mut play, warnings) = restart(&play, Scripted::default(), |_| {});
    assert_eq!(warnings, []);
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    assert_remembers(world(&play), id);
}

#[test]
fn a_save_follows_a_land_whose_old_id_another_has_taken() {
    let renames = |sources: &mut Sources| {
        rename(sources, "crag", "cliff");
        rename(sources, "dunes", "crag");
    };
    let (mut play, id) = remembering();
    for _ in 0..2 {
        let (restarted, warnings) = restart(&play, Scripted::default(), renames);
        assert_eq!(warnings, []);
        play = restarted;
    }
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    assert_remembers(world(&play), id);
    assert_eq!(world(&play).values(BEATEN).len(), 1);
    assert_eq!(&*world(&play).known_templates()[1], "cliff");
}

#[test]
fn a_land_does_not_inherit_from_the_removed_one_whose_id_it_takes() {
    let (play, _) = remembering();
    let (play, warnings) = restart(&play, Scripted::default(), |sources| {
        remove_crag(sources);
        rename(sources, "meadow", "crag");
        sources.config.as_mut().unwrap().starting_templates.clear();
    });
    assert_eq!(world(&play).values(BEATEN), []);
    assert!(format!("{warnings:?}").contains("--forget-land crag.removed"));
}

#[test]
fn two_lands_cannot_have_one_past() {
    let mut sources = things_util::sources();
    for land in sources.lands.values_mut() {
        land.template.as_mut().unwrap().former_ids = vec!["reef".into()];
    }
    assert_eq!(sources.validate().unwrap_err()[0].rule, "template.former");
}

#[test]
fn a_land_that_is_removed_while_docked_has_its_memory_when_it_is_recovered() {
    let (mut play, id) = remembering();
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    let (play, warnings) = restart(&play, Scripted::default(), remove_crag);
    assert!(format!("{warnings:?}").contains("stay in the save"));
    let (play, warnings) = restart(&play, Scripted::default(), remove_crag);
    assert_eq!(warnings, []);

    let (mut play, _) = restart(&play, Scripted::default(), |_| {});
    skip_to(&mut play, DOCK_MS + 2 * PERIOD_MS);
    assert_remembers(world(&play), id);
}

#[test]
fn the_lasting_state_of_a_removed_object_is_dropped_with_a_warning() {
    let (play, _) = remembering();
    let (_, warnings) = restart(&play, Scripted::default(), |it| {
        _ = crag(it).objects.remove(0);
    });
    assert!(warnings[0].message.contains("`hoard` of `crag`"));
    assert_eq!(warnings[0].cause, Some(Cause::DropsState));
}

#[test]
fn a_kept_thing_whose_ground_is_gone_is_set_down_beside_it() {
    for restart_ms in [EVICT_MS, DOCK_MS + PERIOD_MS] {
        let (mut play, id) = remembering();
        skip_to(&mut play, restart_ms);
        let (mut play, _) = restart(&play, Scripted::default(), |it| wash_away(it, PLOT_CELL));
        skip_to(&mut play, DOCK_MS + PERIOD_MS);
        let at = world(&play).entity(id).unwrap().pose.at;
        assert_eq!(at.distance(on_land(&play, PLOT_CELL)), 1.0);
    }
}

#[test]
fn a_kept_building_whose_ground_is_gone_is_displaced_with_a_warning() {
    let mut play = docked();
    keep(&mut play, FIRST, PLOT_CELL, solid);
    skip_to(&mut play, EVICT_MS);
    let (mut play, warnings) = restart(&play, Scripted::default(), |it| wash_away(it, PLOT_CELL));
    assert_eq!(warnings[0].cause, Some(Cause::DropsState));
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    assert!(notices(&mut play).contains("are displaced: 1 in all"));
    assert!(
        SaveContents::of(play.host().try_save().unwrap())
            .entities
            .is_empty()
    );
}

/// A later version, in which loot is text under another key.
struct Later;
const HAUL: Key<String> = Key::new("haul");

impl Game for Later {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn migrate(keys: &mut Migrations<Self>) {
        let haul = keys.key(HAUL).renamed_from("loot");
        haul.converted(|count: u32| count.to_string());
    }

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn what_is_at_rest_is_migrated() {
    let (play, id) = remembering();
    let save = play.host().try_save().unwrap();
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let (host, _) = Host::resume(play.definitions().clone(), Later, &options, &save).unwrap();
    let mut play = Harness::around(host);
    play.step(0);
    play.step(4_000);
    play.step(4_500);
    let world = play.machine(HOST).world();
    let private = world.private_value(world.lasting(SECOND), HAUL, GUEST_PLAYER);
    assert_eq!(
        [world.value(id, HAUL), private],
        ["7", "3"].map(|it| Some(it.into()))
    );
}

#[test]
fn an_admin_sees_and_sets_what_a_land_remembers() {
    let (play, id) = remembering();
    let name = ValueName {
        owner: "land:crag/hoard".into(),
        key: "clip".into(),
        viewer: None,
    };
    let save = play.host().try_save().unwrap();
    let edits = [SaveEdit::Set(name, "5".into())];
    let (save, _) = save.edited(&edits, NewNames::UnlessTypos).unwrap();
    let values = SaveContents::of(save).values.into_iter();
    let lines = values.map(|it| format!("{} {} {}", it.owner, it.key, it.value));
    assert_eq!(
        Vec::from_iter(lines),
        [
            "land:crag beaten true",
            "land:crag loot 3",
            "land:crag/hoard clip 5",
            &format!("entity:{} loot 7", id.0)
        ]
    );
}

#[test]
fn an_admin_can_forget_a_docked_land() {
    let (mut play, _) = remembering();
    skip_to(&mut play, DOCK_MS + PERIOD_MS);
    let save = play.host().try_save().unwrap();
    let forget = |id: &str| save.edited(&[SaveEdit::ForgetLand(id.into())], NewNames::UnlessTypos);
    assert!(
        forget("crab")
            .unwrap_err()
            .message
            .contains("Did you mean `crag`?")
    );
    let (_, said) = forget("crag").unwrap();
    assert_eq!(
        said,
        ["Forgot the land `crag`, with 1 kept thing and 4 values."]
    );
}
