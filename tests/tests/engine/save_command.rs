//! `lands save show` and `lands save edit`, in a folder that is no project.

use driftlands::{
    SaveFile,
    rules::{
        Host, Save,
        harness::{Harness, MachineId, sample_definitions},
        limits,
        prelude::*,
    },
};
use driftlands_tests::{Fixture, Ran, Running, command, run};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const VERSION_1: &[u8] = include_bytes!("../../../game/rules/tests/fixtures/v1.save");
/// Player 1 has the `note` 6 and the private one 7, and the world has 1. Player 9 is banned.
const VERSION_2: &[u8] = include_bytes!("../../../game/rules/tests/fixtures/v2.save");

const ANN: PlayerId = PlayerId(0xaaaa_1111_aaaa_1111);
const BOB: PlayerId = PlayerId(0xbbbb_2222_bbbb_2222);
const CAL: PlayerId = PlayerId(0xcccc_3333_cccc_3333);
const FIRST: DockingId = DockingId {
    socket: 0,
    cycle: 0,
    epoch: 0,
};

const NOTE: Key<u32> = Key::new("note");
const SPEED: Key<f32> = Key::new("speed");
const BAG: Key<Bag> = Key::new("bag");
const ODD: Key<Odd> = Key::new("odd");

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Bag {
    weight: f32,
    items: Vec<Item>,
    in_hand: Option<Item>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Crystal,
    Wood(u32),
    Potion { strength: f32, doses: u8 },
}

fn bag() -> Bag {
    let potion = Item::Potion {
        strength: 1.5,
        doses: 2,
    };
    Bag {
        weight: 0.1,
        items: vec![Item::Crystal, Item::Wood(300), potion],
        in_hand: None,
    }
}

/// All that plain JSON would lose.
#[derive(Debug, Serialize, Deserialize)]
struct Odd {
    by_number: BTreeMap<i32, f32>,
    like_a_form: BTreeMap<String, u8>,
    bytes: std::ffi::CString,
    floats: Vec<f64>,
    integers: (u128, i128, i128, u64, i64),
    text: String,
}

fn odd() -> Odd {
    let widened = f64::from(0.1_f32);
    Odd {
        by_number: BTreeMap::from([(-2, 2.0)]),
        like_a_form: BTreeMap::from([("$bytes".into(), 1)]),
        bytes: c"\xff\x01".into(),
        floats: vec![f64::NAN, f64::NEG_INFINITY, -0.0, widened, 0.1, 1e300],
        integers: (u128::MAX, i128::MIN, -(1 << 64), u64::MAX, i64::MIN),
        text: "\u{1b}[2J\u{9b}\u{202e}\n é".into(),
    }
}

type Script = Box<dyn FnOnce(&mut Turn<Scripted>) -> Result<(), Refusal>>;

#[derive(Default)]
struct Scripted {
    /// It runs when the first land docks.
    script: Option<Script>,
    day: Option<u32>,
}

impl Game for Scripted {
    type Command = ();
    type Replicated = ();
    type Saved = Option<u32>;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn docked(&mut self, turn: &mut Turn<Self>, _: DockingId, _: Start) {
        if let Some(script) = self.script.take() {
            script(turn).unwrap();
        }
    }

    fn save(&self) -> Option<u32> {
        self.day
    }

    fn restore(&mut self, day: Option<u32>) {
        self.day = day;
    }
}

/// A world in its first docking, in which `script` has run.
fn play(
    host: Option<PlayerId>,
    script: impl FnOnce(&mut Turn<Scripted>) -> Result<(), Refusal> + 'static,
) -> Harness<Scripted> {
    let game = Scripted {
        script: Some(Box::new(script)),
        day: Some(3),
    };
    let options = HostOptions::new(u64::MAX, host);
    let mut play = Harness::new(sample_definitions(|_| {}), game, &options);
    play.run_until(6_100);
    play
}

fn folder_with(save: &[u8]) -> Fixture {
    let folder = Fixture::empty();
    folder.write("world.save", save);
    folder
}

fn saved<G: Game>(play: &Harness<G>) -> Fixture {
    folder_with(&play.host().try_save().unwrap().to_bytes())
}

