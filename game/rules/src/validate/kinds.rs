//! The rule that a kind's declaration agrees with itself.

use super::did_you_mean;
use crate::{
    Finding,
    defs::{Kind, KindProperty, Property, PropertyType, id_problem, paths},
    limits,
};

pub(super) fn check(id: &str, kind: &Kind, findings: &mut Vec<Finding>) {
    let mut problems = Vec::new();
    if let Some(problem) = id_problem(id) {
        problems.push(format!("{problem} Rename the file."));
    }
    let limit = limits::OBJECT_SIDE_CELLS;
    if !kind.size.iter().all(|side| (1..=limit).contains(side)) {
        let [width, height] = kind.size;
        problems.push(format!(
            "The size is {width}×{height} cells. Make each side 1 to {limit}."
        ));
    }
    for (name, property) in &kind.properties {
        if name.trim().is_empty() {
            problems.push("A property has no name. Name it, or remove it.".to_owned());
        } else if let Some(problem) = property_problem(property) {
            problems.push(format!("The property `{name}` {problem}"));
        }
    }
    for problem in problems {
        findings.push(Finding::error("kind.declaration", problem).file(paths::kind_definition(id)));
    }
}

/// Words that follow the property's name.
fn property_problem(property: &KindProperty) -> Option<String> {
    let declared = property.value_type;
    if !property.choices.is_empty() && declared != PropertyType::Text {
        return Some(format!(
            "is {declared}, and only text has `choices`. Remove them."
        ));
    }
    if property.kind.is_some() && declared != PropertyType::Object {
        return Some(format!(
            "is {declared}, and only a link has a `kind`. Remove that, or make the type `object`."
        ));
    }
    let default = property.default.as_ref()?;
    let given = PropertyType::of(default);
    if declared == PropertyType::Object {
        return Some("is a link, which can have no default. Remove that.".to_owned());
    }
    if given != declared {
        return Some(format!(
            "is {declared}, and its default is {given}. Change one of them."
        ));
    }
    match default {
        Property::Number(number) if !number.is_finite() => {
            Some("has a default that is not a finite number. Give it one.".to_owned())
        }
        Property::Text(text) if !property.allows_text(text) => {
            let hint = did_you_mean(text, property.choices.iter().map(String::as_str));
            Some(format!(
                "has the default `{text}`, which is not one of its choices. Change it, or add it to them.{hint}"
            ))
        }
        _ => None,
    }
}
