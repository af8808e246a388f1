//! Declaring the kinds that a project uses already, from how it uses them.

use crate::{
    Error, Island, Transaction,
    checks::kind_uses::{KindUses, Use},
    edits::world::read_sources,
};
use driftlands::rules::{
    Sources,
    defs::{
        Cells, Config, Kind, KindProperty, OUT_OF_REACH, Property, PropertyType, Role,
        new_id_problem, paths,
    },
    limits,
};
use driftlands_project as project;
use std::{collections::BTreeMap, path::Path};

/// The prefabs that stand for players: Driftlands' own, and that of the game which `lands init` writes.
pub const PLAYER_KINDS: [&str; 2] = ["player", "hero"];

/// What [`Pipeline::declare_kinds`](crate::Pipeline::declare_kinds) did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Declared {
    /// The new declarations, by the kind's id.
    pub kinds: BTreeMap<String, Kind>,
    /// The kinds that were left undeclared, each with the reason.
    pub skipped: BTreeMap<String, String>,
}

/// Prepares a declaration for each of `only`, or if that is empty for each kind that has a prefab or
/// a use. It changes no declaration that there is. `open` has the cells of an unsaved scene.
pub fn prepare(
    root: &Path,
    only: &[String],
    open: Option<(&Island, &Cells)>,
) -> Result<(Declared, Transaction), Error> {
    project::read_definition::<Config>(root, paths::CONFIG)?;
    let mut sources = read_sources(root);
    if let Some((island, cells)) = open {
        island.set_cells(&mut sources, cells.clone());
    }
    let declared = infer_missing(root, &sources, only)?;
    let mut transaction = Transaction::default();
    for (id, kind) in &declared.kinds {
        transaction.add_definition(paths::kind_definition(id), kind);
    }
    Ok((declared, transaction))
}

/// The declarations that [`prepare`] would write for a project whose definitions are `sources`.
pub fn infer_missing(root: &Path, sources: &Sources, only: &[String]) -> Result<Declared, Error> {
    let kinds = KindUses::new(root, sources);
    let mut uses: BTreeMap<&str, Vec<&Use>> = BTreeMap::new();
    for id in &kinds.prefabs {
        uses.entry(id).or_default();
    }
    for used in &kinds.uses {
        uses.entry(used.kind()).or_default().push(used);
    }
    if let Some(id) = only.iter().find(|id| !uses.contains_key(id.as_str())) {
        return Err(Error::Refused(format!(
            "No prefab, object, enemy or node has the kind `{id}`, so there is nothing to declare it from."
        )));
    }

    let mut declared = Declared::default();
    for (id, uses) in uses {
        let is_named = only.iter().any(|other| other == id);
        if sources.kinds.contains_key(id) || !(is_named || only.is_empty()) {
            continue;
        }
        let file = paths::kind_definition(id);
        let meant = {
            // The answer depends only on the role, and a kind may have thousands of uses.
            let mut runs = uses.chunk_by(|first, second| first.role() == second.role());
            runs.find_map(|run| kinds.meant_by(run[0]))
        };
        let reason = if let Some(problem) = new_id_problem(id) {
            problem
        } else if root.join(&file).exists() {
            format!("{file} is there, and is no declaration. Move it.")
        } else if let Some(meant) = meant.filter(|_| !is_named) {
            format!("Did you mean `{meant}`? If not, run `lands kinds declare {id}`.")
        } else {
            // The Objects brush offers a prefab that nothing uses, and so it stays.
            let unused = if PLAYER_KINDS.contains(&id) {
                Role::Entity
            } else {
                Role::Object
            };
            let kind = infer(kinds.role_of(id).unwrap_or(unused), &uses);
            declared.kinds.insert(id.to_owned(), kind);
            continue;
        };
        declared.skipped.insert(id.to_owned(), reason);
    }
    Ok(declared)
}

/// The kind that most of `uses` agree with. It has no defaults, so no object reads differently.
fn infer(role: Role, uses: &[&Use]) -> Kind {
    let mut shapes = Vec::new();
    // For each property, its type and the kind that it links to, in each object.
    let mut values: BTreeMap<&String, Vec<(PropertyType, Option<&String>)>> = BTreeMap::new();
    for used in uses {
        let Use::Object { cells, object, .. } = used else {
            continue;
        };
        let is_sound = |side| (1..=limits::OBJECT_SIDE_CELLS).contains(side);
        if object.size.iter().all(is_sound) {
            shapes.push((object.size, object.solid));
        }
        let kind_linked_by = |value: &Property| {
            let id = value.as_object()?;
            Some(&cells.objects.iter().find(|other| other.id == id)?.kind)
        };
        for (name, value) in &object.properties {
            if name != OUT_OF_REACH && !name.trim().is_empty() {
                let found = (PropertyType::of(value), kind_linked_by(value));
                values.entry(name).or_default().push(found);
            }
        }
    }

    let mut kind = Kind::new(role);
    if let Some((size, solid)) = commonest(shapes) {
        kind.size = size;
        kind.solid = solid;
    }
    for (name, values) in values {
        let Some(value_type) = commonest(values.iter().map(|(value_type, _)| *value_type)) else {
            continue;
        };
        let mut property = KindProperty::new(value_type);
        let (_, first_linked) = values[0];
        if values.iter().all(|(_, linked)| *linked == first_linked) {
            property.kind = first_linked.cloned();
        }
        kind.properties.insert(name.clone(), property);
    }
    kind
}

fn commonest<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut counts: BTreeMap<T, usize> = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let (value, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some(value)
}