/// Bob has come and gone, and then Ann. Cal is banned.
fn village() -> Fixture {
    let mut play = play(None, |turn| {
        turn.set(ANN, BAG, &bag())?;
        turn.set(ANN, SPEED, &2.5)?;
        turn.set(BOB, NOTE, &5)?;
        turn.set_private(Owner::World, NOTE, BOB, &6)?;
        turn.spawn(Spawn::new("campfire", None, Point::new(1.5, 0.5)).saved())?;
        Ok(())
    });
    for player in [BOB, ANN] {
        let guest = play.join(player);
        play.run_for(200);
        play.leave(guest);
        play.run_for(200);
    }
    play.host_mut().ban(CAL);
    saved(&play)
}

fn host<G: Game>(folder: &Fixture, game: G, player: Option<PlayerId>) -> Host<G> {
    let save = Save::from_bytes(&folder.read("world.save")).unwrap();
    let options = HostOptions::new(1, player);
    let resumed = Host::resume(sample_definitions(|_| {}), game, &options, &save);
    resumed.unwrap().0
}

fn resume_as<G: Game>(folder: &Fixture, game: G, player: Option<PlayerId>) -> Harness<G> {
    let mut play = Harness::around(host(folder, game, player));
    play.step(0);
    play
}

fn resume(folder: &Fixture) -> Harness<Scripted> {
    resume_as(folder, Scripted::default(), None)
}

fn world<G: Game>(play: &Harness<G>) -> &World {
    play.machine(MachineId::HOST).world()
}

fn show(folder: &Fixture) -> Value {
    let ran = run(folder.root(), "lands save show world.save --json");
    ran.ends_with(0).json()
}

/// `flags` has no spaces but those between its words.
fn edit(folder: &Fixture, flags: &str) -> Ran {
    run(
        folder.root(),
        &format!("lands save edit world.save {flags}"),
    )
}

fn id(player: PlayerId) -> String {
    format!("{:016x}", player.0)
}

fn owner(player: PlayerId) -> String {
    format!("player:{}", id(player))
}

/// Gives every value that `show` prints back to `edit`, letter for letter.
fn give_all_back(folder: &Fixture) -> Ran {
    let text = run(folder.root(), "lands save show world.save").stdout;
    let mut lands = command("lands", folder.root());
    lands.args(["save", "edit", "world.save"]);
    let lines = text.lines().filter_map(|line| line.split_once(" = "));
    let shown = show(folder);
    for (value, (_, json)) in shown["values"].as_array().unwrap().iter().zip(lines) {
        let [owner, key] = ["owner", "key"].map(|field| value[field].as_str().unwrap());
        match value["viewer"].as_str() {
            Some(viewer) => lands.args(["--set-private", owner, key, viewer, json]),
            None => lands.args(["--set", owner, key, json]),
        };
    }
    Running::spawn(&mut lands).wait().ends_with(0)
}

#[test]
fn show_gives_the_world_as_json() {
    let folder = village();
    let shown = show(&folder);
    assert_eq!(shown["seed"], u64::MAX.to_string());
    assert_eq!(shown["timeMs"], 6_900);
    assert_eq!(shown["players"], json!([id(BOB), id(ANN)]));
    assert_eq!(shown["banned"], json!([id(CAL)]));
    assert_eq!(shown["game"], 3);
    assert_eq!(shown["usage"]["values"], 4);
    assert_eq!(shown["lands"][0]["owner"], "docking:0.0.0");
    assert_eq!(shown["entities"][0]["kind"], "campfire");
    let bag: Value = serde_json::from_str(&serde_json::to_string(&bag()).unwrap()).unwrap();
    let values = json!([
        {"owner": "world", "key": "note", "viewer": id(BOB), "value": 6},
        {"owner": owner(ANN), "key": "bag", "value": bag},
        {"owner": owner(ANN), "key": "speed", "value": 2.5},
        {"owner": owner(BOB), "key": "note", "value": 5},
    ]);
    assert_eq!(shown["values"], values);
    assert_eq!(folder.files("").len(), 1);
}

#[test]
fn a_players_text_stays_text() {
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, Key::new("a\u{1b}[2Jb"), &odd())
    }));
    let mut printed = run(folder.root(), "lands save show world.save").stdout;
    printed += &run(folder.root(), "lands save show world.save --json").stdout;
    printed += &edit(&folder, "--remove world a[2Jb").ends_with(1).stderr;
    assert_eq!(printed.matches(r"a\u001b[2Jb").count(), 3, "{printed}");
    assert!(!printed.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
}

#[test]
fn what_is_shown_can_be_set_again() {
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, ODD, &odd())?;
        turn.set_private(ANN, BAG, ANN, &bag())
    }));
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));
}

