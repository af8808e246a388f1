//! Bodies for enemies and other players, which Driftlands then places and removes.

use crate::{Lands, player::RADIUS};
use fyrox::scene::{
    base::BaseBuilder,
    dim2::{
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::RigidBodyBuilder,
    },
    graph::Graph,
    rigidbody::RigidBodyType,
};

pub fn bind(lands: &mut Lands, graph: &mut Graph) {
    let unbound = |lands: &Lands| {
        let machine = lands.machine()?;
        machine
            .world()
            .entities()
            .iter()
            .map(|entity| entity.id)
            .find(|&id| Some(id) != machine.local_entity() && lands.node_of(id).is_none())
    };
    while let Some(id) = unbound(lands) {
        let collider = ColliderBuilder::new(BaseBuilder::new())
            .with_shape(ColliderShape::ball(RADIUS))
            .with_friction(0.0)
            .build(graph);
        let body = RigidBodyBuilder::new(
            BaseBuilder::new()
                .with_name("Remote")
                .with_enabled(false)
                .with_child(collider),
        );
        lands.bind(
            id,
            body.with_body_type(RigidBodyType::KinematicPositionBased)
                .build(graph)
                .to_base(),
        );
    }
}
