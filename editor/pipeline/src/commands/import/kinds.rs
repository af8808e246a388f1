//! Declares the classes of a map as kinds, and keeps those declarations up with the classes.
//!
//! Each island's record has what its map last said of a kind. A part of a declaration follows the map
//! if the map has changed it, and it still is what some map said. So a designer's edit stays, and so
//! does what another map gave.

use super::context::Context;
use crate::{
    Error, Transaction,
    checks::kind_uses::{KindUses, Use, first_of_list},
    edits::declare,
};
use driftlands::rules::{
    Sources,
    defs::{Cells, Kind, KindProperty, OUT_OF_REACH, Object, PropertyType, Role, paths},
};
use driftlands_import::{ImportedIsland, Notes, quoted};
use std::collections::{BTreeMap, BTreeSet};

/// Prepares the declarations that `imported` needs, and notes them in the record of `context`.
pub fn prepare(context: &mut Context, imported: &mut ImportedIsland) -> Result<Transaction, Error> {
    let mut transaction = Transaction::default();
    // A project that declares nothing leaves all to its code, until a map brings a class.
    let has_no_kinds = imported.kinds.classes.is_empty() && context.sources.kinds.is_empty();
    if has_no_kinds || imported.objects.is_empty() {
        return Ok(transaction);
    }
    let mut sources = context.sources.clone();
    let mut cells = Cells::new(imported.walkable.clone());
    cells.objects.clone_from(&imported.objects);
    cells.objects.extend(context.added_objects());
    context.island.set_cells(&mut sources, cells);
    let inferred = infer_undeclared(context, imported, &mut sources)?;

    let uses = KindUses::new(&context.root, &sources);
    let mut used_properties = BTreeSet::new();
    for used in &uses.uses {
        if let Use::Object { object, .. } = used {
            used_properties.extend(object.properties.keys().map(|name| (&object.kind, name)));
        }
    }
    let mut objects: BTreeMap<&String, Vec<&Object>> = BTreeMap::new();
    for object in &imported.objects {
        objects.entry(&object.kind).or_default().push(object);
    }

    for (id, mut kind) in inferred.clone() {
        if objects.contains_key(&id) {
            // That all links lead to one kind today is chance.
            for property in kind.properties.values_mut() {
                property.kind = None;
            }
            let whole = &inferred[&id];
            kind.properties
                .retain(|name, property| first_of_list(whole, name, property.value_type).is_none());
            let class = imported.kinds.classes.get(&id).unwrap_or(&kind).clone();
            kind.size = class.size;
            kind.solid = class.solid;
            kind.properties.extend(class.properties.clone());
            let is_enemy = |used: &Use| used.kind() == id && used.role() == Role::Enemy;
            if declare::PLAYER_KINDS.contains(&id.as_str()) || uses.uses.iter().any(is_enemy) {
                kind.is = Role::Entity;
            }
            context.record.declared.insert(id.clone(), class);
        }
        transaction.add_definition(paths::kind_definition(&id), &kind);
    }
    let notes = &mut imported.notes;
    if !inferred.is_empty() {
        let ids = quoted(inferred.keys().map(String::as_str));
        notes.add(format!("Declared the kinds {ids} in {}.", paths::KINDS));
    }

    for (id, objects) in objects {
        let Some(before) = context.sources.kind(id) else {
            continue;
        };
        let class = imported.kinds.classes.get(id);
        let records = context.other_records.iter().chain([&context.record]);
        let said = Vec::from_iter(records.filter_map(|record| record.declared.get(id)));
        let is_imported = !said.is_empty();
        let mut kind = before.clone();
        if let Some(class) = class.filter(|_| is_imported) {
            let last = context.record.declared.get(id);
            let is_used = |name: &String| used_properties.contains(&(id, name));
            follow(&mut kind, class, last, &said, is_used);
            context.record.declared.insert(id.clone(), class.clone());
        }
        add_missing_properties(&mut kind, &objects);
        note_differences(id, before, &kind, class, notes);
        if kind != *before {
            transaction.add_definition(paths::kind_definition(id), &kind);
        }
    }
    Ok(transaction)
}

