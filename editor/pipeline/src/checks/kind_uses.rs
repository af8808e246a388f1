//! The rules that hold what a project says of its objects, enemies and nodes to the kinds that it has.
//!
//! All give warnings, since a game may know kinds and properties that no file names.

use crate::Island;
use driftlands::rules::{
    Finding, Remedy, Sources,
    defs::{
        Cells, Kind, KindProperty, OUT_OF_REACH, Object, Property, PropertyType, Role,
        new_id_problem, paths,
    },
    nearest_name,
};
use driftlands_project as project;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

/// The `kind.*` rules that need only the definitions, so that they follow an unsaved scene.
pub const RULES: [&str; 5] = [
    "kind.declaration",
    "kind.unknown",
    "kind.role",
    "kind.property",
    "kind.value",
];

/// One place that names a kind.
pub enum Use<'a> {
    Object {
        island: Island,
        cells: &'a Cells,
        object: &'a Object,
    },
    Enemy {
        land: &'a str,
        kind: &'a str,
    },
    Node {
        band: &'a str,
        kind: &'a str,
    },
}

impl<'a> Use<'a> {
    pub fn kind(&self) -> &'a str {
        match self {
            Self::Object { object, .. } => &object.kind,
            Self::Enemy { kind, .. } | Self::Node { kind, .. } => kind,
        }
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Object { .. } => Role::Object,
            Self::Enemy { .. } => Role::Enemy,
            Self::Node { .. } => Role::Node,
        }
    }

    /// The start of a sentence that says what has the kind.
    fn describe(&self) -> String {
        let kind = self.kind();
        match self {
            Self::Object { object, .. } => format!("The object `{}` is a `{kind}`", object.id),
            Self::Enemy { land, .. } => format!("`{land}` has the enemy `{kind}`"),
            Self::Node { band, .. } => format!("The band `{band}` has the node `{kind}`"),
        }
    }

    fn warning(&self, rule: &str, message: String) -> Finding {
        let finding = Finding::warning(rule, message);
        match self {
            Self::Object { island, object, .. } => {
                island.label(finding.file(island.cells()).cell(object.cell))
            }
            Self::Enemy { land, .. } => finding.template(land).file(paths::template(land)),
            Self::Node { .. } => finding.file(paths::CONFIG),
        }
    }

    fn rename(&self, to: &str) -> Remedy {
        let (from, to) = (self.kind().to_owned(), to.to_owned());
        match *self {
            Self::Object { object, .. } => Remedy::SetKind {
                object: object.id.clone(),
                kind: to,
            },
            Self::Enemy { land, .. } => Remedy::RenameEnemy {
                land: land.to_owned(),
                from,
                to,
            },
            Self::Node { band, .. } => Remedy::RenameNode {
                band: band.to_owned(),
                from,
                to,
            },
        }
    }
}

/// The kinds that a project has, and the places that name one.
pub struct KindUses<'a> {
    sources: &'a Sources,
    pub prefabs: Vec<String>,
    /// Nodes, then enemies, then objects.
    pub uses: Vec<Use<'a>>,
    roles: BTreeSet<(&'a str, Role)>,
}

impl<'a> KindUses<'a> {
    pub fn new(root: &Path, sources: &'a Sources) -> Self {
        let mut uses = Vec::new();
        for band in sources.config.iter().flat_map(|config| &config.bands) {
            let others = band.others.iter().map(|other| &other.node);
            for kind in [&band.node].into_iter().chain(others) {
                let band = &band.id;
                uses.push(Use::Node { band, kind });
            }
        }
        let mut islands = vec![(Island::Home, &sources.home)];
        for (land, source) in &sources.lands {
            for enemy in source.template.iter().flat_map(|it| &it.enemies.kinds) {
                let kind = &enemy.kind;
                uses.push(Use::Enemy { land, kind });
            }
            islands.push((Island::Land(land.clone()), &source.cells));
        }
        for (island, cells) in islands {
            let Some(cells) = cells else {
                continue;
            };
            uses.extend(cells.objects.iter().map(|object| Use::Object {
                island: island.clone(),
                cells,
                object,
            }));
        }
        Self {
            sources,
            prefabs: project::kinds(root),
            roles: uses.iter().map(|it| (it.kind(), it.role())).collect(),
            uses,
        }
    }

    /// What `kind` is declared to be, or else what the project uses it as.
    pub fn role_of(&self, kind: &str) -> Option<Role> {
        if let Some(declared) = self.sources.kind(kind) {
            return Some(declared.is);
        }
        let is_used_as = |role: &Role| self.roles.contains(&(kind, *role));
        let mut bands = self.sources.config.iter().flat_map(|config| &config.bands);
        let scatter = bands.any(|band| band.id == kind).then_some(Role::Scatter);
        Role::ALL.into_iter().find(is_used_as).or(scatter)
    }

