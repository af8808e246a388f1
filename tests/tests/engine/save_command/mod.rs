//! `lands save show` and `lands save edit`, in a folder that is no project.

mod players;
mod safety;
mod showing;
mod values;
mod versions;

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

/// Player 1 has the `note` 6 and the private one 7, and the world has 1. Player 9 is banned.
const VERSION_2: &[u8] = include_bytes!("../../../../game/rules/tests/fixtures/v2.save");

const ANN: PlayerId = PlayerId(0xaaaa_1111_aaaa_1111);
const BOB: PlayerId = PlayerId(0xbbbb_2222_bbbb_2222);
const CAL: PlayerId = PlayerId(0xcccc_3333_cccc_3333);

const NOTE: Key<u32> = Key::new("note");
const SPEED: Key<f32> = Key::new("speed");
const BAG: Key<Bag> = Key::new("bag");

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
