//! What games usually mean by the names of layers, classes and properties.
//!
//! Names are compared word by word and in any case, so `house-collisions`, `HouseCollisions` and
//! `HOUSE_COLLISIONS2` are alike, and `Cover` has nothing to do with `over`.

use crate::map::Properties;
use driftlands_rules::defs::Property;

/// These name what blocks and say nothing of how it looks.
const COLLISION: &str = "collision collisions collide collides collider colliders collidable \
    collidables colliding blocked blocking blocker blockers impassable unwalkable nonwalkable nowalk";
/// These name things that block.
const OBSTACLE: &str = "wall walls solid solids obstacle obstacles barrier barriers \
    boundary boundaries";
/// With one of these, a name is about something near a wall.
const TRIMMING: &str = "decor decoration decorations deco detail details shadow shadows top tops \
    back background bg";
const NEGATION: &str = "no non not without";
/// These add nothing to a name.
const FILLER: &str = "layer layers tile tiles map data mask object objects is has can ge invisible";
const OVERHEAD: &str = "above over overhead canopy foreground roof roofs rooftop rooftops \
    treetop treetops aboveplayer overplayer ceiling";
const FLOOR: &str = "ground floor floors path paths road roads grass dirt sand terrain hill hills \
    bridge bridges base land street streets carpet carpets stairs";
/// What lies around a land, and is not walked on.
const SURROUNDINGS: &str = "water sea ocean shallows shore foam waves lava sky void";
/// The IntGrid values that block, besides those that name an obstacle.
const IMPASSABLE_VALUE: &str = "water lava cliff cliffs pit pits hole holes rock rocks";
/// The values of a collision IntGrid that do not block.
const PASSABLE_VALUE: &str = "ground floor path road grass bridge stairs ladder ladders door \
    doors empty open walkable";

/// These say nothing of what the objects in a layer are.
const ANY_OBJECT: &str = "layer layers group groups tile tiles map level data entity entities thing \
    things stuff misc other others main default new copy of and the sprite sprites shapes game \
    gameplay logic meta calque capa camada livello de d di слой объектов オブジェクトレイヤー 对象层";
/// What is only looked at, in the singular.
const SCENERY: &str = "prop scenery environment nature furniture foliage vegetation plant tree \
    forest bush shrub flower weed rock stone boulder stump log cliff mountain cloud house building \
    structure fence decal doodad clutter debris ornament overlay art graphic visual image";

/// The words of `name`, in lower case. A digit ends a word, and is not part of one.
pub fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|letter: char| !letter.is_alphabetic()) {
        words.extend(split_camel_case(part));
    }
    words
}

/// `PlayerStart2` gives `player` and `start2`.
pub fn split_camel_case(part: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut after_lower_case = false;
    for letter in part.chars() {
        match words.last_mut() {
            Some(word) if !(after_lower_case && letter.is_uppercase()) => {
                word.extend(letter.to_lowercase());
            }
            _ => words.push(letter.to_lowercase().collect()),
        }
        after_lower_case = letter.is_lowercase();
    }
    words
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

fn has_word(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(word, list))
}

/// Whether `name` is one word of `list`, apart from fillers.
fn is_only(name: &str, list: &str) -> bool {
    only_word(name).is_some_and(|word| is_among(&word, list))
}

/// The one word of `name`, apart from fillers.
fn only_word(name: &str) -> Option<String> {
    let mut words = words(name);
    words.retain(|word| !is_among(word, FILLER));
    words.pop().filter(|_| words.is_empty())
}

/// Whether all that is in a layer of this name blocks.
pub fn layer_blocks(name: &str) -> bool {
    let words = words(name);
    for pair in words.windows(2) {
        if is_among(&pair[0], NEGATION) && is_among(&pair[1], "walk walkable passable") {
            return true;
        }
        if is_among(&pair[0], NEGATION)
            && (is_among(&pair[1], COLLISION) || is_among(&pair[1], OBSTACLE))
        {
            return false;
        }
    }
    let lower_case = name.to_lowercase();
    (lower_case.contains("collision") && !lower_case.contains("nocollision"))
        || has_word(name, COLLISION)
        || is_only(name, "blocks")
        || (has_word(name, OBSTACLE) && !has_word(name, TRIMMING) && !is_floor(name))
}