/// A declaration, from its uses, for each kind of the island that has none. Once a project declares
/// one kind it must declare all, so the first time these are all its kinds.
fn infer_undeclared(
    context: &Context,
    imported: &mut ImportedIsland,
    sources: &mut Sources,
) -> Result<BTreeMap<String, Kind>, Error> {
    // A class is no misspelling, however near its name is to another.
    let classes = Vec::from_iter(imported.kinds.classes.keys().cloned());
    let mut kinds = BTreeMap::new();
    if !classes.is_empty() {
        let declared = declare::infer_missing(&context.root, sources, &classes)?;
        for (id, reason) in declared.skipped {
            imported
                .notes
                .add(format!("Did not declare `{id}`. {reason}"));
        }
        kinds = declared.kinds;
    }
    for (id, kind) in &kinds {
        sources.kinds.insert(id.clone(), Some(kind.clone()));
    }
    let is_first = context.sources.kinds.is_empty() && !kinds.is_empty();
    let own = BTreeSet::from_iter(imported.objects.iter().map(|object| &object.kind));
    let mut rest = declare::infer_missing(&context.root, sources, &[])?.kinds;
    rest.retain(|id, _| is_first || (own.contains(id) && !sources.kinds.is_empty()));
    kinds.append(&mut rest);
    Ok(kinds)
}

/// Gives `kind` what `class` has changed since it was `last`, where `kind` has what a map `said`.
fn follow(
    kind: &mut Kind,
    class: &Kind,
    last: Option<&Kind>,
    said: &[&Kind],
    is_used: impl Fn(&String) -> bool,
) {
    if last.is_some_and(|last| last.size != class.size)
        && said.iter().any(|said| said.size == kind.size)
    {
        kind.size = class.size;
    }
    if last.is_some_and(|last| last.solid != class.solid)
        && said.iter().any(|said| said.solid == kind.solid)
    {
        kind.solid = class.solid;
    }
    let last_names = last.iter().flat_map(|last| last.properties.keys());
    for name in BTreeSet::from_iter(class.properties.keys().chain(last_names)) {
        let new = class.properties.get(name);
        let now = kind.properties.get(name);
        let was = last.and_then(|last| last.properties.get(name));
        let is_blank = now.is_none_or(|now| *now == KindProperty::new(now.value_type));
        let is_as_said = said.iter().any(|said| said.properties.get(name) == now);
        // A map that is new to the kind only adds to it.
        let follows = match was {
            None => is_blank,
            Some(_) => now.is_some() && is_as_said,
        };
        if new == was || !follows {
            continue;
        }
        // What the class has lost stays, with no default, while an object has it.
        let in_use = now.filter(|_| is_used(name));
        let in_use = in_use.map(|now| KindProperty::new(now.value_type));
        match new.cloned().or(in_use) {
            Some(property) => kind.properties.insert(name.clone(), property),
            None => kind.properties.remove(name),
        };
    }
}

/// An object may have properties that its class has not, or that a kind written by hand has not.
/// They get no default, so that no other object of the kind reads differently.
fn add_missing_properties(kind: &mut Kind, objects: &[&Object]) {
    for (name, value) in objects.iter().flat_map(|object| &object.properties) {
        let value_type = PropertyType::of(value);
        if name != OUT_OF_REACH
            && !kind.properties.contains_key(name)
            && first_of_list(kind, name, value_type).is_none()
        {
            let property = KindProperty::new(value_type);
            kind.properties.insert(name.clone(), property);
        }
    }
}

fn note_differences(id: &str, before: &Kind, kind: &Kind, class: Option<&Kind>, notes: &mut Notes) {
    let file = paths::kind_definition(id);
    if kind != before {
        let changed = differences(kind, before).chain(differences(before, kind));
        notes.add(format!("Updated {} in {file}.", quoted(changed)));
    }
    let is_added =
        |name: &str| kind.properties.contains_key(name) && !before.properties.contains_key(name);
    let differing = class.iter().flat_map(|class| differences(class, kind));
    let kept = quoted(differing.filter(|name| !is_added(name)));
    if !kept.is_empty() {
        notes.add(format!(
            "Left {kept} as {file} has it, by hand or from another map, though this map's class differs. The map's objects have the map's values. To take the class, delete that file and import again."
        ));
    }
}

/// The parts of `kind` that `other` lacks, or has otherwise.
fn differences<'a>(kind: &'a Kind, other: &'a Kind) -> impl Iterator<Item = &'a str> {
    let mut names = Vec::new();
    if kind.size != other.size {
        names.push("size");
    }
    if kind.solid != other.solid {
        names.push("solid");
    }
    for (name, property) in &kind.properties {
        if other.properties.get(name) != Some(property) {
            names.push(name);
        }
    }
    names.into_iter()
}
