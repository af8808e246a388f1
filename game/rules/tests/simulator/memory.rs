//! Lands that remember, in a world of their own: few templates on many piers, so that one is often
//! on two, and a project whose lands are renamed between restarts.

use crate::{dice::Dice, seeds};
use driftlands_rules::{
    Host, Save, SaveContents, Sources, TemplateId,
    defs::{Object, Seconds},
    harness::{Harness, MachineId, sample_sources},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

const USES: Key<u32> = Key::new("uses");
const LOOT: Key<u32> = Key::new("loot");
/// It runs for one in so many of the simulator's seeds.
const SEED_STEP: usize = 25;

#[derive(Serialize, Deserialize)]
enum Deed {
    UseShrine,
    SwingDoor,
    Keep { cell: Cell, is_fixed: bool },
    Take(EntityId),
}

/// What the game has done. It knows each land by its width, which no rename changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Keeper {
    uses: BTreeMap<i32, u32>,
    open_doors: BTreeMap<i32, bool>,
    /// Each with its land, and its cell in that land's own grid.
    things: BTreeMap<EntityId, (i32, Cell)>,
    returns: usize,
}

fn width_of(world: &World, land: DockingId) -> i32 {
    let template = world.template_of(land).unwrap();
    let walkable = &world.definitions().land(template).unwrap().cells.walkable;
    walkable.high().x - walkable.low().x
}

fn kept_things(world: &World) -> Vec<Entity> {
    ["statue", "chest"]
        .map(|kind| world.entities_of_kind(kind))
        .concat()
}

impl Keeper {
    fn act(&mut self, turn: &mut Turn<Self>, land: DockingId, deed: Deed) -> Result<(), Refusal> {
        let width = width_of(turn.world(), land);
        match deed {
            Deed::UseShrine => {
                let shrine = turn.world().lasting(ObjectId::new(Some(land), "shrine"));
                let uses = turn.world().value(shrine, USES).unwrap_or(0);
                turn.set(shrine, USES, &(uses + 1))?;
                *self.uses.entry(width).or_default() += 1;
            }
            Deed::SwingDoor => {
                let is_open = self.open_doors.entry(width).or_default();
                turn.set_solid_for_good(ObjectId::new(Some(land), "door"), *is_open)?;
                *is_open = !*is_open;
            }
            Deed::Keep { cell, is_fixed } => {
                let at = (cell + turn.world().land(land).unwrap().offset()).centre();
                // The two kinds keep to their own halves, so that none is ever moved aside.
                let spawn = if is_fixed {
                    Spawn::new("chest", Some(land), at).fixed(Footing::Solid)
                } else {
                    Spawn::new("statue", Some(land), at)
                };
                let id = turn.spawn(spawn.kept())?;
                turn.set(id, LOOT, &id.0)?;
                assert!(self.things.insert(id, (width, cell)).is_none());
            }
            Deed::Take(id) => {
                if turn.despawn(id) {
                    self.things.remove(&id);
                }
            }
        }
        Ok(())
    }
}

impl Game for Keeper {
    /// With whether it fails at its end.
    type Command = (Deed, bool);
    type Replicated = ();
    type Saved = Self;

    fn resolve(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        (deed, fails): (Deed, bool),
    ) -> Result<(), Refusal> {
        let land = order.land.ok_or(Refusal::Missing)?;
        if fails {
            self.clone().act(turn, land, deed)?;
            return Err(Refusal::Spent);
        }
        self.act(turn, land, deed)
    }

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, start: Start) {
        let world = turn.world();
        for (&id, &(width, cell)) in &self.things {
            if start == Start::New && width == width_of(world, land) {
                let cell = cell + world.land(land).unwrap().offset();
                let entity = world.entity(id);
                let must_wait = world.built_on(cell).next().is_some();
                assert!(entity.is_some() || must_wait, "kept: {id:?} is not back");
                self.returns += usize::from(entity.is_some_and(|it| it.kind.land() == Some(land)));
            }
        }
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, saved: Self) {
        *self = saved;
    }
}

#[test]
fn lands_forget_nothing_and_double_nothing() {
    let mut returns = 0;
    for seed in seeds().step_by(SEED_STEP) {
        println!("seed {seed}");
        returns += run(seed);
    }
    assert!(returns > 0 || seeds().count() < 100, "nothing came back");
}

/// Gives how many kept things came back.
fn run(seed: u64) -> usize {
    let dice = &mut Dice::new(seed);
    let options = HostOptions::new(seed, Some(PlayerId(1)));
    let mut sources = project(dice);
    let validated = |sources: &Sources| Arc::new(sources.clone().validate().unwrap());
    let mut play = Harness::new(validated(&sources), Keeper::default(), &options);
    let mut older = play.host().try_save().unwrap();
    for _ in 0..120 {
        act(&mut play, dice);
        let machines = play.machines().count() as u64;
        if machines < 3 && dice.one_in(10) {
            let guest = play.join(PlayerId(machines + 1));
            play.set_latency(guest, dice.roll(0..2) * dice.roll(0..400));
        }
        play.step(dice.roll_skewed(300, 3_000));
        assert_eq!(play.machine(MachineId::HOST).ending(), None);
        for id in play.machines() {
            check_machine(&play, id);
        }
        if dice.one_in(15) {
            older = Save::from_bytes(&play.host().try_save().unwrap().to_bytes()).unwrap();
            check_save(&older, play.host().game());
        }
        if dice.one_in(30) {
            for _ in 0..dice.roll(0..4) {
                rename_any(&mut sources, dice);
            }
            let game = Keeper::default();
            let (host, warnings) =
                Host::resume(validated(&sources), game, &options, &older).unwrap();
            assert_eq!(warnings, [], "renames: a save has noticed one");
            play = Harness::around(host);
        }
    }
    play.host().game().returns
}

