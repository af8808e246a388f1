//! What players carry, and the harvesting that gives most of it.

use crate::{
    REACH,
    cue::{self, Sound},
};
use driftlands_rules::{defs::Kind, prelude::*};
use std::collections::BTreeMap;

/// How many of each item a player has, by the item's kind.
pub type Inventory = BTreeMap<String, u32>;

pub const INVENTORY: Key<Inventory> = Key::new("inventory");

/// The item that a player gets for beating an enemy.
pub const TROPHY: &str = "beaten";
/// Unlocks one vault.
pub const KEY: &str = "key";
/// A guardian's core, which relights the lighthouse.
pub const FLAME: &str = "flame";

/// What `player` carries. It works on any machine.
pub fn of(world: &World, player: PlayerId) -> Inventory {
    world.value(player, INVENTORY).unwrap_or_default()
}

pub fn count(inventory: &Inventory, item: &str) -> u32 {
    inventory.get(item).copied().unwrap_or(0)
}

pub fn harvest(turn: &mut Turn<impl Game>, order: &Order, index: u16) -> Result<(), Refusal> {
    // This refuses a node that does not exist, so the indexing below is safe.
    turn.harvest(order, index, REACH)?;
    let world = turn.world();
    let land = order
        .land
        .and_then(|id| world.land(id))
        .ok_or(Refusal::Missing)?;
    let node = &land.instance().nodes[usize::from(index)];
    let at = (node.cell + land.offset()).centre();
    let config = world.definitions().config();
    let name = config.node_of(node).ok_or(Refusal::Missing)?.kind;
    let (item, amount) = loot_of(name, world.kind(name));
    let item = item.to_owned();
    give(turn, order.player, &item, amount)?;
    cue::send_with_loot(turn, Sound::Harvest, at, &item);
    Ok(())
}

/// The item that a swing at a node of the kind `name` gives, and how many: its `loot` and `amount`,
/// or else one of its own name.
pub fn loot_of<'a>(name: &'a str, kind: Option<&'a Kind>) -> (&'a str, u32) {
    let item = kind.and_then(|kind| kind.text("loot"));
    let amount = kind.and_then(|kind| kind.number("amount"));
    (item.unwrap_or(name), amount.unwrap_or(1.0) as u32)
}

pub fn give(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    item: &str,
    amount: u32,
) -> Result<(), Refusal> {
    let mut inventory = of(turn.world(), player);
    let count = inventory.entry(item.to_owned()).or_default();
    *count = count.saturating_add(amount);
    turn.set(player, INVENTORY, &inventory)
}

/// What `inventory` lacks of `cost`, in words such as `3 driftwood and 1 flame`. `None` if it is enough.
pub fn shortfall(inventory: &Inventory, cost: &[(&str, u32)]) -> Option<String> {
    let mut lacking = Vec::new();
    for &(item, amount) in cost {
        let missing = amount.saturating_sub(count(inventory, item));
        if missing > 0 {
            lacking.push(format!("{missing} {item}"));
        }
    }
    if lacking.is_empty() {
        return None;
    }
    Some(lacking.join(" and "))
}

/// Refuses, and says what is lacking, unless `inventory` has all of `cost`.
pub fn afford(inventory: &Inventory, cost: &[(&str, u32)]) -> Result<(), Refusal> {
    match shortfall(inventory, cost) {
        Some(lacking) => Err(Refusal::Game(format!("you lack {lacking}"))),
        None => Ok(()),
    }
}

/// Takes all of `cost` from `player`, or nothing.
pub fn spend(
    turn: &mut Turn<impl Game>,
    player: PlayerId,
    cost: &[(&str, u32)],
) -> Result<(), Refusal> {
    let mut inventory = of(turn.world(), player);
    afford(&inventory, cost)?;
    for &(item, amount) in cost {
        inventory.insert(item.to_owned(), count(&inventory, item) - amount);
    }
    inventory.retain(|_, count| *count > 0);
    turn.set(player, INVENTORY, &inventory)
}
