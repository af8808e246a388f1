//! What the tests of areas, dice and timers share: a game that logs their hooks.

use crate::{
    things_util::{LAIR_CELL, crag, definitions, solid},
    util::{HOST, HOST_PLAYER},
};
use driftlands_rules::{Definitions, Host, Save, defs::Object, harness::Harness, prelude::*};
use std::{
    cell::RefCell,
    rc::Rc,
    sync::{Arc, mpsc},
};

pub type Play = Harness<Logging>;
type Script = Box<dyn FnOnce(&mut Turn<Logging>) -> Result<(), Refusal>>;

/// It starts itself again every 300 ms.
pub const PULSE: Timer = Timer::new("pulse");
/// Its hook reads [`COUNT`] of the world.
pub const READER: Timer = Timer::new("reader");
pub const COUNT: Key<u32> = Key::new("count");
/// Where the object `pit` sends a player.
pub const PIT_EXIT: Point = Point::new(-3.5, 3.5);

#[derive(Default)]
pub struct Logging {
    log: Rc<RefCell<Vec<String>>>,
    script: RefCell<Option<Script>>,
}

fn name_of(turn: &Turn<Logging>, id: ObjectId) -> String {
    let object = turn.world().object(id);
    object.map_or("nothing".into(), |it| it.definition().id.clone())
}

impl Game for Logging {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        self.script.take().expect("a test gave a script")(turn)
    }

    fn entered(&mut self, turn: &mut Turn<Self>, player: PlayerId, id: ObjectId) {
        let name = name_of(turn, id);
        if name == "pit" {
            turn.snap(player, PIT_EXIT);
        }
        self.log.borrow_mut().push(format!("+{name}"));
    }

    fn exited(&mut self, turn: &mut Turn<Self>, _: PlayerId, id: ObjectId) {
        let name = name_of(turn, id);
        self.log.borrow_mut().push(format!("-{name}"));
    }

    fn left(&mut self, _: &mut Turn<Self>, _: PlayerId) {
        self.log.borrow_mut().push("left".into());
    }

    fn timer(&mut self, turn: &mut Turn<Self>, owner: Owner, timer: Timer) {
        self.log.borrow_mut().push(timer.name().into());
        if timer == PULSE {
            turn.start_timer(owner, PULSE, 300).unwrap();
        } else if timer == READER {
            turn.world().value(Owner::World, COUNT);
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

pub fn area(id: &str, x: i32, y: i32, size: [u32; 2]) -> Object {
    let mut object = Object::new(id, "area", Cell::new(x, y));
    object.size = size;
    object
}

/// `crag` has a `den`. Home has `objects`, and a solid `gate` at (-2, -2).
pub fn with_objects(objects: &[Object]) -> Arc<Definitions> {
    definitions(|sources| {
        crag(sources).objects = vec![Object::new("den", "lair", LAIR_CELL)];
        let home = sources.home.as_mut().unwrap();
        home.objects = vec![solid("gate", "door", Cell::new(-2, -2))];
        home.objects.extend_from_slice(objects);
    })
}

pub fn options() -> HostOptions {
    HostOptions::new(1, Some(HOST_PLAYER))
}

pub fn host(objects: &[Object], options: &HostOptions) -> Play {
    let mut play = Harness::new(with_objects(objects), Logging::default(), options);
    play.step(0);
    play
}

/// Hosts the world of `play` again from the bytes of its save, with these `objects` at home.
pub fn resume(play: &Play, objects: &[Object]) -> Play {
    let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
    let host = Host::resume(with_objects(objects), Logging::default(), &options(), &save);
    let mut play = Harness::around(host.unwrap().0);
    play.step(0);
    play
}

/// What the game has heard since the last call.
pub fn heard(play: &Play) -> String {
    play.host().game().log.take().join(" ")
}

/// Runs `script` as a command, in a frame that takes no time.
pub fn run<T: 'static>(
    play: &mut Play,
    script: impl FnOnce(&mut Turn<Logging>) -> T + 'static,
) -> T {
    run_ending_in(play, Ok(()), script)
}

/// As [`run`], for a command that then gives `result`.
pub fn run_ending_in<T: 'static>(
    play: &mut Play,
    result: Result<(), Refusal>,
    script: impl FnOnce(&mut Turn<Logging>) -> T + 'static,
) -> T {
    let (sender, receiver) = mpsc::channel();
    play.host()
        .game()
        .script
        .replace(Some(Box::new(move |turn| {
            sender.send(script(turn)).unwrap();
            result
        })));
    play.command(HOST, None, &());
    play.step(0);
    receiver.try_recv().expect("the command ran to its end")
}
