//! Signs. Any object that has a `text` is one.

use crate::REACH;
use driftlands_rules::prelude::*;

/// What the nearest sign says to a player who stands at `at`. It works on any machine.
pub fn text_near(world: &World, at: Point) -> Option<String> {
    world.near(at, REACH).into_iter().find_map(|thing| {
        let Thing::Object(id) = thing else {
            return None;
        };
        let sign = world.object(id)?;
        let text = sign.text("text").filter(|text| !text.is_empty())?;
        Some(text.to_owned())
    })
}
