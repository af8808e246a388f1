//! The scene's side of remote placement: it moves the nodes that the game has bound to entities.

use crate::{stage, to_world};
use driftlands_rules::{EntityId, Machine, Point, Pose};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

/// Real time to glide to a new position. It is a little over the time between packets, so that
/// jitter does not make a walker stop and start.
const GLIDE_MS: f32 = 120.0;

struct Glide {
    from: Point,
    to: Pose,
    since_ms: u64,
}

impl Glide {
    fn at(&self, real_ms: u64) -> Point {
        self.from
            + (self.to.at - self.from)
                * (real_ms.saturating_sub(self.since_ms) as f32 / GLIDE_MS).min(1.0)
    }
}

struct Bound {
    id: EntityId,
    node: Handle<Node>,
    glide: Option<Glide>,
}

#[derive(Default)]
pub(crate) struct Remotes {
    bound: Vec<Bound>,
}

impl Remotes {
    pub fn bind(&mut self, id: EntityId, node: Handle<Node>) {
        self.bound.retain(|bound| bound.id != id);
        self.bound.push(Bound {
            id,
            node,
            glide: None,
        });
    }

    pub fn node(&self, id: EntityId) -> Option<Handle<Node>> {
        self.bound
            .iter()
            .find(|bound| bound.id == id)
            .map(|bound| bound.node)
    }

    pub fn pose(&self, id: EntityId, real_ms: u64) -> Option<Pose> {
        let glide = self
            .bound
            .iter()
            .find(|bound| bound.id == id)?
            .glide
            .as_ref()?;
        let mut pose = glide.to;
        pose.at = glide.at(real_ms);
        Some(pose)
    }

    pub fn update(&mut self, machine: &mut Machine, graph: &mut Graph, real_ms: u64) {
        self.bound.retain(|bound| {
            let lives = machine.world().entity(bound.id).is_some();
            if !lives {
                stage::remove(graph, bound.node);
            }
            lives
        });
        machine.pump(|id, to| {
            let Some(bound) = self.bound.iter_mut().find(|bound| bound.id == id) else {
                return false;
            };
            let Ok(node) = graph.try_get_node_mut(bound.node) else {
                return false;
            };
            if bound.glide.is_none() {
                node.set_enabled(true);
            }
            let gliding = bound
                .glide
                .as_ref()
                .filter(|glide| glide.to.snaps == to.snaps);
            bound.glide = Some(Glide {
                from: gliding.map_or(to.at, |glide| glide.at(real_ms)),
                to,
                since_ms: real_ms,
            });
            true
        });
        for bound in &self.bound {
            if let (Some(glide), Ok(node)) = (&bound.glide, graph.try_get_node_mut(bound.node)) {
                let position = to_world(glide.at(real_ms), node.local_transform().position().z);
                if **node.local_transform().position() != position {
                    node.local_transform_mut().set_position(position);
                }
            }
        }
    }

    /// The entities that were placed, and whose node is now missing, disabled or hidden.
    pub fn parked(&self, graph: &Graph) -> usize {
        let in_world = |bound: &&Bound| {
            graph
                .try_get_node(bound.node)
                .is_ok_and(|node| node.is_enabled() && node.visibility())
        };
        self.bound
            .iter()
            .filter(|bound| bound.glide.is_some() && !in_world(bound))
            .count()
    }
}
