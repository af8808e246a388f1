//! Gives each name of a map its own kind, and turns the map's classes into declarations.

use crate::{
    conventions,
    map::{Class, Map, Object},
    notes::{Notes, quoted},
};
use driftlands_rules::{
    defs::{Kind, KindProperty, Property, PropertyType, Role, id_problem},
    limits,
};
use std::collections::{BTreeMap, BTreeSet};

/// It leaves room for a number or a hash within [`limits::ID_CHARS`].
pub const MAX_NAME_CHARS: usize = 56;
/// For a thing that has no name, or none with a letter.
pub const PLAIN_NAME: &str = "object";

/// How earlier imports named kinds. A game's code relies on those names.
#[derive(Clone, Default)]
pub struct KindNames {
    /// The kind of each class or name of this island.
    pub own: BTreeMap<String, String>,
    /// The same, for the project's other islands.
    pub others: BTreeMap<String, String>,
    /// Kinds that release 0.1.0 gave this island, and that its objects keep.
    pub kept: BTreeSet<String>,
}

/// The kinds of an imported island.
#[derive(Default)]
pub struct Kinds {
    /// The next import's [`KindNames::own`].
    pub by_name: BTreeMap<String, String>,
    /// The next import's [`KindNames::kept`].
    pub kept: BTreeSet<String>,
    /// What the map's classes say of the kinds that its objects have.
    pub classes: BTreeMap<String, Kind>,
}

/// The kind of each of `named`, an object with the name of what it is.
pub fn choose(
    map: &Map,
    named: &[(&Object, &str)],
    known: &KindNames,
    notes: &mut Notes,
) -> (Vec<String>, Kinds) {
    let names = BTreeSet::from_iter(named.iter().map(|&(_, name)| name));
    let mut kinds = Kinds {
        by_name: kinds_by_name(names, known, notes),
        ..Kinds::default()
    };
    let mut chosen = Vec::new();
    let mut instances: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
    let mut renamed = BTreeSet::new();
    for &(object, name) in named {
        let kind = &kinds.by_name[name];
        let old = first_kind(object).filter(|old| old != kind && known.kept.contains(old));
        if let Some(old) = &old {
            renamed.insert(format!("{old}` for `{kind}"));
            kinds.kept.insert(old.clone());
        } else if map.classes.contains_key(&object.class) {
            instances.entry(&object.class).or_default().push(object);
        }
        chosen.push(old.unwrap_or_else(|| kind.clone()));
    }
    if !renamed.is_empty() {
        notes.add(format!(
            "Kept the kinds that an earlier release gave: {}. Once your game knows the new ones, remove `keptKinds` from import.json and import again.",
            quoted(renamed.iter().map(String::as_str))
        ));
    }

    for (&name, objects) in &instances {
        if let Some(kind) = kinds.by_name.get(name.trim()) {
            let declaration = declaration(map, &map.classes[name], objects);
            kinds.classes.entry(kind.clone()).or_insert(declaration);
        }
    }
    (chosen, kinds)
}

/// Names that differ only in letter case and spacing are one kind. No others are.
fn kinds_by_name(
    names: BTreeSet<&str>,
    known: &KindNames,
    notes: &mut Notes,
) -> BTreeMap<String, String> {
    let own = known.own.iter();
    let own = own.filter(|(name, _)| names.contains(name.as_str()));
    let mut remembered = BTreeMap::new();
    let mut owners = BTreeMap::new();
    for (name, kind) in known.others.iter().chain(own) {
        if id_problem(kind).is_none() {
            remembered.insert(name.as_str(), kind);
            owners.insert(kind.clone(), name.as_str());
        }
    }

    // `Epee` has a better claim to `epee` than `Épée` has.
    let mut names = Vec::from_iter(names);
    names.sort_by_key(|name| !name.is_ascii());
    let mut by_name = BTreeMap::new();
    let mut spelt_anew = Vec::new();
    let mut names_of: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for name in names {
        let id = to_id(name);
        let mut kind = remembered.get(name).map_or(&id, |&kind| kind).clone();
        let owner = *owners.entry(kind.clone()).or_insert(name);
        if !remembered.contains_key(name) && spelling(owner) != spelling(name) {
            kind += &format!(
                "_{}",
                &blake3::hash(spelling(name).as_bytes()).to_hex()[..6]
            );
        }
        if kind != id || !name.is_ascii() {
            spelt_anew.push(format!("{name}` is `{kind}"));
        }
        names_of.entry(kind.clone()).or_default().push(name);
        by_name.insert(name.to_owned(), kind);
    }
    notes.inferred(
        "Kinds, in the letters of an id and each its own",
        spelt_anew.iter().map(String::as_str),
        "`kinds` in import.json changes one",
    );
    names_of.retain(|_, names| names.len() > 1);
    let shared = Vec::from_iter(names_of.values().map(|names| names.join("` and `")));
    notes.inferred(
        "One kind, though spelt in several ways",
        shared.iter().map(String::as_str),
        "`kinds` in import.json parts them",
    );
    by_name
}

