//! What stands on the sample's home besides its plots: a sign, and a yard whose door a lever opens.

use driftlands::rules::{
    Cell,
    defs::{Object, Property},
};
use driftlands_pipeline::scaffold::yard;

const WELCOME: &str = "Welcome home. Lands dock at the piers, and leave with the tide. The lever by the campfire opens the boatyard.";

pub fn objects() -> Vec<Object> {
    let mut chest = Object::new("stores", "chest", Cell::new(7, -7));
    chest.solid = true;
    chest.properties.extend([
        ("loot".into(), Property::Text("driftwood".into())),
        ("amount".into(), Property::Number(3.0)),
    ]);
    let mut objects = vec![chest, yard::sign(Cell::new(7, 2), WELCOME)];
    objects.extend(yard::lever_and_door(Cell::new(4, -5), Cell::new(7, -5)));
    // The sea, the rowboat and a palm close the rest.
    objects.extend(yard::palisades(&[[6, -5], [5, -5], [5, -6], [5, -7]]));
    objects
}
