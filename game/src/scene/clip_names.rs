//! Reads an action and a direction in a clip's name, and picks the clip for a heading.

use driftlands_rules::Point;

/// How much better another direction must fit before a sprite turns, so that a diagonal does not flicker.
const TURN_MARGIN: f32 = 0.15;
/// How well a clip with no direction fits any heading.
const UNDIRECTED_FIT: f32 = 0.3;

/// The actions that Driftlands knows by several names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Idle,
    Walk,
    Run,
    Hurt,
    Die,
}

impl Verb {
    fn of(word: &str) -> Option<Self> {
        match word {
            "idle" | "stand" | "standing" => Some(Self::Idle),
            "walk" | "walking" | "move" | "moving" | "fly" | "hop" => Some(Self::Walk),
            "run" | "running" | "chase" => Some(Self::Run),
            "hurt" | "hit" | "damage" => Some(Self::Hurt),
            "die" | "death" | "dead" | "dying" => Some(Self::Die),
            _ => None,
        }
    }
}

/// What a name such as `Walk Left` says.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipName {
    /// The words that are no direction.
    pub action: String,
    pub verb: Option<Verb>,
    /// It is one cell long.
    pub direction: Option<Point>,
}

impl ClipName {
    pub fn new(name: &str) -> Self {
        let mut rest = Vec::new();
        let mut sum = Point::default();
        for word in words(name) {
            match direction_of(&word) {
                Some([x, y]) => sum = sum + Point::new(x, y),
                None => rest.push(word),
            }
        }
        let direction = (sum != Point::default()).then(|| sum.unit());
        if rest.is_empty() && direction.is_some() {
            rest.push("walk".to_owned());
        }
        Self {
            verb: rest.last().and_then(|word| Verb::of(word)),
            action: rest.join("_"),
            direction,
        }
    }
}

/// The words of `Walk Left`, `walkLeft` or `walk-left`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if !letter.is_alphanumeric() || (letter.is_uppercase() && follows_lower_case) {
            spaced.push(' ');
        }
        if letter.is_alphanumeric() {
            spaced.extend(letter.to_lowercase());
        }
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn direction_of(word: &str) -> Option<[f32; 2]> {
    match word {
        "west" | "left" | "w" | "l" => Some([-1.0, 0.0]),
        "east" | "right" | "side" | "e" | "r" => Some([1.0, 0.0]),
        "north" | "up" | "back" | "n" | "u" => Some([0.0, 1.0]),
        "south" | "down" | "front" | "s" | "d" => Some([0.0, -1.0]),
        "northwest" | "upleft" | "nw" => Some([-1.0, 1.0]),
        "northeast" | "upright" | "ne" => Some([1.0, 1.0]),
        "southwest" | "downleft" | "sw" => Some([-1.0, -1.0]),
        "southeast" | "downright" | "se" => Some([1.0, -1.0]),
        _ => None,
    }
}

/// A clip, and the way that it faces as it is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    pub clip: usize,
    pub is_mirrored: bool,
    pub direction: Option<Point>,
}

/// The first of `names` that has `verb`. A plain `walk` comes before `sword_walk`.
pub fn first_with(names: &[ClipName], verb: Verb) -> Option<usize> {
    let is_plain = |name: &ClipName| name.verb == Some(verb) && !name.action.contains('_');
    let any = || names.iter().position(|name| name.verb == Some(verb));
    names.iter().position(is_plain).or_else(any)
}

/// Of the clips with the same action as `like`, the one that fits `heading` best. A side that was
/// not drawn is the mirror image of the other.
pub fn facing(names: &[ClipName], like: usize, heading: Point, last: Option<Point>) -> Facing {
    let is_like = |name: &ClipName| name.action == names[like].action;
    let mut best = (f32::MIN, Facing::default());
    // What was drawn comes first, and so wins a tie with a mirror image.
    for is_mirrored in [false, true] {
        for (clip, name) in names.iter().enumerate().filter(|(_, name)| is_like(name)) {
            let sign = if is_mirrored { -1.0 } else { 1.0 };
            let direction = name.direction.map(|it| Point::new(it.x * sign, it.y));
            let fit = match direction {
                Some(way) if direction == last => dot(way, heading) + TURN_MARGIN,
                Some(way) => dot(way, heading),
                None => UNDIRECTED_FIT,
            };
            if fit > best.0 {
                let facing = Facing {
                    clip,
                    is_mirrored,
                    direction,
                };
                best = (fit, facing);
            }
        }
    }
    best.1
}

fn dot(a: Point, b: Point) -> f32 {
    a.x * b.x + a.y * b.y
}
