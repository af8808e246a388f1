//! The rules for the objects of a land or of home, named `object.*`.

use super::did_you_mean;
use crate::{
    Cell, Finding, Mask, Remedy, Sources,
    defs::{Cells, Config, OUT_OF_REACH, Object, ObjectIndex, Property, id_problem},
    limits, nearest_name,
};
use std::collections::{BTreeMap, BTreeSet};

/// A cell at which players enter an island, with its name for a message.
struct Entrance {
    cell: Cell,
    name: String,
}

/// Checks a land's objects. Players come in by its docks.
pub(super) fn check_land(cells: &Cells, sources: &Sources) -> Vec<Finding> {
    let docks = cells.docks.iter().map(|dock| Entrance {
        cell: dock.cell,
        name: format!("the {} dock", dock.side),
    });
    check(cells, docks.collect(), sources)
}

/// Checks home's objects. Players are put down on its deposit points.
pub(super) fn check_home(cells: &Cells, config: &Config, sources: &Sources) -> Vec<Finding> {
    let mut entrances = Vec::new();
    let mut findings = Vec::new();
    let index = ObjectIndex::new(&cells.objects);
    for (socket_index, socket) in config.indexed_sockets() {
        let name = format!(
            "the deposit point of the {}",
            config.socket_name(socket_index)
        );
        for entry in index.solid_at(socket.deposit) {
            let message = format!(
                "The solid object `{}` stands on {name}, so players would be put inside it. Move one of them.",
                entry.object.id
            );
            findings.push(Finding::error("object.blocks", message).cell(socket.deposit));
        }
        entrances.push(Entrance {
            cell: socket.deposit,
            name,
        });
    }
    findings.extend(check(cells, entrances, sources));
    findings
}

/// Checks the `properties` of the object with the id `object`, or of a template for `None`.
pub(super) fn check_properties(
    object: Option<&str>,
    properties: &BTreeMap<String, Property>,
    ids: &BTreeSet<&str>,
) -> Vec<Finding> {
    let owner = match object {
        Some(id) => format!("the object `{id}`"),
        None => "the template".to_owned(),
    };
    let mut findings = Vec::new();
    for (name, property) in properties {
        if name.trim().is_empty() {
            let message = format!("A property of {owner} has no name. Name it, or remove it.");
            findings.push(Finding::error("object.property", message));
        }
        if property
            .as_number()
            .is_some_and(|number| !number.is_finite())
        {
            let message =
                format!("The property `{name}` of {owner} is not a finite number. Give it one.");
            findings.push(Finding::error("object.property", message));
        }
        if let Some(target) = property.as_object()
            && !ids.contains(target)
        {
            let hint = did_you_mean(target, ids.iter().copied());
            let message = format!(
                "The property `{name}` of {owner} refers to the object `{target}`, and this island has none. Place it, or change the property.{hint}"
            );
            let mut finding = Finding::error("object.reference", message);
            if let Some(object) = object {
                let meant = nearest_name(target, ids.iter().copied().filter(|id| *id != object));
                finding = finding.remedy(relink(object, name, meant));
            }
            findings.push(finding);
        }
    }
    findings
}

fn relink(object: &str, name: &str, target: Option<&str>) -> Remedy {
    let (object, name) = (object.to_owned(), name.to_owned());
    match target {
        Some(target) => Remedy::SetProperty {
            object,
            name,
            value: Property::Object {
                object: target.to_owned(),
            },
        },
        None => Remedy::RemoveProperty { object, name },
    }
}

pub(super) fn ids_of(cells: &Cells) -> BTreeSet<&str> {
    cells
        .objects
        .iter()
        .map(|object| object.id.as_str())
        .collect()
}

fn check(cells: &Cells, entrances: Vec<Entrance>, sources: &Sources) -> Vec<Finding> {
    let count = cells.objects.len();
    if count == 0 {
        return Vec::new();
    }
    if count > limits::OBJECTS {
        let message = format!(
            "There are {count} objects, past the limit of {} an island. Remove some.",
            limits::OBJECTS
        );
        return vec![Finding::error("config.range", message)];
    }
    let ids = ids_of(cells);
    let regions = regions(&cells.walkable, entrances);
    let mut seen = BTreeSet::new();
    let mut findings = Vec::new();
    for object in &cells.objects {
        let mut found = Vec::new();
        check_names(object, &mut found);
        if !seen.insert(&object.id) {
            let message = format!(
                "Two objects have the id `{}`. Give one of them another.",
                object.id
            );
            found.push(Finding::error("object.id", message));
        }
        found.extend(check_properties(Some(&object.id), &object.properties, &ids));
        if check_size(object, &mut found) && !may_be_out_of_reach(object, sources) {
            check_reach(object, &regions, &mut found);
        }
        findings.extend(found.into_iter().map(|finding| finding.cell(object.cell)));
    }
    findings
}

fn check_names(object: &Object, findings: &mut Vec<Finding>) {
    if let Some(problem) = id_problem(&object.id) {
        let message = format!("An object's id is wrong. {problem}");
        findings.push(Finding::error("object.id", message));
    }
    if object.kind.is_empty() {
        let message = format!(
            "The object `{}` has no kind. Give it one, such as `chest`.",
            object.id
        );
        findings.push(Finding::error("object.kind", message));
    } else if let Some(problem) = id_problem(&object.kind) {
        let message = format!("The kind of the object `{}` is wrong. {problem}", object.id);
        findings.push(Finding::error("object.kind", message));
    }
}

/// Says whether the size is within the limits.
fn check_size(object: &Object, findings: &mut Vec<Finding>) -> bool {
    let limit = limits::OBJECT_SIDE_CELLS;
    let [width, height] = object.size;
    let is_sound = (1..=limit).contains(&width) && (1..=limit).contains(&height);
    if !is_sound {
        let message = format!(
            "The object `{}` is {width}×{height} cells. Make each side 1 to {limit}.",
            object.id
        );
        findings.push(Finding::error("object.size", message));
    }
    is_sound
}

/// The ground that one entrance leads to.
struct Region {
    entrance: String,
    ground: Mask,
}

/// One region for each set of entrances that lead to each other. Solid objects cut nothing off,
/// because the game can open any of them.
fn regions(walkable: &Mask, entrances: Vec<Entrance>) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    for Entrance { cell, name } in entrances {
        let is_new = !regions.iter().any(|region| region.ground.contains(cell));
        if is_new && walkable.contains(cell) {
            regions.push(Region {
                entrance: name,
                ground: walkable.reachable_from(cell),
            });
        }
    }
    regions
}

fn may_be_out_of_reach(object: &Object, sources: &Sources) -> bool {
    let own = object.properties.get(OUT_OF_REACH);
    let value = own.or_else(|| sources.kind(&object.kind)?.default_of(OUT_OF_REACH));
    value == Some(&Property::Boolean(true))
}

fn check_reach(object: &Object, regions: &[Region], findings: &mut Vec<Finding>) {
    let can_be_reached = regions.iter().any(|region| object.touches(&region.ground));
    if !can_be_reached && let Some(region) = regions.first() {
        let message = format!(
            "No one can reach the object `{}` from {}. Move it onto or beside open ground, or open a path to it. If nobody needs to, give it the property `{OUT_OF_REACH}`, set to true.",
            object.id, region.entrance
        );
        findings.push(Finding::error("object.reachable", message));
    }
}