    /// The kind that `used` is most likely a misspelling of, if the project has no file of its own kind.
    pub fn meant_by(&self, used: &Use) -> Option<&str> {
        let known = self.sources.kinds.keys().chain(&self.prefabs);
        if known.clone().any(|kind| kind == used.kind()) {
            return None;
        }
        let fits = |kind: &&String| self.role_of(kind).is_none_or(|role| can_be(role, used));
        nearest_name(used.kind(), known.filter(fits).map(String::as_str))
    }

    fn check_name(&self, used: &Use) -> Option<Finding> {
        let (id, what) = (used.kind(), used.describe());
        if let Some(declared) = self.sources.kinds.get(id) {
            let role = declared.as_ref()?.is;
            let message = format!(
                "{what}, and {} says that it is `{role}`. Use another kind here, or make it `{}` there.",
                paths::kind_definition(id),
                used.role()
            );
            return (!can_be(role, used)).then(|| used.warning("kind.role", message));
        }
        if let Some(meant) = self.meant_by(used) {
            let message = format!(
                "{what}, and there is no such kind. Did you mean `{meant}`? If not, run `lands kinds declare {id}`."
            );
            let finding = used.warning("kind.unknown", message);
            return Some(finding.remedy(used.rename(meant)));
        }
        // A project that declares nothing leaves all to its code. A bad id has no file to go in.
        if self.sources.kinds.is_empty() || new_id_problem(id).is_some() {
            return None;
        }
        let message = format!("{what}, which is not declared. Run `lands kinds declare`.");
        let finding = used.warning("kind.unknown", message);
        Some(finding.remedy(Remedy::DeclareKinds))
    }
}

/// Whether a kind that is `role` can stand at `used`. A designer may place what a game also spawns.
fn can_be(role: Role, used: &Use) -> bool {
    role == used.role() || (role == Role::Entity && used.role() != Role::Node)
}

pub fn findings(root: &Path, sources: &Sources) -> Vec<Finding> {
    let kinds = KindUses::new(root, sources);
    let mut findings = Vec::new();
    let mut undeclared = BTreeSet::new();
    let mut to_declare: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for used in &kinds.uses {
        if let Some(finding) = kinds.check_name(used) {
            // One fix declares a kind for all its uses, so each file says so once.
            let is_repeat = finding.rule == "kind.unknown"
                && kinds.meant_by(used).is_none()
                && !undeclared.insert((finding.file.clone(), used.kind()));
            if !is_repeat {
                findings.push(finding);
            }
        }
        if let Use::Object {
            island,
            cells,
            object,
        } = used
            && let Some(kind) = sources.kind(&object.kind)
        {
            let to_declare = to_declare.entry((island.cells(), used.kind())).or_default();
            for (rule, message, remedy) in property_mistakes(object, kind, cells, to_declare) {
                findings.push(used.warning(rule, message).remedy(remedy));
            }
        }
    }
    findings
}

/// The rule, the message and the remedy of each property of `object` that `kind` does not allow.
///
/// One fix declares a property for all objects, so those in `to_declare` are not named again.
fn property_mistakes<'a>(
    object: &'a Object,
    kind: &Kind,
    cells: &Cells,
    to_declare: &mut BTreeSet<&'a str>,
) -> Vec<(&'static str, String, Remedy)> {
    let mut mistakes = Vec::new();
    for (name, value) in &object.properties {
        let declared = kind.properties.get(name);
        let Some(declared) =
            declared.or_else(|| first_of_list(kind, name, PropertyType::of(value)))
        else {
            // A blank name has a finding already.
            if name != OUT_OF_REACH && !name.trim().is_empty() && !to_declare.contains(&**name) {
                let (message, remedy) = unknown_property(object, kind, name, value);
                if matches!(remedy, Remedy::DeclareProperty { .. }) {
                    to_declare.insert(name);
                }
                mistakes.push(("kind.property", message, remedy));
            }
            continue;
        };
        let Some((problem, right)) = wrong_value(object, declared, value, cells) else {
            continue;
        };
        let (object, name) = (object.id.clone(), name.clone());
        let advice = match &right {
            Some(right) => format!("Did you mean `{}`?", spell(right)),
            None => "Change it, or remove it.".to_owned(),
        };
        let message = format!("The property `{name}` of the object `{object}` {problem}. {advice}");
        let remedy = match right {
            Some(value) => Remedy::SetProperty {
                object,
                name,
                value,
            },
            None => Remedy::RemoveProperty { object, name },
        };
        mistakes.push(("kind.value", message, remedy));
    }
    mistakes
}

