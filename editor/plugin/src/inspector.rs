//! Teaches the editor's inspector to edit a `LandObject` and a `Flipbook`.

use driftlands::{Clip, ObjectProperty, PropertyValue};
use fyrox::{
    core::pool::Handle,
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, collection::VecCollectionPropertyEditorDefinition,
        enumeration::EnumPropertyEditorDefinition, inherit::InheritablePropertyEditorDefinition,
        inspectable::InspectablePropertyEditorDefinition,
    },
};

/// The choices of a property's drop-down list, each with the value that it starts as.
const VALUE_TYPES: [(&str, PropertyValue); 4] = [
    ("Text", PropertyValue::Text(String::new())),
    ("Number", PropertyValue::Number(0.0)),
    ("Boolean", PropertyValue::Boolean(false)),
    ("Object", PropertyValue::Object(Handle::NONE)),
];

pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.insert(InheritablePropertyEditorDefinition::<Vec<ObjectProperty>>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<ObjectProperty>::new());
    editors.insert(InspectablePropertyEditorDefinition::<ObjectProperty>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<Clip>>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<Clip>::new());
    editors.insert(InspectablePropertyEditorDefinition::<Clip>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<u32>::new());
    editors.insert(InheritablePropertyEditorDefinition::<Vec<String>>::new());
    editors.insert(VecCollectionPropertyEditorDefinition::<String>::new());
    editors.insert(EnumPropertyEditorDefinition::<PropertyValue> {
        variant_generator: |index| VALUE_TYPES[index].1.clone(),
        index_generator: index_of_type,
        names_generator: || VALUE_TYPES.map(|(name, _)| name.to_owned()).into(),
    });
}

fn index_of_type(value: &PropertyValue) -> usize {
    let variant = std::mem::discriminant(value);
    let is_same = |(_, other): &(_, PropertyValue)| std::mem::discriminant(other) == variant;
    VALUE_TYPES.iter().position(is_same).unwrap_or(0)
}
