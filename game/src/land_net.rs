//! The `LandNet` scene node.

use driftlands_rules::{DockingId, Land};
use fyrox::{
    core::{
        math::aabb::AxisAlignedBoundingBox, reflect::prelude::*, type_traits::prelude::*,
        uuid::Uuid, visitor::prelude::*,
    },
    scene::{
        base::{Base, BaseBuilder},
        node::{Node, NodeTrait},
    },
};
use std::ops::{Deref, DerefMut};

/// The node whose presence means that a land exists for gameplay, loaded here or not.
///
/// Driftlands adds and removes it, and it is never part of a prefab. Its identity has no setter.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "0b6c5f0e-3f55-4a43-8d0c-6a1d2e9b7c21")]
pub struct LandNet {
    base: Base,
    #[reflect(hidden)]
    #[visit(skip)]
    state: State,
}

#[derive(Clone, Debug, Default)]
struct State {
    id: DockingId,
    template: String,
    closed: bool,
    swings: Vec<u16>,
}

impl LandNet {
    pub(crate) fn new(id: DockingId, template: &str) -> Self {
        let state = State {
            id,
            template: template.to_owned(),
            ..State::default()
        };
        Self {
            base: BaseBuilder::new().with_name("LandNet").build_base(),
            state,
        }
    }

    pub(crate) fn follow(&mut self, land: &Land) {
        self.state.closed = land.is_closed();
        land.swings().clone_into(&mut self.state.swings);
    }

    /// Socket, cycle and epoch.
    pub fn docking(&self) -> DockingId {
        self.state.id
    }

    /// The template's id.
    pub fn template(&self) -> &str {
        &self.state.template
    }

    /// Whether the land is soft-closed.
    pub fn is_closed(&self) -> bool {
        self.state.closed
    }

    /// The swings left in each node, aligned with the land instance's nodes.
    pub fn swings(&self) -> &[u16] {
        &self.state.swings
    }
}

impl Deref for LandNet {
    type Target = Base;
    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for LandNet {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl NodeTrait for LandNet {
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