/// The declaration that stands for a later part of a list, as that of `points.0.x` does for `points.7.x`.
pub fn first_of_list<'a>(
    kind: &'a Kind,
    name: &str,
    value_type: PropertyType,
) -> Option<&'a KindProperty> {
    let mut parts = Vec::from_iter(name.split('.'));
    for part in &mut parts[1..] {
        if part.parse::<u32>().is_ok() {
            *part = "0";
        }
    }
    let first = parts.join(".");
    let declared = kind.properties.get(&first)?;
    (first != name && declared.value_type == value_type).then_some(declared)
}

fn unknown_property(
    object: &Object,
    kind: &Kind,
    name: &str,
    value: &Property,
) -> (String, Remedy) {
    let problem = format!(
        "The object `{}` has the property `{name}`, which a `{}` does not have.",
        object.id, object.kind
    );
    let names = kind.properties.keys().map(String::as_str);
    match nearest_name(name, names.chain([OUT_OF_REACH])) {
        Some(meant) if object.properties.contains_key(meant) => (
            format!("{problem} It has `{meant}` already, so remove this one."),
            Remedy::RemoveProperty {
                object: object.id.clone(),
                name: name.to_owned(),
            },
        ),
        Some(meant) => (
            format!("{problem} Did you mean `{meant}`?"),
            Remedy::RenameProperty {
                object: object.id.clone(),
                from: name.to_owned(),
                to: meant.to_owned(),
            },
        ),
        None => (
            format!(
                "{problem} Remove it, or declare it in {}.",
                paths::kind_definition(&object.kind)
            ),
            Remedy::DeclareProperty {
                kind: object.kind.clone(),
                name: name.to_owned(),
                value_type: PropertyType::of(value),
            },
        ),
    }
}

/// What is wrong with `value`, in words that follow the property's name, and the value that was
/// most likely meant.
fn wrong_value(
    object: &Object,
    declared: &KindProperty,
    value: &Property,
    cells: &Cells,
) -> Option<(String, Option<Property>)> {
    let given = PropertyType::of(value);
    let problem = if given != declared.value_type {
        format!("is {given}, and must be {}", declared.value_type)
    } else if let Some(text) = value.as_text().filter(|text| !declared.allows_text(text)) {
        let choices = declared.choices.join("`, `");
        format!("is `{text}`, and must be one of `{choices}`")
    } else {
        let (id, wanted) = (value.as_object()?, declared.kind.as_ref()?);
        // A link to nothing has a finding already.
        let target = cells.objects.iter().find(|other| other.id == id)?;
        if target.kind == *wanted {
            return None;
        }
        let kind = &target.kind;
        format!("refers to `{id}`, which is a `{kind}`, and must refer to a `{wanted}`")
    };
    Some((problem, meant_value(object, declared, value, cells)))
}

fn meant_value(
    object: &Object,
    declared: &KindProperty,
    value: &Property,
    cells: &Cells,
) -> Option<Property> {
    let spelt = spell(value);
    let text = spelt.trim();
    match declared.value_type {
        PropertyType::Number => {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.map(Property::Number)
        }
        PropertyType::Boolean => match text.to_lowercase().as_str() {
            "true" | "yes" | "1" => Some(Property::Boolean(true)),
            "false" | "no" | "0" => Some(Property::Boolean(false)),
            _ => None,
        },
        PropertyType::Object => {
            let is_allowed = |other: &&Object| {
                other.id != object.id && declared.kind.as_ref().is_none_or(|it| *it == other.kind)
            };
            let allowed = Vec::from_iter(cells.objects.iter().filter(is_allowed));
            let by_name = nearest_name(text, allowed.iter().map(|other| other.id.as_str()));
            let distance = |other: &Object| other.middle().distance(object.middle());
            let by_place = allowed
                .iter()
                .filter(|_| declared.kind.is_some())
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let object = by_name.or(by_place.map(|other| other.id.as_str()))?;
            let object = object.to_owned();
            Some(Property::Object { object })
        }
        _ if declared.choices.is_empty() => Some(Property::Text(spelt)),
        _ => {
            let choice = nearest_name(text, declared.choices.iter().map(String::as_str))?;
            Some(Property::Text(choice.to_owned()))
        }
    }
}

/// `value` as a person would type it.
fn spell(value: &Property) -> String {
    match value {
        Property::Number(number) => number.to_string(),
        Property::Boolean(boolean) => boolean.to_string(),
        _ => (value.as_text().or(value.as_object()).unwrap_or_default()).to_owned(),
    }
}
