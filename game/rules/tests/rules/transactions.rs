//! A command or a hook that fails leaves no trace.

use crate::{
    things_util::{self, Scripted, in_tick},
    util::{DOCK_MS, FIRST, GUEST_PLAYER, HOST, HOST_PLAYER, failure},
};
use driftlands_rules::{
    defs::PoolEntry,
    harness::{Harness, MachineId},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::iter::from_fn;

const GOLD: Key<u32> = Key::new("gold");

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Command {
    RefuseAtOnce,
    Succeed,
    Refuse,
    Panic,
    Misread,
}

/// Uses every method of `Turn` in one command.
struct Busy;

impl Game for Busy {
    type Command = Command;
    type Replicated = u8;
    type Saved = ();

    fn started(&mut self, turn: &mut Turn<Self>, _: Start) {
        let fire = Spawn::new("fire", None, Point::new(1.5, 1.5)).saved();
        let fire = turn.spawn(fire).unwrap();
        turn.set(fire, GOLD, &1).unwrap();
        turn.set(Owner::World, GOLD, &2).unwrap();
        turn.set(HOST_PLAYER, GOLD, &3).unwrap();
    }

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, ends: Command) -> Result<(), Refusal> {
        if !matches!(ends, Command::RefuseAtOnce) {
            change_everything(turn, by);
        }
        match ends {
            Command::Succeed => Ok(()),
            Command::RefuseAtOnce | Command::Refuse => Err(Refusal::Spent),
            Command::Panic => panic!("a bug"),
            Command::Misread => {
                turn.world().value(Owner::World, Key::<bool>::new("gold"));
                Ok(())
            }
        }
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

fn change_everything(turn: &mut Turn<Busy>, by: &Order) {
    let fire = turn.world().entities_of_kind("fire")[0].id;
    let enemy = turn.world().entities().last().unwrap().id;
    turn.harvest(by, 0, 99.0).unwrap();
    turn.harvest(by, 1, 99.0).unwrap();
    turn.regrow(FIRST, 1).unwrap();
    turn.set_look(enemy, 7);
    turn.kill_enemy(enemy).unwrap();
    assert!(turn.move_entity(fire, Point::new(-3.5, 3.5)));
    assert!(turn.despawn(fire));
    let pet = turn.spawn(Spawn::new("pet", None, Point::default()).saved());
    turn.set(pet.unwrap(), GOLD, &4).unwrap();
    turn.set(Owner::World, GOLD, &5).unwrap();
    turn.remove(HOST_PLAYER, GOLD);
    turn.set_private(by.player, GOLD, by.player, &6).unwrap();
    turn.set_solid(ObjectId::new(None, "gate"), false).unwrap();
    assert!(turn.snap(by.player, Point::new(-2.5, 2.5)));
    turn.send(by.player, GOLD, &7).unwrap();
    turn.send_to_all(GOLD, &8).unwrap();
    turn.replicate(0, Some(&9));
    let pool = vec![PoolEntry::new("dunes".into(), 1)];
    turn.set_pool(pool).unwrap();
}

fn played(sender: Option<MachineId>, command: Command) -> (Harness<Busy>, MachineId) {
    let mut play = things_util::start(Busy);
    let guest = play.join(GUEST_PLAYER);
    play.run_until(DOCK_MS + 100);
    play.command(sender.unwrap_or(guest), Some(FIRST), &command);
    play.run_for(1_000);
    (play, guest)
}

/// All that each machine has and has heard, but for the refusal.
fn traces(play: &Harness<Busy>) -> Vec<String> {
    let mut traces = Vec::new();
    for id in play.machines() {
        let world = play.machine(id).world();
        let engine = play.engine(id);
        let doors: Vec<_> = world.passable_objects().collect();
        let near = world.near(Point::new(1.5, 1.5), 1.0);
        let placed: Vec<_> = world
            .entities()
            .iter()
            .map(|it| engine.placed(it.id))
            .collect();
        traces.push(format!("{:?}", (world.entities(), placed, near, doors)));
        traces.push(format!(
            "{:?}",
            (world.lands()[0].swings(), world.schedule())
        ));
        traces.push(format!(
            "{:?}",
            (world.values(GOLD), world.replicated::<u8>(0))
        ));
        traces.push(format!("{:?}", (engine.messages(), engine.snaps())));
        traces.push(format!("{:?}", engine.value_changes()));
    }
    traces
}

#[test]
fn a_command_that_fails_leaves_no_trace_on_any_machine() {
    for sender in [Some(HOST), None] {
        let (untouched, _) = played(sender, Command::RefuseAtOnce);
        for command in [Command::Refuse, Command::Panic, Command::Misread] {
            assert_eq!(traces(&played(sender, command).0), traces(&untouched));
        }
        let (refused, _) = played(sender, Command::Refuse);
        assert_eq!(refused.host().try_save(), untouched.host().try_save());

        let done = traces(&played(sender, Command::Succeed).0);
        let mut pairs = done.into_iter().zip(traces(&untouched));
        assert!(pairs.all(|(done, untouched)| done != untouched));
    }
}

#[test]
fn a_panic_refuses_its_command_and_the_host_lives() {
    let (mut play, guest) = played(None, Command::Panic);
    assert_eq!(play.engine(guest).refusals(), [Refusal::Panicked]);
    let notice = from_fn(|| play.host_mut().poll_notice()).last().unwrap();
    assert!(notice.ends_with("was undone: a bug"), "{notice}");

    play.command(guest, Some(FIRST), &Command::Succeed);
    play.run_for(100);
    assert_eq!(play.engine(guest).outcomes()[1].result, Ok(()));
}

#[test]
fn a_command_that_misreads_names_the_key() {
    let (play, guest) = played(None, Command::Misread);
    let reason = play.engine(guest).refusals()[0].to_string();
    assert!(reason.starts_with("the value `gold` of world"), "{reason}");
}

#[test]
fn a_hook_that_has_one_chance_and_misreads_ends_the_session_unsaved() {
    let mut play = things_util::start(Scripted::default());
    play.run_until(DOCK_MS + 100);
    in_tick(&mut play, |turn| {
        turn.remove(FIRST, things_util::GREETING);
        turn.set(FIRST, Key::new("greeting"), &1).unwrap();
    });
    play.run_for(20_000);
    let finding = play.host().try_save().unwrap_err();
    assert!(
        finding.message.starts_with("`Game::evicted` has failed"),
        "{finding}"
    );
    assert_eq!(failure(&play, HOST), &*finding);
}

#[test]
fn a_panic_in_a_hook_ends_the_session_unsaved() {
    let mut play = things_util::start(Scripted::default());
    let guest = play.join(GUEST_PLAYER);
    in_tick(&mut play, |turn| turn.set(Owner::World, GOLD, &1)).unwrap();
    play.host().game().run_in_next_tick(|turn| {
        turn.set(Owner::World, GOLD, &2).unwrap();
        panic!("a bug");
    });
    play.run_for(100);

    let finding = failure(&play, HOST);
    assert_eq!(finding.rule, "game.panic");
    assert!(finding.message.contains("`Game::tick`"), "{finding}");
    assert_eq!(*play.host().try_save().unwrap_err(), *finding);
    assert_eq!(failure(&play, guest).message, finding.message);
    assert_eq!(
        play.machine(guest).world().value(Owner::World, GOLD),
        Some(1)
    );
}
