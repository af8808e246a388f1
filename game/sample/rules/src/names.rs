//! The names that are shown over players.

use driftlands_rules::prelude::*;

pub const NAME: Key<String> = Key::new("name");
const MOST_LETTERS: usize = 20;

const MOODS: [&str; 8] = [
    "Salty", "Brave", "Misty", "Sunny", "Windy", "Merry", "Quiet", "Swift",
];
const ANIMALS: [&str; 8] = [
    "Otter", "Puffin", "Seal", "Heron", "Tern", "Turtle", "Plover", "Marlin",
];

/// The name that `player` has chosen, or else one that follows from their id.
pub fn of(world: &World, player: PlayerId) -> String {
    world.value(player, NAME).unwrap_or_else(|| {
        let [mood, animal, ..] = player.0.to_le_bytes().map(usize::from);
        format!(
            "{} {}",
            MOODS[mood % MOODS.len()],
            ANIMALS[animal % ANIMALS.len()]
        )
    })
}

pub fn set(turn: &mut Turn<impl Game>, player: PlayerId, name: &str) -> Result<(), Refusal> {
    let letters = name.trim().chars().filter(|letter| !letter.is_control());
    let name: String = letters.take(MOST_LETTERS).collect();
    if name.is_empty() {
        turn.remove(player, NAME);
        return Ok(());
    }
    turn.set(player, NAME, &name)
}
