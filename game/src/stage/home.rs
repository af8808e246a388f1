//! Loads the home island and builds its coast, with a shore gate at each socket. Home is never unloaded.

use super::{
    colliders::{self, Coast},
    object_colliders::ObjectColliders,
    visual::Visual,
    walls::Opening,
};
use crate::content::{Content, Job};
use driftlands_rules::{Definitions, Finding, Machine, defs::paths, limits};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    material::shader::ShaderResource,
    scene::{Scene, dim2::collider::Collider, graph::Graph},
};

pub enum Home {
    Loading {
        job: Job,
        /// Set in the first update.
        deadline_ms: Option<u64>,
    },
    Building {
        coast: Coast,
        content: Content,
    },
    Ready {
        /// One for each socket, in order.
        gates: Vec<Handle<Collider>>,
        objects: ObjectColliders,
        /// Held so that no land's release can unload a resource that home shares.
        _content: Content,
    },
    Failed(Finding),
}

impl Home {
    pub fn new(resources: &ResourceManager, definitions: &Definitions) -> Self {
        let job = Job::loose(
            resources,
            paths::HOME_PREFAB.into(),
            definitions.home().walkable.clone(),
        );
        Self::Loading {
            job,
            deadline_ms: None,
        }
    }

    fn failed(cause: &str) -> Self {
        Self::Failed(
            Finding::error("ldu.load", format!("Home could not be loaded: {cause}."))
                .file(paths::HOME_PREFAB),
        )
    }

    /// Does a tick's work, and gives the next state.
    #[must_use]
    pub fn advance(
        self,
        definitions: &Definitions,
        shader: &ShaderResource,
        scene: &mut Scene,
        real_ms: u64,
    ) -> Self {
        match self {
            Self::Loading {
                mut job,
                deadline_ms,
            } => {
                let deadline_ms = deadline_ms.unwrap_or(real_ms + limits::LOAD_DEADLINE_MS);
                match job.poll() {
                    Some(content) => Self::instantiate(content, definitions, shader, scene),
                    None if real_ms >= deadline_ms => Self::failed("it took too long"),
                    None => Self::Loading {
                        job,
                        deadline_ms: Some(deadline_ms),
                    },
                }
            }
            Self::Building { mut coast, content } => {
                let graph = &mut scene.graph;
                coast.build(graph, &definitions.home().walkable, usize::MAX);
                coast.set_solid(graph, true);
                let mut objects = ObjectColliders::new(None);
                objects.build(graph, &mut coast, &definitions.home().objects, usize::MAX);
                objects.set_active(graph, true);
                Self::Ready {
                    gates: coast.add_gates(graph),
                    objects,
                    _content: content,
                }
            }
            Self::Ready { .. } | Self::Failed(_) => self,
        }
    }

    fn instantiate(
        content: Content,
        definitions: &Definitions,
        shader: &ShaderResource,
        scene: &mut Scene,
    ) -> Self {
        let prefab = match &content.loaded.prefab {
            Ok(prefab) => prefab,
            Err(cause) => return Self::failed(cause),
        };
        // Home never moves or fades, so its nodes are left to the scene.
        Visual::new(prefab, "Home", shader, scene);
        let mut openings = Vec::new();
        for socket in &definitions.config().sockets {
            openings.push(Opening {
                middle: socket.anchor,
                side: socket.side,
            });
        }
        let coast = Coast::of_home(&mut scene.graph, openings);
        Self::Building { coast, content }
    }

    /// Opens and shuts each shore gate and each solid object as the machine says.
    pub fn set_gates_and_doors(&mut self, graph: &mut Graph, machine: &Machine) {
        if let Self::Ready { gates, objects, .. } = self {
            objects.follow(graph, machine.world());
            for (socket, &gate) in (0..).zip(gates.iter()) {
                colliders::set_solid(graph, gate, !machine.is_gate_open(socket));
            }
        }
    }
}
