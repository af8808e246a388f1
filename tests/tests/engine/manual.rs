//! The manual's Rust examples are excerpts of code that is compiled. The tutorial's are in this file.

use driftlands::{prelude::*, rules::harness::Harness};
use std::fs;

/// Each page, with the file that its examples come from.
const EXAMPLES: [(&str, &str); 7] = [
    ("tutorial.md", "tests/tests/engine/manual.rs"),
    ("guides/existing-game.md", "game/src/lib.rs"),
    ("guides/menu.md", "game/src/menu/mod.rs"),
    ("guides/game-rules.md", "game/rules/tests/rules/chests.rs"),
    ("guides/building.md", "game/rules/tests/rules/farm.rs"),
    ("guides/moving.md", "game/rules/tests/rules/pet_and_crab.rs"),
    (
        "guides/updating.md",
        "game/rules/tests/rules/inventory_v2.rs",
    ),
];

/// The code, less its indentation and the marks of a doc comment.
fn bare(code: &str) -> String {
    code.replace("//!", "").split_whitespace().collect()
}

#[test]
fn each_example_is_compiled() {
    for (page, source) in EXAMPLES {
        let text = fs::read_to_string(format!("../docs/{page}")).unwrap();
        let code = bare(&fs::read_to_string(format!("../{source}")).unwrap());
        assert!(text.contains("```rust"), "{page} has no example");
        for block in text.split("```rust").skip(1) {
            let (example, _) = block.split_once("```").unwrap();
            assert!(code.contains(&bare(example)), "{source} lacks:{example}");
        }
    }
}

const SEED: u64 = 1;
const PLAYER: PlayerId = PlayerId(1);
const LOOT: Key<u32> = Key::new("loot");

struct Rules;

impl Game for Rules {
    type Command = ();
    type Replicated = ();
    type Saved = ();

    fn docked(&mut self, turn: &mut Turn<Self>, _: DockingId, start: Start) {
        // A land docks again when a saved world resumes.
        if start == Start::Resumed {
            return;
        }
        for entity in turn.world().entities_of_kind("player") {
            if let EntityKind::Player(player) = entity.kind {
                let loot = turn.world().value(player, LOOT).unwrap_or(0);
                _ = turn.set(player, LOOT, &(loot + 5));
            }
        }
    }

    fn resolve(&mut self, _: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        Ok(())
    }

    fn save(&self) {}

    fn restore(&mut self, (): ()) {}
}

// Here it plays the sample's lands. By 12 s one has docked, as in a new project.
#[test]
fn a_docking_gives_loot() {
    let mut play = Harness::for_project("..", Rules, &HostOptions::new(SEED, None));
    let guest = play.join(PLAYER);
    play.run_for(12_000);
    assert_eq!(play.machine(guest).world().value(PLAYER, LOOT), Some(5));
}
