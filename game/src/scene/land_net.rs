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

/// A scene node that stands for one docked land, so that scripts can find the land and read its state.
///
/// It is in the scene from the moment that the land docks until it is evicted, whether or not this
/// machine has loaded the land's prefab. Driftlands adds, updates and removes it. Get its handle from
/// [`LandEvent::land_net`](crate::LandEvent::land_net), and never put one in a prefab.
///
/// A saved scene keeps the node but not its state, which belongs to the world. One that was loaded
/// from a scene stands for no land, and its [`template`](Self::template) is empty.
#[derive(Clone, Debug, Default, Reflect, Visit, ComponentProvider, TypeUuidProvider)]
#[reflect(derived_type = "Node")]
#[type_uuid(id = "0b6c5f0e-3f55-4a43-8d0c-6a1d2e9b7c21")]
pub struct LandNet {
    base: Base,
    /// Which visit of which land this node stands for.
    #[reflect(read_only)]
    #[visit(skip)]
    docking: String,
    /// The name of the land's folder.
    #[reflect(read_only)]
    #[visit(skip)]
    template: String,
    /// Whether the land is about to leave.
    #[reflect(read_only)]
    #[visit(skip)]
    closed: bool,
    /// The swings that each harvestable node has left.
    #[reflect(read_only)]
    #[visit(skip)]
    swings: Vec<u16>,
    #[reflect(hidden)]
    #[visit(skip)]
    id: DockingId,
}

impl LandNet {
    pub(crate) fn new(id: DockingId, template: &str) -> Self {
        let DockingId {
            socket,
            cycle,
            epoch,
        } = id;
        Self {
            base: BaseBuilder::new().with_name("LandNet").build_base(),
            docking: format!("socket {socket}, cycle {cycle}, epoch {epoch}"),
            template: template.to_owned(),
            id,
            ..Self::default()
        }
    }

    /// Copies the state that changes while `land` is docked.
    pub(crate) fn copy_state(&mut self, land: &Land) {
        self.closed = land.is_closed();
        land.swings().clone_into(&mut self.swings);
    }

    /// The id of this visit of the land, by which the world and commands name it.
    pub fn docking(&self) -> DockingId {
        self.id
    }

    /// Which kind of land it is: the name of its folder under `data/lands/`.
    pub fn template(&self) -> &str {
        &self.template
    }

    /// Whether the land has closed: it is about to leave, and commands about it are refused.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// How many more swings each harvestable node takes, in the order of the nodes of the land's
    /// [`LandInstance`](crate::rules::LandInstance).
    pub fn swings(&self) -> &[u16] {
        &self.swings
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
