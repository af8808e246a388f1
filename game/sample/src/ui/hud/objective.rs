//! The line that says what to do next, and how much of its cost the player has.

use crate::rules::{
    buildings::{self, HAVEN, LIGHTHOUSE},
    enemies::{self, GUARDIAN},
    inventory::{self, FLAME, Inventory, KEY},
};
use crate::ui::format::display_name;
use driftlands::rules::World;

/// The next step for a player who carries `carried`. `None` in a project with nothing to build.
pub fn next_step(world: &World, carried: &Inventory) -> Option<String> {
    world.object(LIGHTHOUSE.plot())?;
    let guardians = world.entities_of_kind(GUARDIAN);
    if guardians
        .iter()
        .any(|guardian| enemies::is_living_enemy(world, guardian))
    {
        return Some("A guardian is awake. Beat it, and take its flame.".into());
    }
    let mut unbuilt = buildings::ALL
        .into_iter()
        .filter(|building| world.object(building.plot()).is_some() && !building.is_built(world));
    let Some(building) = unbuilt.next() else {
        let has_come = world.known_templates().iter().any(|land| **land == *HAVEN);
        let text = if has_come {
            "The Haven has answered the light. The sea is yours to explore."
        } else {
            "The lighthouse is lit. Watch the piers for the Haven."
        };
        return Some(text.into());
    };
    let needs_flame = *building == LIGHTHOUSE && inventory::count(carried, FLAME) == 0;
    let mut text = if needs_flame && inventory::count(carried, KEY) == 0 {
        "The lighthouse needs a flame. Find a vault key in a land's chest.".into()
    } else if needs_flame {
        "Unlock a vault that is still shut, and open the chest inside.".into()
    } else if inventory::shortfall(carried, building.cost).is_some() {
        format!("Gather on the lands, to {}.", building.task)
    } else {
        format!("Go home, and {}.", building.task)
    };
    let counts = building.cost.iter().map(|&(item, needed)| {
        let count = inventory::count(carried, item).min(needed);
        format!("{} {count}/{needed}", display_name(item))
    });
    text.push('\n');
    text.push_str(&Vec::from_iter(counts).join("      "));
    Some(text)
}