fn project(dice: &mut Dice) -> Sources {
    let mut sources = sample_sources();
    for land in sources.lands.values_mut() {
        let mut door = Object::new("door", "door", Cell::new(0, 0));
        door.solid = true;
        let shrine = Object::new("shrine", "shrine", Cell::new(0, 2));
        land.cells.as_mut().unwrap().objects = vec![door, shrine];
        land.template.as_mut().unwrap().enemies.count = 0;
    }
    let config = sources.config.as_mut().unwrap();
    config.tide.period_seconds = Seconds(5.0);
    config.tide.window_seconds = Seconds(dice.roll(1..5) as f64);
    config.tide.eviction_grace_seconds = Seconds(0.5);
    config.tide.preload_lead_seconds = Seconds(1.0);
    config.sockets.truncate(dice.roll(2..5) as usize);
    // A paced tide, too, must draw the same lands whatever they are called.
    if dice.one_in(2) {
        config.pool[1].rest_cycles = 1;
        config.pool[2].unique = true;
    }
    for socket in &mut config.sockets {
        socket.offset_seconds = Seconds(dice.roll(0..5) as f64);
    }
    sources
}

/// Does what `lands rename` does. There are few ids, so each is soon used again.
fn rename_any(sources: &mut Sources, dice: &mut Dice) {
    let ids = ["meadow", "dunes", "crag", "lea"].map(TemplateId::from);
    let (taken, free): (Vec<_>, Vec<_>) =
        ids.iter().partition(|id| sources.lands.contains_key(*id));
    let (old, new) = (*dice.pick(&taken).unwrap(), free[0]);
    let former_id = sources.next_former_id(old);
    let mut land = sources.lands.remove(old).unwrap();
    let template = land.template.as_mut().unwrap();
    template.key = format!("land/{new}");
    template.former_ids.push(former_id);
    sources.lands.insert(new.clone(), land);
    let config = sources.config.as_mut().unwrap();
    let pooled = config.pool.iter_mut().map(|entry| &mut entry.template);
    for id in pooled.chain(&mut config.starting_templates) {
        if id == old {
            *id = new.clone();
        }
    }
}

fn act(play: &mut Harness<Keeper>, dice: &mut Dice) {
    let id = *dice.pick(&Vec::from_iter(play.machines())).unwrap();
    let world = play.machine(id).world();
    let Some(land) = dice.pick(world.lands()).map(Land::id) else {
        return;
    };
    let deed = match (dice.roll(0..8), dice.pick(&kept_things(world))) {
        (0, _) => Deed::SwingDoor,
        (1, Some(thing)) => Deed::Take(thing.id),
        (2..5, _) => {
            let is_fixed = dice.one_in(2);
            let cell = Cell::new(if is_fixed { 1 } else { -1 }, dice.roll(0..3) as i32 - 1);
            Deed::Keep { cell, is_fixed }
        }
        _ => Deed::UseShrine,
    };
    play.command(id, Some(land), &(deed, dice.one_in(4)));
}

fn check_machine(play: &Harness<Keeper>, id: MachineId) {
    let world = play.machine(id).world();
    for thing in kept_things(world) {
        let loot = world.value(thing.id, LOOT);
        assert_eq!(loot, Some(thing.id.0), "whole: the loot of {thing:?}");
    }
    if id != MachineId::HOST {
        for template in world
            .value_ids()
            .filter_map(|it| world.template_of(it.owner()))
        {
            let mut docked = world.lands().iter().map(|land| &land.docking().template);
            assert!(
                docked.any(|it| it == template),
                "owners: {template} is away"
            );
        }
        if !play.is_caught_up(id) {
            return;
        }
    }
    let game = play.host().game();
    for land in world.lands().iter().map(Land::id) {
        let width = width_of(world, land);
        let uses = world.value(world.lasting(ObjectId::new(Some(land), "shrine")), USES);
        assert_eq!(uses, game.uses.get(&width).copied(), "lasting: the shrine");
        let door = world.object(ObjectId::new(Some(land), "door")).unwrap();
        let is_open = game.open_doors.get(&width) == Some(&true);
        assert_eq!(door.is_solid(), !is_open, "lasting: the door");
    }
    for thing in kept_things(world) {
        let land = world.land(thing.kind.land().unwrap()).unwrap();
        let place = (
            width_of(world, land.id()),
            thing.pose.at.cell() - land.offset(),
        );
        assert_eq!(game.things.get(&thing.id), Some(&place), "kept: {thing:?}");
    }
}

fn check_save(save: &Save, game: &Keeper) {
    let entities = SaveContents::of(save.clone()).entities;
    let mut found = Vec::from_iter(entities.into_iter().map(|entity| entity.owner));
    let mut expected = Vec::from_iter(game.things.keys().map(|id| format!("entity:{}", id.0)));
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "kept: the save has each thing once");
}
