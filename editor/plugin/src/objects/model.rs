//! The fields of the selected object or of a kind, and what the user can ask for there.

use driftlands::{
    LandObject, PropertyValue,
    prefab::ObjectNode,
    rules::defs::{Kind, KindProperty, Object, Property, PropertyType},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::collections::BTreeMap;

/// Each is about the [`Subject`] that is shown. A `String` is a property's name, unless it says.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectAction {
    Close,
    ListKinds,
    /// Shows the defaults of the kind with this id.
    OpenKind(String),
    TypeId,
    /// Opens or shuts the list of the kinds that the object can be of.
    ToggleKindList,
    /// Makes it of the kind with this id.
    SetKind(String),
    /// Along this axis.
    SetSize(usize),
    SetSolid,
    TypeText(String),
    TypeNumber(String),
    /// With `None`, it has no value of its own.
    Set(String, Option<Property>),
    /// Starts or stops waiting for a click on the object that the link is to refer to.
    Pick(String),
    ChooseNewType(PropertyType),
    /// The user has typed the name of a new property of the kind.
    AddProperty,
    RemoveProperty(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectsModel {
    /// The project's declared kinds.
    pub kinds: BTreeMap<String, Kind>,
    pub subject: Option<Subject>,
    /// How often the subject has changed, other than by what its fields show already.
    pub reloads: u32,
    pub lists_kinds: bool,
    /// The link that the next click in the viewport sets.
    pub picking: Option<String>,
    /// The type of the next property that is added to a kind, once one is chosen.
    pub new_type: Option<PropertyType>,
}

impl ObjectsModel {
    pub fn selected(&self) -> Option<&Selected> {
        match &self.subject {
            Some(Subject::Object(selected)) => Some(selected),
            _ => None,
        }
    }

    pub fn new_type(&self) -> PropertyType {
        self.new_type.unwrap_or(PropertyType::Number)
    }
}

/// What the panel shows the fields of.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Object(Selected),
    /// A list of them, to choose one from.
    AllKinds,
    Kind(String, Kind),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Selected {
    pub node: Handle<Node>,
    pub object: Object,
    /// The properties that its kind declares, and then any others that it has.
    pub fields: Vec<Field>,
}

/// One property.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// What it can be, and is without a `value`.
    pub property: KindProperty,
    pub value: Option<Property>,
    /// Whether a value is stored. A link to an object that is gone is, and has no `value`.
    pub is_set: bool,
}

impl Selected {
    pub fn new(graph: &Graph, found: &ObjectNode, kind: Option<&Kind>) -> Self {
        let script = graph[found.node].try_get_script::<LandObject>();
        let stored = script.map_or(&[][..], |script| &script.properties);
        let field = |name: &str, property| Field {
            name: name.to_owned(),
            property,
            value: found.object.properties.get(name).cloned(),
            is_set: stored.iter().any(|other| other.name.trim() == name),
        };
        let mut fields = Vec::new();
        for (name, property) in kind.iter().flat_map(|kind| &kind.properties) {
            fields.push(field(name, property.clone()));
        }
        for own in stored {
            let name = own.name.trim();
            if fields.iter().all(|field| field.name != name) {
                fields.push(field(name, KindProperty::new(type_of(&own.value))));
            }
        }
        Self {
            node: found.node,
            object: found.object.clone(),
            fields,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

impl Field {
    /// The field for a property of a kind, whose value is the default.
    pub fn of_default(name: &str, property: &KindProperty) -> Self {
        let mut property = property.clone();
        let value = property.default.take();
        Self {
            name: name.to_owned(),
            property,
            is_set: value.is_some(),
            value,
        }
    }
}

fn type_of(value: &PropertyValue) -> PropertyType {
    match value {
        PropertyValue::Number(_) => PropertyType::Number,
        PropertyValue::Boolean(_) => PropertyType::Boolean,
        PropertyValue::Object(_) => PropertyType::Object,
        _ => PropertyType::Text,
    }
}
