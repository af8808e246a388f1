//! The `LandObject` script, by which a designer marks a node as an object.

use fyrox::{
    core::{
        algebra::Vector2,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::{BinaryBlob, prelude::*},
    },
    scene::node::Node,
    script::ScriptTrait,
};

/// Marks a node of a land's or home's prefab as an object: a chest, a door, a sign or a trigger
/// area. Add it under Scripts in the editor's inspector. The node stands at the object's middle.
///
/// Export writes it to the island's `cells.json`, and your [`Game`](crate::rules::Game) reads it
/// from there as a [`PlacedObject`](crate::rules::PlacedObject). Changing it in play does nothing.
#[derive(Clone, Debug, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "7e1d4c52-93ab-4f07-8c65-2b9f0a6d31e4")]
#[visit(optional)]
#[non_exhaustive]
pub struct LandObject {
    /// What it is, such as `chest`. The game decides what that means.
    pub kind: InheritableVariable<String>,
    /// The name that saves know it by. If this is empty, it is the node's name in lower case.
    pub id: InheritableVariable<String>,
    /// Its width and height, in cells.
    #[reflect(min_value = 1.0, step = 1.0)]
    pub size: InheritableVariable<Vector2<u32>>,
    /// Whether it blocks bodies and enemies, until the host makes it passable.
    pub solid: InheritableVariable<bool>,
    /// Whatever else the game wants to know about it.
    pub properties: InheritableVariable<Vec<ObjectProperty>>,
}

impl Default for LandObject {
    fn default() -> Self {
        Self {
            kind: Default::default(),
            id: Default::default(),
            size: Vector2::new(1, 1).into(),
            solid: Default::default(),
            properties: Default::default(),
        }
    }
}

impl ScriptTrait for LandObject {}

impl LandObject {
    /// The object's id, when its node is called `node_name`: `Old Chest (2)` gives `old_chest_2`.
    #[doc(hidden)]
    pub fn id_on(&self, node_name: &str) -> String {
        if !self.id.trim().is_empty() {
            return self.id.trim().to_owned();
        }
        let words = node_name.split(|letter: char| !letter.is_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        words.join("_").to_lowercase()
    }
}

/// One property of a [`LandObject`].
#[derive(Clone, Debug, Default, PartialEq, Reflect, TypeUuidProvider)]
#[type_uuid(id = "c4a80f6b-1d27-45e9-b3f2-68e5d7c90a13")]
pub struct ObjectProperty {
    /// The name that the game asks for.
    pub name: String,
    /// What the game gets.
    pub value: PropertyValue,
}

impl Visit for ObjectProperty {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        visit_text(&mut self.name, "Name", &mut region)?;
        match &mut self.value {
            // As the derived `Visit` writes the first variant.
            PropertyValue::Text(text) if !region.is_reading() => {
                let mut value = region.enter_region("Value")?;
                0u32.visit("Id", &mut value)?;
                visit_text(text, "0", &mut value)
            }
            value => value.visit("Value", &mut region),
        }
    }
}

/// Fyrox's text format escapes no backslash, so it reads `\n` back as a line break, and one at the
/// end as a text that never ends. Such a text is written as bytes, which any `String` can be read from.
/// Our tools do so for every text, but Fyrox's editor itself writes a selection that is saved as a prefab.
fn visit_text(text: &mut String, name: &str, visitor: &mut Visitor) -> VisitResult {
    let is_misread = text.contains("\\n") || text.ends_with('\\') || text.contains('\r');
    if visitor.is_reading() || !is_misread {
        return text.visit(name, visitor);
    }
    let mut region = visitor.enter_region(name)?;
    let mut bytes = text.clone().into_bytes();
    (bytes.len() as u32).visit("Length", &mut region)?;
    BinaryBlob { vec: &mut bytes }.visit("Data", &mut region)
}

/// The value of an [`ObjectProperty`].
// Prefabs store a variant by its position, so add new ones at the end.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "35f9b7d0-6e48-4a1c-9d23-e07c8b5a4f69")]
#[non_exhaustive]
pub enum PropertyValue {
    /// Any text.
    Text(String),
    /// A number.
    Number(f64),
    /// Yes or no.
    Boolean(bool),
    /// The node of another object of the same island.
    Object(Handle<Node>),
}

impl Default for PropertyValue {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_the_same_after_fyrox_has_written_it() {
        for text in ["plain", r"portraits\npc.png", r"ends in \", "two\r\nlines"] {
            let mut written = ObjectProperty {
                name: text.to_owned(),
                value: PropertyValue::Text(text.to_owned()),
            };
            let mut writer = Visitor::new();
            written.visit("Property", &mut writer).unwrap();
            let file = writer.save_ascii_to_string();
            let mut reader = Visitor::load_ascii_from_memory(file.as_bytes()).unwrap();
            let mut read = ObjectProperty::default();
            read.visit("Property", &mut reader).unwrap();
            assert_eq!(read, written);
        }
    }
}
