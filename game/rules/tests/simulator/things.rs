//! The game's own things: chests, doors, bosses, arrows and campfires, with a record of each that
//! is kept apart from the library's.

use crate::game::GatheringGame;
use driftlands_rules::{
    Sources,
    defs::{Object, Property},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const OPEN: Key<bool> = Key::new("open");
pub const GOLD: Key<u64> = Key::new("gold");
/// Private to its owner, and always the same as their gold.
pub const PURSE: Key<u64> = Key::new("purse");
pub const HEALTH: Key<u32> = Key::new("health");
pub const VELOCITY: Key<Point> = Key::new("velocity");
/// Every docking has its own id under this, from the tick in which it docks.
pub const NAME_PLATE: Key<DockingId> = Key::new("name plate");
/// Large enough to be sent in pieces.
pub const CHART: Key<Vec<u8>> = Key::new("chart");
/// A message to all, with the count of those that the session has sent.
pub const SHOT: Key<u64> = Key::new("shot");
/// A message to one player, with their id.
pub const WHISPER: Key<PlayerId> = Key::new("whisper");

const CHART_BYTES: usize = 40_000;

/// Gives every land a chest, the lair of its boss and a door, and home a door.
pub fn place_objects(sources: &mut Sources) {
    let solid = |id: &str, cell| {
        let mut object = Object::new(id, id, cell);
        object.solid = true;
        object
    };
    let mut chest = solid("chest", Cell::new(2, 0));
    let lair = Property::Object {
        object: "lair".into(),
    };
    chest.properties.insert("lair".into(), lair);
    for land in sources.lands.values_mut() {
        land.cells.as_mut().unwrap().objects = vec![
            chest.clone(),
            Object::new("lair", "lair", Cell::new(0, 0)),
            solid("door", Cell::new(0, 2)),
        ];
    }
    sources.home.as_mut().unwrap().objects = vec![solid("door", Cell::new(-2, -2))];
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ThingAction {
    Use(ObjectId),
    Shoot(Point),
    LightFire(Cell),
    PutOut(EntityId),
    DrawChart(u8),
}

/// What the game has done. The library's world must agree with it, after any restart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ThingRecords {
    pub opened_chests: BTreeSet<ObjectId>,
    pub open_doors: BTreeSet<ObjectId>,
    pub gold: BTreeMap<PlayerId, u64>,
    /// The health of each living boss.
    pub bosses: BTreeMap<EntityId, u32>,
    pub fires: BTreeMap<EntityId, Cell>,
    /// The byte that fills the chart.
    pub chart: Option<u8>,
    /// Every id that a boss or a fire has had.
    pub saved_ids: BTreeSet<EntityId>,
    pub hits: usize,
    pub evicted_bosses: usize,
    pub evicted_arrows: usize,
}

impl GatheringGame {
    pub fn act_on_thing(
        &mut self,
        turn: &mut Turn<Self>,
        order: &Order,
        action: ThingAction,
    ) -> Result<(), Refusal> {
        match action {
            ThingAction::Use(id) => {
                let object = turn.reach(order, id, 1.5)?;
                match object.kind() {
                    "chest" => self.open_chest(turn, order.player, &object)?,
                    "door" => self.swing_door(turn, &object),
                    _ => return Err(Refusal::Missing),
                }
            }
            ThingAction::Shoot(velocity) => {
                let arrow = turn.spawn(Spawn::new("arrow", order.land, order.at).flying())?;
                turn.set(arrow, VELOCITY, &velocity).unwrap();
                self.shots += 1;
                turn.send_to_all(SHOT, &self.shots).unwrap();
            }
            ThingAction::LightFire(cell) => {
                let fire = self.spawn_saved(turn, Spawn::new("fire", None, cell.centre()))?;
                self.records.things.fires.insert(fire, cell);
            }
            ThingAction::PutOut(id) => {
                if self.records.things.fires.remove(&id).is_some() {
                    assert!(turn.despawn(id), "saved things: the fire {id:?} was gone");
                }
            }
            ThingAction::DrawChart(byte) => {
                turn.set(Owner::World, CHART, &vec![byte; CHART_BYTES])
                    .unwrap();
                self.records.things.chart = Some(byte);
            }
        }
        Ok(())
    }

    fn open_chest(
        &mut self,
        turn: &mut Turn<Self>,
        player: PlayerId,
        chest: &PlacedObject,
    ) -> Result<(), Refusal> {
        let id = chest.id();
        if turn.world().value(id, OPEN).is_some() {
            return Err(Refusal::Spent);
        }
        let is_first = self.records.things.opened_chests.insert(id);
        assert!(is_first, "chests: {id:?} was opened twice");
        turn.set(id, OPEN, &true).unwrap();

        let gold = self.records.things.gold.entry(player).or_default();
        *gold += 1;
        turn.set(player, GOLD, gold).unwrap();
        turn.set_private(player, PURSE, player, gold).unwrap();
        // The player may have left since they gave the command.
        turn.send(player, WHISPER, &player).ok();

        let lair = turn.world().object(chest.linked("lair").unwrap()).unwrap();
        let boss = self.spawn_saved(turn, Spawn::new("boss", id.land(), lair.centre()));
        let boss = boss.unwrap();
        turn.set(boss, HEALTH, &2).unwrap();
        self.records.things.bosses.insert(boss, 2);
        Ok(())
    }

    fn swing_door(&mut self, turn: &mut Turn<Self>, door: &PlacedObject) {
        let open_doors = &mut self.records.things.open_doors;
        let was_open = open_doors.remove(&door.id());
        if !was_open {
            open_doors.insert(door.id());
        }
        turn.set_solid(door.id(), was_open).unwrap();
    }

    fn spawn_saved(&mut self, turn: &mut Turn<Self>, spawn: Spawn) -> Result<EntityId, Refusal> {
        let id = turn.spawn(spawn.saved())?;
        let is_new = self.records.things.saved_ids.insert(id);
        assert!(is_new, "saved things: {id:?} has named another before");
        Ok(id)
    }

    pub fn fly_arrows(&mut self, turn: &mut Turn<Self>, dt_ms: u64) {
        for arrow in turn.world().entities_of_kind("arrow") {
            let velocity = turn.world().value(arrow.id, VELOCITY).unwrap();
            let to = arrow.pose.at + velocity * (dt_ms as f32 / 1000.0);
            if let Some(boss) = turn.world().nearest("boss", to, 1.0) {
                turn.despawn(arrow.id);
                self.hit_boss(turn, boss);
            } else if !turn.move_entity(arrow.id, to) {
                turn.despawn(arrow.id);
            }
        }
    }

    fn hit_boss(&mut self, turn: &mut Turn<Self>, boss: EntityId) {
        let records = &mut self.records.things;
        records.hits += 1;
        let health = records.bosses.remove(&boss).unwrap() - 1;
        if health == 0 {
            turn.despawn(boss);
        } else {
            records.bosses.insert(boss, health);
            turn.set(boss, HEALTH, &health).unwrap();
        }
    }

    /// Checks a step that the library has allowed against the game's own record of the doors.
    pub fn check_step(&self, world: &World, entity: &Entity, to: Point) {
        for object in world.objects(entity.kind.land()) {
            let is_open = self.records.things.open_doors.contains(&object.id());
            let has_entered = object.contains(to) && !object.contains(entity.pose.at);
            assert!(
                !has_entered || is_open || !object.definition().solid,
                "doors: {entity:?} walked into {object:?}"
            );
        }
    }

    /// Forgets the bosses of a land that is about to leave. The library must remove them itself.
    pub fn forget_things_on(&mut self, world: &World, land: DockingId) {
        let records = &mut self.records.things;
        for entity in world.entities() {
            if entity.kind != (EntityKind::Spawned { land: Some(land) }) {
                continue;
            }
            match records.bosses.remove(&entity.id) {
                Some(_) => records.evicted_bosses += 1,
                None => records.evicted_arrows += 1,
            }
        }
    }
}
