//! What the tests of objects, entities and values share: a project with objects, and a game whose
//! ticks run whatever a test asks for.

use crate::util::{HOST, HOST_PLAYER, cells_of, only};
use driftlands_rules::{
    Definitions, Finding, Host, Save, Sources,
    defs::{Cells, Object, Property},
    harness::{Harness, sample_sources},
    prelude::*,
};
use std::{cell::RefCell, rc::Rc, sync::Arc};

/// Cells of `crag`, in its own grid. Both are `inland` candidates, and the lair is a spawn point.
pub const CHEST_CELL: Cell = Cell::new(2, 0);
pub const DOOR_CELL: Cell = Cell::new(0, 2);
pub const LAIR_CELL: Cell = Cell::new(-1, 0);

/// One socket, at which `crag` docks, with a chest, the chest's lair and a door. Home has a gate.
pub fn sources() -> Sources {
    let mut sources = sample_sources();
    only("crag", 1)(sources.config.as_mut().unwrap());
    let mut chest = solid("hoard", "chest", CHEST_CELL);
    chest.properties.insert(
        "lair".into(),
        Property::Object {
            object: "den".into(),
        },
    );
    crag(&mut sources).objects = vec![
        chest,
        Object::new("den", "lair", LAIR_CELL),
        solid("door", "door", DOOR_CELL),
    ];
    sources.home.as_mut().unwrap().objects = vec![solid("gate", "door", Cell::new(-2, -2))];
    sources
}

pub fn solid(id: &str, kind: &str, cell: Cell) -> Object {
    let mut object = Object::new(id, kind, cell);
    object.solid = true;
    object
}

pub fn crag(sources: &mut Sources) -> &mut Cells {
    cells_of(sources, "crag")
}

pub fn definitions(edit: impl FnOnce(&mut Sources)) -> Arc<Definitions> {
    let mut sources = sources();
    edit(&mut sources);
    Arc::new(sources.validate().unwrap())
}

pub fn start<G: Game>(game: G) -> Harness<G> {
    Harness::new(
        definitions(|_| {}),
        game,
        &HostOptions::new(1, Some(HOST_PLAYER)),
    )
}

/// Hosts the world of `play` again from the bytes of its save, with the project edited.
pub fn restart<G: Game>(
    play: &Harness<G>,
    game: G,
    edit: impl FnOnce(&mut Sources),
) -> (Harness<G>, Vec<Finding>) {
    let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
    let options = HostOptions::new(1, Some(HOST_PLAYER));
    let (host, warnings) = Host::resume(definitions(edit), game, &options, &save).unwrap();
    let mut play = Harness::around(host);
    play.step(0);
    (play, warnings)
}

/// The middle of a cell of the docked land, in the world.
pub fn on_land<G: Game>(play: &Harness<G>, cell: Cell) -> Point {
    let land = play.machine(HOST).world().land_at_socket(0).unwrap();
    (cell + land.offset()).centre()
}

type Step = Box<dyn FnOnce(&mut Turn<Scripted>)>;

/// A game that logs its hooks, and whose next tick runs what [`in_tick`] gives it.
#[derive(Default)]
pub struct Scripted {
    pub log: Vec<String>,
    pub ticked_ms: u64,
    step: RefCell<Option<Step>>,
}

impl Scripted {
    pub fn run_in_next_tick(&self, step: impl FnOnce(&mut Turn<Self>) + 'static) {
        self.step.replace(Some(Box::new(step)));
    }
}

pub const GREETING: Key<String> = Key::new("greeting");

impl Game for Scripted {
    /// Whether it is allowed in a pause.
    type Command = bool;
    type Replicated = String;
    type Saved = ();

    fn resolve(&mut self, _: &mut Turn<Self>, order: &Order, _: bool) -> Result<(), Refusal> {
        self.log.push(format!("command {}", order.player.0));
        Ok(())
    }

    fn tick(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        self.ticked_ms += dt_ms;
        if let Some(step) = self.step.take() {
            step(turn);
        }
    }

    fn started(&mut self, _: &mut Turn<Self>, start: Start) {
        self.log.push(format!("started {start:?}"));
    }

    fn joined(&mut self, _: &mut Turn<Self>, player: PlayerId) {
        self.log.push(format!("joined {}", player.0));
    }

    fn left(&mut self, _: &mut Turn<Self>, player: PlayerId) {
        self.log.push(format!("left {}", player.0));
    }

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, start: Start) {
        self.log.push(format!("docked {start:?}"));
        if start == Start::New {
            turn.set(land, GREETING, &"ahoy".to_owned()).unwrap();
        }
    }

    fn closed(&mut self, _: &mut Turn<Self>, _: DockingId) {
        self.log.push("closed".into());
    }

    fn evicted(&mut self, turn: &mut Turn<Self>, land: DockingId) {
        self.log
            .push(format!("evicted {:?}", turn.world().value(land, GREETING)));
    }

    fn is_allowed_while_paused(&self, command: &bool) -> bool {
        *command
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

/// Runs one frame, in whose game tick `step` runs, and gives what it gave.
pub fn in_tick<T: 'static>(
    play: &mut Harness<Scripted>,
    step: impl FnOnce(&mut Turn<Scripted>) -> T + 'static,
) -> T {
    let outcome = Rc::new(RefCell::new(None));
    let slot = outcome.clone();
    play.host()
        .game()
        .run_in_next_tick(move |turn| *slot.borrow_mut() = Some(step(turn)));
    play.step(20);
    outcome.take().expect("the game ticked")
}
