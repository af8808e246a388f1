//! Players build and demolish at random, across late joins, outages, restarts and failed commands.
//! The game keeps a plan of its own, which every machine's ground must match.

use crate::{dice::Dice, seeds};
use driftlands_rules::{
    Host, Save,
    harness::{Harness, MachineId, sample_definitions},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, panic};

const FOOTINGS: [Footing; 3] = [Footing::Floor, Footing::Solid, Footing::Open];

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Step {
    Build { cell: Cell, footing: usize },
    Demolish(EntityId),
    Grow(EntityId, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Planned {
    cell: Cell,
    footing: usize,
    look: u8,
}

#[derive(Default)]
struct Builders {
    plan: BTreeMap<EntityId, Planned>,
    /// A planted fault: the plan keeps what a failed command did.
    keeps_failures: bool,
}

impl Game for Builders {
    /// The steps, and whether the command then fails.
    type Command = (Vec<Step>, bool);
    type Replicated = ();
    type Saved = BTreeMap<EntityId, Planned>;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        _: &Order,
        (steps, fails): Self::Command,
    ) -> Result<(), Refusal> {
        let mut plan = self.plan.clone();
        for step in steps {
            match step {
                Step::Build { cell, footing } => {
                    let spawn = Spawn::new("thing", None, cell.centre()).fixed(FOOTINGS[footing]);
                    if let Ok(id) = turn.spawn(spawn) {
                        let look = 0;
                        plan.insert(
                            id,
                            Planned {
                                cell,
                                footing,
                                look,
                            },
                        );
                    }
                }
                Step::Demolish(id) if plan.contains_key(&id) && turn.despawn(id) => {
                    plan.remove(&id);
                }
                Step::Demolish(_) => {}
                Step::Grow(id, look) => {
                    if let Some(planned) = plan.get_mut(&id) {
                        planned.look = look;
                        turn.set_look(id, look);
                    }
                }
            }
        }
        if !fails || self.keeps_failures {
            self.plan = plan;
        }
        if fails { Err(Refusal::Spent) } else { Ok(()) }
    }

    fn save(&self) -> Self::Saved {
        self.plan.clone()
    }

    fn restore(&mut self, plan: Self::Saved) {
        self.plan = plan;
    }
}

/// A corner of home, and the sea beside it.
fn site() -> Vec<Cell> {
    (3..7)
        .flat_map(|y| (3..7).map(move |x| Cell::new(x, y)))
        .collect()
}

fn check_ground(world: &World, plan: &BTreeMap<EntityId, Planned>) {
    let found = world
        .built_things()
        .map(|thing| (thing.id, thing.pose.at.cell(), thing.pose.look));
    let planned = plan.iter().map(|(&id, it)| (id, it.cell, it.look));
    assert!(found.eq(planned), "building: the things are not as planned");
    for cell in site() {
        let [floors, solids, crops] = [0, 1, 2].map(|footing| {
            let here = plan
                .values()
                .filter(|it| it.cell == cell && it.footing == footing);
            here.count()
        });
        let has_ground = floors == 1 || world.definitions().home().walkable.contains(cell);
        assert!(
            floors <= 1 && solids + crops <= usize::from(has_ground),
            "building: {cell}"
        );
        assert_eq!(
            world.built_on(cell).count(),
            floors + solids + crops,
            "building: {cell}"
        );
        assert_eq!(
            world.is_passable(cell),
            has_ground && solids == 0,
            "building: {cell}"
        );
    }
}

fn act(play: &mut Harness<Builders>, id: MachineId, dice: &mut Dice) {
    let world = play.machine(id).world();
    let things = world.entities_of_kind("thing");
    let cell = *dice.pick(&site()).unwrap();
    if dice.one_in(3) {
        if world.is_passable(cell) {
            play.engine_mut(id).body = cell.centre();
        }
        return;
    }
    let steps = (0..dice.roll(1..5)).map(|_| match (dice.roll(0..6), dice.pick(&things)) {
        (0..3, Some(thing)) => Step::Demolish(thing.id),
        (3, Some(thing)) => Step::Grow(thing.id, dice.roll(0..4) as u8),
        _ => Step::Build {
            cell: *dice.pick(&site()).unwrap(),
            footing: dice.roll(0..3) as usize,
        },
    });
    let command = (steps.collect(), dice.one_in(4));
    play.command(id, None, &command);
}

fn run(seed: u64, keeps_failures: bool) {
    let dice = &mut Dice::new(seed);
    let definitions = sample_definitions(|config| config.sockets.truncate(1));
    let options = HostOptions::new(seed, Some(PlayerId(1)));
    let game = || Builders {
        keeps_failures,
        ..Builders::default()
    };
    let mut play = Harness::new(definitions.clone(), game(), &options);
    for round in 0..4 {
        let guest = play.join(PlayerId(2 + round));
        play.set_reconnect_ms(guest, 60_000);
        play.set_latency(guest, dice.roll(0..120));
        for _ in 0..20 {
            for id in play.machines() {
                if play.machine(id).local_player().is_some() && dice.one_in(2) {
                    act(&mut play, id, dice);
                }
            }
            play.step(dice.roll(1..80));
            check_ground(
                play.machine(MachineId::HOST).world(),
                &play.host().game().plan,
            );
        }
        // After a restart, the guests first wait out the silence.
        for frame_ms in [[2_000; 12], [200; 12]].concat() {
            play.step(frame_ms);
        }
        for id in play.machines() {
            let world = play.machine(id).world();
            check_ground(world, &play.host().game().plan);
            let body = play.engine(id).body;
            assert!(
                world.is_passable(body.cell()),
                "building: {id:?} is stuck at {body:?}"
            );
        }
        if dice.one_in(2) {
            let save = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
            let (host, warnings) =
                Host::resume(definitions.clone(), game(), &options, &save).unwrap();
            assert_eq!(warnings, []);
            play.restart_host(host);
        }
    }
}

#[test]
fn the_ground_is_as_built_on_every_machine() {
    for seed in seeds().filter(|seed| seeds().count() < 50 || seed % 25 == 0) {
        let outcome = panic::catch_unwind(|| run(seed, false));
        assert!(outcome.is_ok(), "replay it with DRIFTLANDS_SEEDS={seed}");
    }
}

#[test]
#[should_panic(expected = "building: the things are not as planned")]
fn a_trace_of_a_failed_command_is_noticed() {
    run(0, true);
}
