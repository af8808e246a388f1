//! The real game and its save file.

use crate::{
    coop,
    executor::{is_zero, story},
};
use driftlands::{
    Project, SaveFile,
    rules::{
        Cell, Game, Host, HostOptions, Key, NoGame, Order, PlayerId, Refusal, Save, Turn,
        defs::Seconds, tide::SplitMix64,
    },
};
use driftlands_tests::{Fixture, Rig, Running, run};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fs, time::Duration};

const PLAY: &str =
    "executor --headless --bot --seed 1 --save world.save --identity me.json --report report.json";

/// The sample game's part of a save, spelt out again so that a change to its format fails here.
#[derive(Clone, Serialize, Deserialize)]
enum Loot {
    V1(BTreeMap<PlayerId, BTreeMap<String, u32>>),
}

const INVENTORY: Key<BTreeMap<String, u32>> = Key::new("inventory");

impl Game for Loot {
    type Command = ();
    type Replicated = ();
    type Saved = Self;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, saved: Self) {
        *self = saved;
    }
}

/// The loot in `save`, and the swings that its docked nodes have lost.
fn loot_and_losses(fixture: &Fixture, save: &Save) -> (u32, u32) {
    let definitions = Project::open(fixture.root()).unwrap().definitions().clone();
    let (mut host, warnings) = Host::resume(
        definitions.clone(),
        Loot::V1(BTreeMap::new()),
        &HostOptions::default(),
        save,
    )
    .unwrap();
    assert_eq!(warnings, []);
    host.tick(0);
    let inventories = host.machine().world().values(INVENTORY);
    let Loot::V1(of_version_1) = host.game().clone();
    let loot = inventories
        .into_iter()
        .map(|(_, inventory)| inventory)
        .chain(of_version_1.into_values())
        .flatten()
        .filter(|(kind, _)| kind != "beaten")
        .map(|(_, count)| count)
        .sum();
    let nodes = host
        .machine()
        .world()
        .lands()
        .iter()
        .flat_map(|land| land.instance().nodes.iter().zip(land.swings()));
    (
        loot,
        nodes
            .map(|(node, left)| {
                u32::from(definitions.config().bands[node.band as usize].swings - left)
            })
            .sum(),
    )
}

/// A land that docks at once and stays, a few steps from the start, with nodes that last.
pub fn long_docking() -> Fixture {
    let fixture = coop::long_docking();
    fixture.edit_config(|config| {
        config.sockets[0].deposit = Cell::new(12, 0);
        for band in &mut config.bands {
            band.swings = 10_000;
        }
    });
    fixture.edit_template("meadow", |template| {
        template.node_counts.insert("shore".into(), 24);
        template.enemies.count = 0;
    });
    fixture
}

#[test]
fn killed_at_many_moments_the_world_opens_and_loot_equals_what_the_nodes_lost() {
    let fixture = long_docking();
    let mut moments = SplitMix64::new(5);
    let mut loot = 0;
    let kills = std::env::var("DRIFTLANDS_KILLS").map_or(50, |text| text.parse().unwrap());
    for _ in 0..kills {
        let mut game = Running::start(fixture.root(), PLAY);
        game.line_with("LandActivated");
        // This is no wait for anything: it is the arbitrary moment.
        std::thread::sleep(Duration::from_millis(moments.next_u64() % 1_400));
        drop(game);
        let file = SaveFile::open(fixture.path("world.save")).unwrap();
        let (now, lost) = file
            .save()
            .map_or((0, 0), |save| loot_and_losses(&fixture, save));
        assert!(
            now == lost && now >= loot && !fixture.path("world.save.damaged1").exists(),
            "{now} looted, {lost} lost, {loot} before"
        );
        loot = now;
    }
    println!("{loot} looted over {kills} kills");
    assert!(loot > 0);
}

fn play_briefly(fixture: &Fixture) -> serde_json::Value {
    let mut game = Running::start(fixture.root(), PLAY);
    game.line_with("LandActivated");
    game.stop().ends_with(0);
    fixture.json("report.json")
}

#[test]
fn a_bot_crosses_harvests_fights_and_is_set_down_and_its_loot_lasts() {
    let fixture = long_docking();
    fixture.edit_config(|config| {
        config.tide.period_seconds = Seconds(20.0);
        config.tide.window_seconds = Seconds(9.0);
        config.bands[0].swings = 1;
        config.tide.eviction_grace_seconds = Seconds(1.0);
    });
    fixture.edit_template("meadow", |template| template.enemies.count = 2);
    run(fixture.root(), &format!("{PLAY} --cycles 1")).ends_with(0);
    let first = fixture.json("report.json");
    assert!(
        first["inventory"]["driftwood"].as_u64() > Some(0)
            && first["inventory"]["beaten"].as_u64() > Some(0),
        "{first}"
    );
    assert!(
        first["deposits"] == 1 && first["placements"]["parked"] == 0 && is_zero(&first["ledger"]),
        "{first}"
    );
    run(fixture.root(), &format!("{PLAY} --speed 100 --cycles 2")).ends_with(0);
    let second = fixture.json("report.json");
    assert!(
        story(&second, 0, 0).is_empty() && story(&second, 0, 1).contains(&"Released"),
        "{second}"
    );
    assert_eq!(second["inventory"], first["inventory"]);
}

