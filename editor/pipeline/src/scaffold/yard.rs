//! The sign, the lever, the door and the palisades that the sample and the starter both have.

use driftlands::rules::{
    Cell,
    defs::{Object, Property},
};

/// A sign that says `text`.
pub fn sign(cell: Cell, text: &str) -> Object {
    let mut sign = solid("sign", "sign", cell);
    let text = Property::Text(text.into());
    sign.properties.insert("text".into(), text);
    sign
}

/// A lever, and the door that it is linked to.
pub fn lever_and_door(lever: Cell, door: Cell) -> [Object; 2] {
    let door = solid("door", "door", door);
    let mut lever = solid("lever", "lever", lever);
    let object = door.id.clone();
    let link = Property::Object { object };
    lever.properties.insert("door".into(), link);
    [lever, door]
}

/// A palisade on each of `cells`.
pub fn palisades(cells: &[[i32; 2]]) -> Vec<Object> {
    let mut objects = Vec::new();
    for (number, &cell) in (1..).zip(cells) {
        let id = format!("palisade_{number}");
        objects.push(solid(&id, "palisade", cell.into()));
    }
    objects
}

/// What stands round the chest of the starter's land, which is on `chest`.
pub(crate) fn around(chest: Cell) -> Vec<Object> {
    let at = |x, y| chest + Cell::new(x, y);
    let mut objects = vec![sign(at(-1, -2), "Swing at the lever to open the door.")];
    objects.extend(lever_and_door(at(3, -1), at(0, -1)));
    let ring = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1]];
    objects.extend(palisades(&ring.map(|[x, y]| at(x, y).into())));
    objects
}

fn solid(id: &str, kind: &str, cell: Cell) -> Object {
    let mut object = Object::new(id, kind, cell);
    object.solid = true;
    object
}
