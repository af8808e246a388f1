//! Stand-ins for the types of a game, which a worker has never heard of.
//!
//! Fyrox stops reading a node's scripts at the first that it does not know. A `LandObject` that
//! came after one of the game's would be lost.

use super::contents::SourceFile;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    script::{Script, ScriptTrait, constructor::ScriptConstructor},
};

/// Reads nothing. A pack is made from the files, so it keeps the real script.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "9a52e3c8-07f1-4b6d-a8e4-5c3d1f70b926")]
struct UnknownScript {}

impl ScriptTrait for UnknownScript {}

/// Gives `context` a stand-in for each type in `files` that it does not know.
pub fn register(context: &SerializationContext, files: &[SourceFile]) {
    let mut scripts = context.script_constructors.map();
    for tree in files.iter().filter_map(|file| file.tree.as_ref()) {
        for id in tree.script_types() {
            scripts.entry(id).or_insert_with(|| ScriptConstructor {
                constructor: Box::new(|| Script::new(UnknownScript {})),
                name: id.to_string(),
                source_path: "",
                assembly_name: "",
            });
        }
    }
}
