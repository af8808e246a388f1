//! Shared data, such as an embedded resource. A file numbers it, and holds it only at its first use.

use super::Part;
use std::collections::HashMap;

/// The one field of a pointer that has been named.
const NAME_FIELD: &str = "<pointer>";

/// Gives each pointer of `file` a name that lasts in place of its number, and a copy of its data.
pub fn name(file: &mut Part) {
    name_under(file, "", &mut HashMap::new());
}

/// `place` is the path to `part` from the nearest thing that has an id.
fn name_under(part: &mut Part, place: &str, seen: &mut HashMap<(String, String), Part>) {
    let place = match part.field("Uuid").or(part.field("InstanceId")) {
        Some(id) => id.to_owned(),
        None => format!("{place}/{}", part.name),
    };
    for child in &mut part.children {
        name_under(child, &place, seen);
    }
    let key = match &part.fields[..] {
        [(name, id)] if name == "Id" && id.starts_with("u64:") => (part.name.clone(), id.clone()),
        _ => return,
    };
    if part.at(&["ArcData"]).or(part.at(&["RcData"])).is_some() {
        let mut name = place;
        while seen.values().any(|it| it.field(NAME_FIELD) == Some(&name)) {
            name.push('+');
        }
        part.fields = vec![(NAME_FIELD.to_owned(), name)];
        seen.insert(key, part.clone());
    } else if let Some(first) = seen.get(&key).filter(|_| part.children.is_empty()) {
        part.clone_from(first);
    }
}

/// The inverse of [`name`].
pub fn number(part: &mut Part, numbers: &mut HashMap<String, usize>) {
    if let [(field, name)] = &part.fields[..]
        && field == NAME_FIELD
    {
        if numbers.contains_key(name) {
            part.children.clear();
        }
        let next = numbers.len() + 1;
        let id = numbers.entry(name.clone()).or_insert(next);
        part.fields = vec![("Id".to_owned(), format!("u64:{id}"))];
    }
    for child in &mut part.children {
        number(child, numbers);
    }
}