#[test]
fn what_is_shown_can_be_given_to_another_world() {
    let odd = || Odd {
        floats: vec![f64::NAN, -0.0, 0.1, 1.0 / 3.0, 1234567.125],
        ..odd()
    };
    let first = saved(&play(None, move |turn| turn.set(ANN, ODD, &odd())));
    let text = run(first.root(), "lands save show world.save").stdout;
    let second = village();
    second.write("odd.json", text.split_once("odd = ").unwrap().1);
    edit(&second, "--set world odd @odd.json").ends_with(0);
    let read = world(&resume(&second)).value(Owner::World, ODD);
    assert_eq!(format!("{read:?}"), format!("{:?}", Some(odd())));
}

#[test]
fn a_map_by_cell_gets_an_entry() {
    const DEPTHS: Key<BTreeMap<(i32, i32), f32>> = Key::new("depths");
    let folder = saved(&play(None, |turn| {
        turn.set(Owner::World, DEPTHS, &BTreeMap::from([((1, 2), 0.5)]))
    }));
    edit(
        &folder,
        r#"--set world depths {"$map":[[[1,2],0.5],[[3,4],5]]}"#,
    )
    .ends_with(0);
    let depths = BTreeMap::from([((1, 2), 0.5), ((3, 4), 5.0)]);
    let read = world(&resume(&folder)).try_value(Owner::World, DEPTHS);
    assert_eq!(read, Ok(Some(depths)));
}