#[test]
fn a_damaged_save_falls_back_to_its_backup_and_is_kept() {
    let fixture = long_docking();
    type Damage = fn(&mut Vec<u8>);
    for (number, damage) in (1..).zip([(|bytes| bytes.truncate(40)) as Damage, |bytes| {
        bytes[20] ^= 1;
    }]) {
        play_briefly(&fixture);
        let mut bytes = fixture.read("world.save");
        damage(&mut bytes);
        fixture.write("world.save", &bytes);
        assert!(
            play_briefly(&fixture)["notices"][0]
                .as_str()
                .unwrap()
                .contains("continues from its backup")
        );
        assert_eq!(fixture.read(&format!("world.save.damaged{number}")), bytes);
    }
}

#[track_caller]
fn assert_refused(fixture: &Fixture, words: &str) {
    let saves = || ["world.save", "world.save.bak"].map(|file| fixture.read(file));
    let before = saves();
    let said = run(fixture.root(), &format!("{PLAY} --speed 10000 --cycles 1"))
        .ends_with(1)
        .stderr;
    assert!(
        said.contains(words) && said.contains("world.save"),
        "{said}"
    );
    assert!(saves() == before);
}

#[test]
fn a_newer_save_and_one_with_no_good_copy_are_refused() {
    let fixture = long_docking();
    play_briefly(&fixture);
    let mut newer = fixture.read("world.save");
    newer.truncate(newer.len() - 32);
    newer[8] = 99;
    newer.extend(blake3::hash(&newer).as_bytes());
    fixture.write("world.save", newer);
    assert_refused(&fixture, "version 99");
    for file in ["world.save", "world.save.bak"] {
        fixture.write(file, "cut");
    }
    assert_refused(&fixture, "its backup is damaged");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_and_harms_nothing() {
    let fixture = long_docking();
    play_briefly(&fixture);
    // Each save is written here first.
    std::os::unix::fs::symlink("/dev/full", fixture.path("world.save.tmp")).unwrap();
    assert_refused(&fixture, "No space left on device");
}

#[cfg(unix)]
#[test]
fn a_linked_save_is_handled_where_it_really_is() {
    let fixture = long_docking();
    play_briefly(&fixture);
    let old = fixture.read("world.save");
    let link = fixture.path("link.save");
    std::os::unix::fs::symlink("world.save", &link).unwrap();
    drop(SaveFile::create(&link).unwrap());
    assert!(fixture.read("world.save.old1") == old && link.is_symlink());
    assert!(
        SaveFile::open(&link)
            .unwrap_err()
            .message
            .contains("is missing"),
        "a link to nothing is no new world"
    );
}

#[test]
fn a_docked_land_that_has_lost_its_prefab_and_left_the_pool_is_dropped() {
    let fixture = Fixture::meadow();
    fixture.edit_config(|config| config.sockets[0].offset_seconds = Seconds(0.0));
    play_briefly(&fixture);
    fixture.remove("data/lands/meadow/land.rgs");
    fixture.edit_config(|config| config.pool[0].template = "crag".into());
    let said = run(fixture.root(), &format!("{PLAY} --speed 20 --cycles 2"))
        .ends_with(0)
        .stderr;
    assert!(
        said.contains("`meadow` was docked at the east pier"),
        "{said}"
    );
}

#[test]
fn a_second_host_is_refused_until_the_first_has_left() {
    let fixture = long_docking();
    play_briefly(&fixture);
    let first = SaveFile::open(fixture.path("world.save")).unwrap();
    assert_refused(&fixture, "Another host");
    drop(first);
    play_briefly(&fixture);
}

#[test]
fn a_new_world_keeps_the_old_one_and_a_damaged_identity_is_never_replaced() {
    let fixture = long_docking();
    play_briefly(&fixture);
    let old = fixture.read("world.save");
    assert!(
        SaveFile::create(fixture.path("world.save"))
            .unwrap()
            .save()
            .is_none()
    );
    assert!(
        fixture.read("world.save.old1") == old && !SaveFile::exists(&fixture.path("world.save"))
    );
    fixture.write("me.json", "{");
    assert!(
        run(fixture.root(), PLAY)
            .ends_with(1)
            .stderr
            .contains("me.json")
            && fixture.read("me.json") == b"{"
    );
}

#[test]
fn a_save_and_an_identity_of_version_1_open_whole() {
    let fixture = long_docking();
    for file in ["world.save", "me.json"] {
        fixture.write(file, fs::read(format!("fixtures/v1/{file}")).unwrap());
    }
    let (loot, lost) = loot_and_losses(
        &fixture,
        &Save::from_bytes(&fixture.read("world.save")).unwrap(),
    );
    assert!(loot > 0);
    assert_eq!(loot, lost);
    let inventory = &play_briefly(&fixture)["inventory"];
    assert!(
        inventory["driftwood"].as_u64() >= Some(loot.into()),
        "{loot}: {inventory}"
    );
}

#[test]
fn a_game_can_keep_the_world_in_a_file_of_its_own() {
    let fixture = Fixture::meadow();
    let mut rig = Rig::solo(&fixture);
    rig.run_until(9_000);
    rig.leave_clean();
    let bytes = rig.lands.save().unwrap().to_bytes();
    rig.lands
        .resume(
            NoGame,
            &HostOptions::new(0, Some(PlayerId(1))),
            &Save::from_bytes(&bytes).unwrap(),
        )
        .unwrap();
    rig.wait_for(|rig| {
        rig.lands
            .machine()
            .is_some_and(|machine| machine.is_gate_open(0))
    });
    assert_eq!(
        (
            rig.machine().world().now_ms(),
            rig.machine().world().schedule().seed()
        ),
        (9_000, 1)
    );
}