/// Whether `name` says that something blocks and nothing else, as `Collision` does.
pub fn is_only_collision(name: &str) -> bool {
    let without_remark = name.split('(').next().unwrap_or_default();
    is_only(
        without_remark,
        "collision collisions collider colliders collisionlayer collisionmap meta",
    )
}

/// Whether a tile's shape of this name only notices a walker.
pub fn is_sensor(name: &str) -> bool {
    has_word(name, "sensor trigger")
}

/// Whether a tile set of this name holds marks, and no art.
pub fn is_set_of_marks(name: &str) -> bool {
    has_word(name, COLLISION) || has_word(name, "meta")
}

/// Whether a tile or an object of this class is a wall.
pub fn class_blocks(class: &str) -> bool {
    match only_word(class) {
        Some(word) => is_among(&word, COLLISION) || is_among(&word, OBSTACLE),
        None => words(class) == ["collision", "line"],
    }
}

/// Whether a wall of this name is not meant to be seen, as `blocker` and `InvisibleWall` are not.
/// A tree that is `collidable` is.
pub fn is_unseen_wall(name: &str) -> bool {
    let is_said_of_art = has_word(name, "collide collides collidable colliding");
    has_word(name, "invisible") || (has_word(name, COLLISION) && !is_said_of_art)
}

/// What a layer's name calls one of its objects: `chest` for `Chests 2`, and nothing for `Objects`.
pub fn thing_of_layer(name: &str) -> Option<String> {
    let mut words = words(name);
    // Tiled calls a new layer `Object Layer 1`, `Objektebene 1` and so on.
    words.retain(|word| !is_among(word, ANY_OBJECT) && !word.starts_with("obje"));
    let last = singular(&words.pop()?);
    words.push(last);
    Some(words.join(" "))
}

fn singular(word: &str) -> String {
    const ENDINGS: &str = "ss:ss us:us is:is mbies:mbie okies:okie ies:y ches:ch shes:sh sses:ss \
        oxes:ox lves:lf s:";
    for (plural, one) in ENDINGS.split(' ').filter_map(|pair| pair.split_once(':')) {
        if let Some(stem) = word.strip_suffix(plural).filter(|stem| !stem.is_empty()) {
            return format!("{stem}{one}");
        }
    }
    word.to_owned()
}

/// Whether a [`thing_of_layer`] is part of the picture, and nothing that a game acts on.
pub fn is_scenery(thing: &str) -> bool {
    let last = words(thing).pop().unwrap_or_default();
    let lists = [SCENERY, FLOOR, SURROUNDINGS, OVERHEAD];
    lists.iter().any(|list| is_among(&last, list)) || has_word(thing, TRIMMING)
}

/// What a property such as `type` says that its owner is, unless that is only a wall.
pub fn type_property(properties: &Properties) -> Option<&str> {
    ["type", "class", "kind"].into_iter().find_map(|wanted| {
        let mut all = properties.iter();
        let (_, value) = all.find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        let is_a_name = |text: &&str| text.chars().any(char::is_alphabetic) && !class_blocks(text);
        value.as_text().filter(is_a_name)
    })
}

/// Whether this IntGrid value blocks. `in_collision_layer` is whether its layer's name says so.
pub fn value_blocks(name: &str, in_collision_layer: bool) -> bool {
    if has_word(name, OBSTACLE) || has_word(name, COLLISION) {
        return !has_word(name, NEGATION) && !has_word(name, TRIMMING);
    }
    !has_word(name, PASSABLE_VALUE) && (in_collision_layer || has_word(name, IMPASSABLE_VALUE))
}

/// The name of the property that says that its owner blocks, if there is one.
pub fn blocking_property(properties: &Properties) -> Option<&str> {
    for (name, value) in properties {
        // A map may have a great many properties, and the value is the quicker to judge.
        let blocks = match (truth(value), value.as_text()) {
            (Some(false), _) => is_only(name, "walkable passable"),
            (Some(true), _) => class_blocks(name) || is_only(name, "block blocks"),
            (None, Some(text)) => is_only(name, "type class") && class_blocks(text),
            (None, None) => false,
        };
        if blocks {
            return Some(name);
        }
    }
    None
}

