//! A game's mistakes that would show only later: state that cannot be saved, and a land with no content.

use driftlands::{
    Project, SaveFile,
    rules::{Finding, Game, HostOptions, Order, PlayerId, Refusal, Save, Turn, defs::PoolEntry},
};
use driftlands_tests::{Fixture, Rig};
use serde::{Deserialize, Serialize};

/// Only `Fit` can be saved.
#[derive(Clone, Serialize, Deserialize)]
enum State {
    Fit,
    #[serde(skip_serializing)]
    Unwritable,
    #[serde(skip_deserializing)]
    Unreadable,
}

/// Each command turns it into the next of its states.
struct Changing {
    now: State,
    next: State,
}

impl Game for Changing {
    type Command = ();
    type Replicated = ();
    type Saved = State;

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        self.now = self.next.clone();
        Ok(())
    }

    fn save(&self) -> State {
        self.now.clone()
    }

    fn restore(&mut self, saved: State) {
        self.now = saved;
    }
}

#[test]
fn unfit_state_ends_the_session_by_name_and_the_last_good_save_stays() {
    let fixture = Fixture::meadow();
    let options = HostOptions::new(1, Some(PlayerId(1)));
    for next in [State::Unwritable, State::Unreadable] {
        let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
        let file = SaveFile::open(fixture.path("world.save")).unwrap();
        let now = State::Fit;
        let game = Changing { now, next };
        rig.lands.host_saved(game, &options, file).unwrap();
        rig.wait_for(|rig| rig.lands.machine().is_some());
        rig.lands.command(None, &());
        rig.run_for(1_000);
        rig.wait_for(|rig| rig.lands.is_drained());

        assert_eq!(rig.lands.failure().unwrap().rule, "save.game");
        assert_eq!(rig.lands.try_save().unwrap_err().rule, "save.game");
        assert_eq!(rig.lands.save(), None);
        let save = Save::from_bytes(&fixture.read("world.save")).unwrap();
        let game = Changing {
            now: State::Fit,
            next: State::Fit,
        };
        rig.lands.resume(game, &options, &save).unwrap();
    }
}

/// Each command tries to unlock `crag`, and is refused with the rules that this breaks.
struct Unlocking;

impl Game for Unlocking {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        turn.set_pool(vec![PoolEntry::new("crag".into(), 1)])
            .map_err(|findings: Vec<Finding>| Refusal::Game(findings[0].rule.clone()))
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

#[test]
fn a_new_world_cannot_unlock_a_land_that_has_no_prefab() {
    let fixture = Fixture::meadow();
    fixture.remove("data/lands/crag/land.rgs");
    let mut rig = Rig::new(Project::open(fixture.root()).unwrap());
    rig.host(Unlocking);
    rig.lands.command(None, &());
    rig.run_for(10_000);
    let refusal = Refusal::Game("ldu.catalog".into());
    assert_eq!(rig.lands.poll_refusal(), Some(refusal));
    assert_eq!(rig.lands.failure(), None);
}
