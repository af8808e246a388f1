//! Creates physics bodies for enemies and other players. Driftlands then moves and removes them.

use crate::{Lands, player};
use driftlands::rules::EntityId;
use fyrox::{
    core::pool::Handle,
    scene::{
        base::BaseBuilder, dim2::rigidbody::RigidBodyBuilder, graph::Graph, node::Node,
        rigidbody::RigidBodyType,
    },
};

/// Gives a body to each remote entity that has none. Call it after each update of `lands`.
pub fn create_missing(lands: &mut Lands, graph: &mut Graph) {
    for entity in entities_without_body(lands) {
        lands.bind(entity, build_body(graph));
    }
}

fn entities_without_body(lands: &Lands) -> Vec<EntityId> {
    let mut entities = Vec::new();
    let Some(machine) = lands.machine() else {
        return entities;
    };
    for entity in machine.world().entities() {
        let is_local = machine.local_entity() == Some(entity.id);
        if !is_local && lands.node_of(entity.id).is_none() {
            entities.push(entity.id);
        }
    }
    entities
}

/// The body starts disabled, and Driftlands enables it once it has a position.
fn build_body(graph: &mut Graph) -> Handle<Node> {
    let base = BaseBuilder::new()
        .with_name("Remote")
        .with_enabled(false)
        .with_child(player::build_collider(graph));
    RigidBodyBuilder::new(base)
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .build(graph)
        .to_base()
}
