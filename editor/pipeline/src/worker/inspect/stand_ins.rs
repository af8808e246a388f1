//! Stand-ins for the scripts and node types of a game, which a worker has never heard of.
//!
//! Fyrox refuses a prefab with a node that it does not know. It also stops reading a node's scripts
//! at the first that it does not know, and would lose a `LandObject` that came after. A pack is
//! made from the files, so it keeps the real ones.

use super::contents::SourceFile;
use fyrox::{
    core::{
        math::aabb::AxisAlignedBoundingBox, reflect::prelude::*, type_traits::prelude::*,
        uuid::Uuid, visitor::prelude::*,
    },
    engine::SerializationContext,
    scene::{
        base::Base,
        node::{Node, NodeTrait, constructor::NodeConstructor},
    },
    script::{Script, ScriptTrait, constructor::ScriptConstructor},
};
use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

/// Gives `context` a stand-in for each type in `files` that it does not know.
pub fn register(context: &SerializationContext, files: &[SourceFile]) {
    for tree in files.iter().filter_map(|file| file.tree.as_ref()) {
        for id in tree.script_types() {
            let mut scripts = context.script_constructors.map();
            scripts.entry(id).or_insert_with(|| ScriptConstructor {
                constructor: Box::new(|| Script::new(UnknownScript {})),
                name: id.to_string(),
                source_path: "",
                assembly_name: "",
            });
        }
        for (id, path_to_base) in tree.node_types() {
            if context.node_constructors.try_create(&id).is_some() {
                continue;
            }
            let constructor = NodeConstructor {
                default: Arc::new(move || {
                    Node::new(UnknownNode {
                        base: Base::default(),
                        path_to_base: path_to_base.clone(),
                    })
                }),
                variants: Vec::new(),
                group: "",
                assembly_name: "",
            };
            context.node_constructors.add_custom(id, constructor);
        }
    }
}

/// Reads nothing.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "9a52e3c8-07f1-4b6d-a8e4-5c3d1f70b926")]
struct UnknownScript {}

impl ScriptTrait for UnknownScript {}

/// Reads only what every node has: its name, place, children and scripts.
#[derive(Clone, Debug, Reflect, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "4d7b0e65-c9a2-4f38-b1d4-86e3a5f2c017")]
struct UnknownNode {
    base: Base,
    /// The regions of the node's data that lead to its `Base`.
    #[reflect(hidden)]
    path_to_base: Vec<String>,
}

impl Visit for UnknownNode {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visit_base(&mut self.base, name, &self.path_to_base, visitor)
    }
}

fn visit_base(base: &mut Base, name: &str, path: &[String], visitor: &mut Visitor) -> VisitResult {
    match path.split_first() {
        Some((next, rest)) => visit_base(base, next, rest, &mut *visitor.enter_region(name)?),
        None => base.visit(name, visitor),
    }
}

impl Deref for UnknownNode {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for UnknownNode {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for UnknownNode {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }
}