/// Whether `properties` say outright that their owner does not block, as `collides = false` does.
pub fn say_open(properties: &Properties) -> bool {
    let mut opposites = Properties::new();
    for (name, value) in properties {
        if let Some(truth) = truth(value) {
            opposites.insert(name.clone(), Property::Boolean(!truth));
        }
    }
    blocking_property(properties).is_none() && blocking_property(&opposites).is_some()
}

/// The name of the property that makes its tile deep water, if there is one. Its value may be a speed.
pub fn water_property(properties: &Properties) -> Option<&str> {
    let mut all = properties.iter();
    let (name, value) = all.find(|(name, _)| is_only(name, "surfable swimmable"))?;
    let is_off = value.as_boolean() == Some(false) || value.as_text() == Some("false");
    (!is_off).then_some(name)
}

/// `value` as a yes or a no. Old maps have only text, where an empty one is a plain tag.
pub fn truth(value: &Property) -> Option<bool> {
    if let Some(number) = value.as_number() {
        return Some(number != 0.0);
    }
    match value.as_text().map(str::to_lowercase).as_deref() {
        Some("true" | "yes" | "1" | "") => Some(true),
        Some("false" | "no" | "0") => Some(false),
        _ => value.as_boolean(),
    }
}

/// Whether a layer of this name is drawn over the players.
pub fn is_overhead(name: &str) -> bool {
    let is_over_something_else = has_word(name, "ground floor water") && !has_word(name, "player");
    name.starts_with("Canopy")
        || is_only(name, "top front upper")
        || is_among(&words(name).concat(), "treetops alwaysfront")
        || (has_word(name, OVERHEAD) && !is_over_something_else)
}

/// Whether a thing of this name is where a player begins, as `PlayerStart` and `Spawn Point` are.
pub fn is_start(name: &str) -> bool {
    const START: &str = "start starting player hero spawn spawnpoint playerstart entrance";
    let is_about_start = |word: &String| {
        is_among(word, START) || is_among(word, "point position pos location default info")
    };
    has_word(name, START) && words(name).iter().all(is_about_start)
}

pub fn is_floor(name: &str) -> bool {
    has_word(name, FLOOR)
}

pub fn is_surroundings(name: &str) -> bool {
    has_word(name, SURROUNDINGS) && !is_floor(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(judge: fn(&str) -> bool, yes: &[&str], no: &[&str]) {
        for name in yes {
            assert!(judge(name), "{name}");
        }
        for name in no {
            assert!(!judge(name), "{name}");
        }
    }

    #[test]
    fn names_are_read_by_their_words() {
        check(
            layer_blocks,
            &[
                "COLLISION",
                "house-collisions-over-player",
                "HouseWalls",
                "Obstacles 2",
                "Not walkable",
                "Collision (do not edit)",
                "mapcollisions",
            ],
            &[
                "No collision",
                "Wall shadows",
                "Wallpaper",
                "Floor and Walls",
                "Swallows",
                "Ground",
            ],
        );
        check(
            is_overhead,
            &[
                "Above Player",
                "Over1",
                "over0",
                "trees-over-player",
                "Canopy2",
                "Top layer",
            ],
            &["Cover", "Overlay", "Overworld", "Above ground", "TableTop"],
        );
        check(
            is_only_collision,
            &["Collision Layer 1"],
            &["river-collisions", "Walls"],
        );
    }

    #[test]
    fn a_property_blocks_by_its_name_and_its_value() {
        let blocks = |name: &str, value: Property| {
            blocking_property(&Properties::from([(name.to_owned(), value)])).is_some()
        };
        assert!(blocks("isSolid", Property::Boolean(true)));
        assert!(blocks("Collides", Property::Text("True".into())));
        assert!(blocks("walkable", Property::Number(0.0)));
        assert!(!blocks("collides", Property::Boolean(false)));
        assert!(!blocks("collide_up", Property::Boolean(true)));
        assert!(!blocks("wall", Property::Text("brick".into())));
    }
}