fn spelling(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-', '\''], "")
}

/// `Old Chest` and `OldChest` give `old_chest`, `Épée` gives `epee`, and `Сундук` gives `sunduk`.
pub fn to_id(name: &str) -> String {
    ascii_id(&deunicode::deunicode_with_tofu(name, " "))
}

/// The kind that release 0.1.0 gave `object`. It read only classes and names, and only their ASCII.
fn first_kind(object: &Object) -> Option<String> {
    if !object.class.trim().is_empty() {
        return Some(ascii_id(&object.class));
    }
    let is_bare = object.name.trim().is_empty() && object.properties.is_empty();
    (!is_bare).then(|| ascii_id(&object.name))
}

fn ascii_id(name: &str) -> String {
    let mut words = Vec::new();
    for part in name
        .replace('\'', "")
        .split(|letter: char| !letter.is_ascii_alphanumeric())
    {
        words.extend(conventions::split_camel_case(part));
    }
    if words
        .first()
        .is_none_or(|word| word.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        words.insert(0, PLAIN_NAME.to_owned());
    }
    let mut id = words.join("_");
    id.truncate(MAX_NAME_CHARS);
    id.trim_end_matches('_').to_owned()
}

/// What `class` says, as a declaration that agrees with itself and with the class's `objects`.
fn declaration(map: &Map, class: &Class, objects: &[&Object]) -> Kind {
    let mut kind = Kind::new(Role::Object);
    kind.solid = conventions::blocking_property(&class.defaults).is_some();
    if let Some(size) = class.size {
        let cells = size.component_div(&map.cell_size);
        kind.size = [cells.x, cells.y]
            .map(|side| (side.round() as u32).clamp(1, limits::OBJECT_SIDE_CELLS));
    }
    let mut properties = BTreeMap::new();
    for (name, default) in &class.defaults {
        let mut property = KindProperty::new(PropertyType::of(default));
        // A default would lengthen an object's own list, and bring back a file that it has cleared.
        if !is_part_of_list(name)
            && objects.iter().all(|it| it.properties.contains_key(name))
            && default.as_object().is_none()
            && default.as_number().is_none_or(f64::is_finite)
        {
            property.default = Some(default.clone());
        }
        properties.insert(name.as_str(), property);
    }
    for name in &class.references {
        properties.insert(name, KindProperty::new(PropertyType::Object));
    }
    for name in class.choices.keys() {
        let text = KindProperty::new(PropertyType::Text);
        properties.entry(name).or_insert(text);
    }

    // The parts of a list, such as `loot.0`, have the list's choices.
    let choices_of = |name: &str| {
        let of_list = || class.choices.get(name.rsplit_once('.')?.0);
        class.choices.get(name).or_else(of_list)
    };
    let mut values: BTreeMap<&str, Vec<&Property>> = BTreeMap::new();
    for (name, value) in objects.iter().flat_map(|object| &object.properties) {
        if choices_of(name).is_some() {
            values.entry(name).or_default().push(value);
            let property = KindProperty::new(PropertyType::of(value));
            properties.entry(name).or_insert(property);
        }
    }
    for (name, mut property) in properties {
        // An enum of flags has values such as `a,b`, which are none of its choices.
        if let Some(choices) = choices_of(name)
            && property.value_type == PropertyType::Text
            && (values.get(name).into_iter().flatten().copied())
                .chain(&property.default)
                .all(|value| choices.iter().any(|it| value.as_text() == Some(it)))
        {
            property.choices.clone_from(choices);
        }
        if !name.trim().is_empty() {
            kind.properties.insert(name.trim().to_owned(), property);
        }
    }
    kind
}

/// Whether the property `name` is in a list, as `loot.0` and `path.1.x` are.
fn is_part_of_list(name: &str) -> bool {
    let mut parts = name.split('.').skip(1);
    parts.any(|part| part.parse::<usize>().is_ok())
}