#[test]
fn an_integer_is_a_float_where_the_save_has_one() {
    let folder = village();
    let potion = r#"{"Potion":{"strength":4,"doses":1}}"#;
    let bag = format!(r#"{{"weight":5,"items":[{potion},{{"Wood":2}}],"in_hand":null}}"#);
    let flags = format!(
        "--set {} bag {bag} --set {} speed -7",
        owner(ANN),
        owner(BOB)
    );
    edit(&folder, &flags).ends_with(0);

    let play = resume(&folder);
    let potion = Item::Potion {
        strength: 4.0,
        doses: 1,
    };
    let bag = Bag {
        weight: 5.0,
        items: vec![potion, Item::Wood(2)],
        in_hand: None,
    };
    assert_eq!(world(&play).value(ANN, BAG), Some(bag));
    assert_eq!(world(&play).value(BOB, SPEED), Some(-7.0));
}

#[test]
fn an_owner_with_no_values_can_get_one() {
    let folder = village();
    let shown = show(&folder);
    let fire = shown["entities"][0]["owner"].as_str().unwrap();
    let newcomer = PlayerId(0x1234_5678_9abc_def0);
    let mut flags = String::from("--set-game 9");
    for owner in ["world", "docking:0.0.0", fire, &owner(newcomer)] {
        flags += &format!(" --set {owner} note 8");
    }
    edit(&folder, &flags).ends_with(0);

    let play = resume(&folder);
    let fire = world(&play).entities_of_kind("campfire")[0].id;
    for owner in [Owner::World, FIRST.into(), fire.into(), newcomer.into()] {
        assert_eq!(world(&play).value(owner, NOTE), Some(8));
    }
    assert_eq!(play.host().game().day, Some(9));
}

#[test]
fn a_private_value_is_edited_by_its_viewer() {
    let folder = village();
    let flags = format!(
        "--remove-private world note {} --set-private world note {} 1",
        id(BOB),
        id(ANN)
    );
    edit(&folder, &flags).ends_with(0);
    let play = resume(&folder);
    let seen = [ANN, BOB].map(|viewer| world(&play).private_value(Owner::World, NOTE, viewer));
    assert_eq!(seen, [Some(1), None]);
    assert_eq!(world(&play).value(Owner::World, NOTE), None);
}

#[test]
fn each_edit_keeps_a_copy_to_go_back_to() {
    let folder = village();
    let original = folder.read("world.save");
    let set = format!("--json --set {} note 50", owner(BOB));
    assert_eq!(edit(&folder, &set).json()["copy"], "world.save.old1");
    let second_day = resume(&folder).host().try_save().unwrap();
    folder.write("world.save", second_day.to_bytes());
    let removed = edit(&folder, &format!("--remove {} note", owner(BOB)));
    assert!(removed.stdout.contains("kept as world.save.old2"));

    assert_eq!(world(&resume(&folder)).value(BOB, NOTE), None);
    folder.write("world.save", folder.read("world.save.old2"));
    assert_eq!(world(&resume(&folder)).value(BOB, NOTE), Some(50));
    assert_eq!(folder.read("world.save.old1"), original);
}

#[test]
fn a_mistake_changes_nothing() {
    let folder = village();
    let before = folder.files("");
    let [ann, bob] = [ANN, BOB].map(id);
    let long = "k".repeat(65);
    let deep = "[".repeat(300) + &"]".repeat(300);
    for (mistake, hint) in [
        ("--set wrld note 1".to_owned(), "Did you mean `world`?"),
        ("--set docking:0.1.0 note 1".into(), "`docking:0.0.0`?"),
        (format!("--set {ann} note 1"), "Did you mean `player:aaaa"),
        ("--set object:home/chest note 1".into(), "--new"),
        ("--set world sped 1".into(), "Did you mean `speed`?"),
        (format!("--remove player:{ann} bga"), "Did you mean `bag`?"),
        ("--remove world note".into(), "private to bbbb"),
        (format!("--forget {}", &ann[1..]), &ann),
        ("--forget bbbb2222bbbb2223".into(), &bob),
        ("--set player:bbbb2222bbbb2223 note 1".into(), &bob),
        (format!("--move-player {ann} bbbb2222bbbb2223"), &bob),
        (format!("--move-player {ann} {ann}"), "already"),
        (format!("--forget {}", id(CAL)), "no player"),
        (format!("--set world {long} 1"), "64 bytes"),
        ("--set world note hello".into(), "double quotes"),
        ("--set world note 1e999".into(), "too large"),
        (r#"--set world note {"a":1,"a":2}"#.into(), "twice"),
        (r#"--set world note {"$byte":"00"}"#.into(), "`$bytes`?"),
        (r#"--set world note {"$bytes":"0é"}"#.into(), "two hex"),
        (format!("--set world note {deep}"), "too deeply"),
        ("--set world note @missing.json".into(), "missing.json"),
    ] {
        let ran = edit(
            &folder,
            &format!("--set player:{ann} speed 9 {mistake} --json"),
        );
        let findings = ran.ends_with(1).json();
        let message = findings["findings"][0]["message"].as_str().unwrap();
        assert!(message.contains(hint), "{mistake}: {message}");
        assert!(folder.files("") == before, "{mistake}");
    }
    edit(&folder, "--new").ends_with(2);
}

#[test]
fn a_name_that_is_no_typo_can_be_insisted_on() {
    let folder = village();
    edit(
        &folder,
        "--new --set world note2 1 --set object:home/chest note 2",
    )
    .ends_with(0);
    let values = &show(&folder)["values"];
    assert_eq!(values[1]["key"], "note2");
    assert_eq!(values[2]["owner"], "object:home/chest");
}

#[test]
fn a_wrong_path_leaves_nothing_behind() {
    let folder = folder_with(&VERSION_2[..100]);
    folder.write("world.save.bak", VERSION_2);
    let before = folder.files("");
    for file in ["wrold.save", "new/world.save", "world.save", "."] {
        for line in [format!("show {file}"), format!("edit {file} --forget-past")] {
            let ran = run(folder.root(), &format!("lands save {line}")).ends_with(1);
            assert!(ran.stderr.contains(&format!("] {file}: ")), "{ran:?}");
        }
    }
    assert!(folder.files("") == before && !folder.path("new").exists());
}

#[test]
fn a_hosted_world_is_shown_but_not_edited() {
    let folder = village();
    let hosted = SaveFile::open(folder.path("world.save")).unwrap();
    let before = folder.read("world.save");
    assert_eq!(show(&folder)["game"], 3);
    let refused = edit(&folder, "--set-game 4 --json").ends_with(1).json();
    assert_eq!(refused["findings"][0]["rule"], "save.locked");
    assert_eq!(folder.read("world.save"), before);
    drop(hosted);
    edit(&folder, "--set-game 4").ends_with(0);
}

#[test]
fn a_forgotten_player_keeps_only_their_ban() {
    let folder = village();
    let mut play = resume(&folder);
    play.join(BOB);
    play.run_for(200);
    play.host_mut().ban(BOB);
    let folder = saved(&play);
    edit(&folder, &format!("--forget {}", id(BOB))).ends_with(0);

    let shown = show(&saved(&resume(&folder)));
    assert_eq!(shown["players"], json!([id(ANN)]));
    assert_eq!(shown["banned"], json!([id(BOB), id(CAL)]));
    assert_eq!(shown["usage"]["values"], 2);
}

#[test]
fn forgetting_past_players_makes_room_in_a_full_world() {
    let mut play = play(None, |turn| {
        for player in 1..limits::VALUES as u64 {
            turn.set(PlayerId(player), NOTE, &1)?;
        }
        turn.set(ANN, NOTE, &2)
    });
    play.join(ANN);
    play.run_for(200);
    let folder = saved(&play);
    let refused = edit(&folder, "--set world note 3").ends_with(1);
    assert!(refused.stderr.contains("at most 65536 values"));

    edit(&folder, "--forget-past --set world note 3").ends_with(0);
    let play = resume(&folder);
    assert_eq!(world(&play).values(NOTE).len(), limits::RECENT_PLAYERS + 1);
    assert_eq!(world(&play).value(ANN, NOTE), Some(2));
}

#[test]
fn a_moved_player_displaces_nothing() {
    let folder = saved(&play(Some(PlayerId(0)), |turn| {
        turn.set(PlayerId(0), NOTE, &1)?;
        turn.set_private(Owner::World, NOTE, PlayerId(0), &2)?;
        turn.set(ANN, NOTE, &3)
    }));
    let moved = edit(&folder, &format!("--move-player 0 {}", id(ANN))).ends_with(0);
    assert!(moved.stdout.contains("kept under 0000000000000000"));

    // A host with an identity is handed the things of player 0, but not a second time.
    for host in [None, Some(ANN)] {
        let play = resume_as(&folder, Scripted::default(), host);
        let world = world(&play);
        assert_eq!(world.value(ANN, NOTE), Some(1));
        assert_eq!(world.private_value(Owner::World, NOTE, ANN), Some(2));
        assert_eq!(world.value(PlayerId(0), NOTE), Some(3));
    }
}

/// A later version of [`Scripted`], whose notes are ten times as large.
struct Updated;

impl Game for Updated {
    type Command = ();
    type Replicated = ();
    type Saved = Option<u32>;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn migrate(keys: &mut Migrations<Self>) {
        keys.key(NOTE).converted(|note: u32| note * 10);
    }

    fn save(&self) -> Option<u32> {
        None
    }

    fn restore(&mut self, _: Option<u32>) {}
}

#[test]
fn a_value_whose_conversion_failed_can_be_mended() {
    let folder = saved(&play(None, |turn| turn.set(ANN, Key::new("note"), &-1)));
    let folder = saved(&resume_as(&folder, Updated, None));
    let unconverted = json!({"$unconverted": [1, -1]});
    assert_eq!(show(&folder)["values"][0]["value"], unconverted);
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));

    edit(&folder, &format!("--set {} note 4", owner(ANN))).ends_with(0);
    let play = resume_as(&folder, Updated, None);
    assert_eq!(world(&play).value(ANN, NOTE), Some(4));
}

#[test]
fn a_save_of_version_1_is_shown() {
    let shown = show(&folder_with(VERSION_1));
    let save = Save::from_bytes(VERSION_1).unwrap();
    assert_eq!(shown["seed"], save.seed().to_string());
    assert_eq!(shown["timeMs"], save.time_ms());
    assert!(shown["game"]["$unnamed"].is_string());
}

#[test]
fn a_save_of_version_2_is_edited() {
    let folder = folder_with(VERSION_2);
    let first = json!({"owner": "world", "key": "note", "value": {"$unnamed": "01"}});
    assert_eq!(show(&folder)["values"][0], first);
    assert!(give_all_back(&folder).stdout.contains("changes nothing"));
    edit(&folder, "--set world note 300").ends_with(0);
    edit(
        &folder,
        &format!("--move-player 0000000000000001 {}", id(ANN)),
    )
    .ends_with(0);

    let play = resume_as(&folder, Updated, None);
    assert_eq!(world(&play).value(Owner::World, NOTE), Some(3000));
    assert_eq!(world(&play).value(ANN, NOTE), Some(60));
    assert_eq!(world(&play).private_value(ANN, NOTE, ANN), Some(70));
    assert_eq!(folder.read("world.save.old1"), VERSION_2);
}

#[test]
fn a_save_of_version_2_does_not_know_who_is_past() {
    let folder = folder_with(VERSION_2);
    assert_eq!(show(&folder)["recentPlayers"], Value::Null);
    let refused = edit(&folder, "--forget-past").ends_with(1);
    assert!(refused.stderr.contains("does not record who was here last"));
}
