//! The manual's adventure, grown until its save has every kind of owner and every shape of value.

use crate::v2_manual::adventure::{GOLD, HEALTH, OPEN};
use driftlands::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const BAG: Key<Bag> = Key::new("bag");
/// Private to the player who opened a chest.
pub const RUMOUR: Key<String> = Key::new("rumour");
pub const WEATHER: Key<Weather> = Key::new("weather");
/// Of a campfire.
pub const LIT_BY: Key<PlayerId> = Key::new("lit by");
/// Of the world. It holds the library's own types.
pub const LAST_FIND: Key<Find> = Key::new("last find");
/// Of a door. It takes no bytes.
pub const UNLOCKED: Key<()> = Key::new("unlocked");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bag {
    pub items: Vec<Item>,
    pub in_hand: Option<Tool>,
    pub weight: f32,
    pub debt: i64,
    pub harvests: BTreeMap<u16, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Item {
    Wood(u32),
    Seeds { plant: String, count: u16 },
    Crystal,
    Map(i32, i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    pub name: String,
    pub wear: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Weather {
    Clear,
    Rain { millimetres: f64 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Find {
    pub chest: ObjectId,
    pub land: Option<DockingId>,
    pub by: PlayerId,
    pub at: Point,
    pub cell: Cell,
    pub boss: Option<EntityId>,
}

#[derive(Serialize, Deserialize)]
pub enum Command {
    Open(ObjectId),
    Unlock(ObjectId),
    Harvest(u16),
    Wound(EntityId),
    Kill(EntityId),
    LightFire(Cell),
}

/// As the manual asks, a variant for each version.
#[derive(Serialize, Deserialize)]
pub enum Saved {
    V1(u32),
    V2(Expedition),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Expedition {
    pub commands: BTreeMap<PlayerId, u32>,
    pub diary: Vec<String>,
    pub last_boss: Option<EntityId>,
}

impl Game for Expedition {
    const NAME: &'static str = "expedition";
    const PROTOCOL_VERSION: u32 = 3;
    type Command = Command;
    type Replicated = ();
    type Saved = Saved;

    fn resolve(&mut self, turn: &mut Turn<Self>, by: &Order, does: Command) -> Result<(), Refusal> {
        match does {
            Command::Open(id) => self.open(turn, by, id)?,
            Command::Unlock(id) => {
                turn.reach(by, id, 1.5)?;
                turn.set_solid(id, false)?;
                turn.set(id, UNLOCKED, &())?;
            }
            Command::Harvest(index) => {
                turn.harvest(by, index, 1.5)?;
                let mut bag = turn.world().value(by.player, BAG).unwrap_or_default();
                bag.items.push(Item::Wood(300));
                bag.weight += 1.25;
                *bag.harvests.entry(index).or_default() += 1;
                turn.set(by.player, BAG, &bag)?;
            }
            Command::Wound(id) => {
                let health = turn.world().value(id, HEALTH).unwrap_or(5);
                turn.set(id, HEALTH, &(health - 1))?;
            }
            Command::Kill(id) => turn.kill_enemy(id)?,
            Command::LightFire(cell) => {
                let fire = turn.spawn(Spawn::new("campfire", None, cell.centre()).saved())?;
                turn.set_look(fire, 2);
                turn.set(fire, LIT_BY, &by.player)?;
            }
        }
        *self.commands.entry(by.player).or_default() += 1;
        Ok(())
    }

    fn docked(&mut self, turn: &mut Turn<Self>, land: DockingId, start: Start) {
        if start == Start::New {
            turn.set(land, WEATHER, &Weather::Rain { millimetres: 2.5 }).unwrap();
        }
    }

    fn save(&self) -> Saved {
        Saved::V2(self.clone())
    }

    fn restore(&mut self, saved: Saved) {
        if let Saved::V2(expedition) = saved {
            *self = expedition;
        }
    }
}

impl Expedition {
    fn open(&mut self, turn: &mut Turn<Self>, by: &Order, id: ObjectId) -> Result<(), Refusal> {
        let chest = turn.reach(by, id, 1.5)?;
        if turn.world().value(id, OPEN).is_some() {
            return Err(Refusal::Spent);
        }
        if let Some(lair) = chest.linked("lair").and_then(|id| turn.world().object(id)) {
            let boss = turn.spawn(Spawn::new("boss", id.land(), lair.centre()).flying().saved())?;
            turn.set(boss, HEALTH, &3)?;
            self.last_boss = Some(boss);
        }
        turn.set(id, OPEN, &true)?;
        let gold = turn.world().value(by.player, GOLD).unwrap_or(0);
        turn.set(by.player, GOLD, &(gold + chest.number("gold").unwrap_or(0.0) as u32))?;

        let mut bag = turn.world().value(by.player, BAG).unwrap_or_default();
        let plant = "blåbär".to_owned();
        bag.items.extend([Item::Seeds { plant, count: 20 }, Item::Crystal, Item::Map(-7, 150)]);
        bag.in_hand = Some(Tool { name: "axe".into(), wear: 200 });
        bag.debt -= 5_000_000_000;
        turn.set(by.player, BAG, &bag)?;

        let note = chest.text("note").unwrap_or_default().to_owned();
        turn.set_private(id, RUMOUR, by.player, &note)?;
        turn.set_private(by.player, RUMOUR, by.player, &note)?;
        self.diary.push(note);
        let find = Find {
            chest: id,
            land: id.land(),
            by: by.player,
            at: chest.centre(),
            cell: chest.centre().cell(),
            boss: self.last_boss,
        };
        turn.set(Owner::World, LAST_FIND, &find)
    }
}
