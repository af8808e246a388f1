//! Home: always resident, with its coast and a shore gate on each socket.

use super::{
    colliders::{self, Coast},
    visual::Visual,
    walls::Opening,
};
use crate::content::{Content, Job};
use driftlands_rules::{Cell, Definitions, Finding, Machine, defs::paths, limits};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    material::shader::ShaderResource,
    scene::{Scene, dim2::collider::Collider, graph::Graph},
};

pub enum Home {
    Loading {
        job: Job,
        deadline_ms: Option<u64>,
    },
    Building {
        coast: Coast,
        content: Content,
    },
    // The content is held so that no land's release can take a resource that home shares.
    Ready {
        gates: Vec<Handle<Collider>>,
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

    #[must_use]
    pub fn advance(
        self,
        definitions: &Definitions,
        shader: &ShaderResource,
        scene: &mut Scene,
        real_ms: u64,
    ) -> Self {
        let openings = || {
            definitions.config().sockets.iter().map(|socket| Opening {
                middle: socket.anchor,
                side: socket.side,
            })
        };
        match self {
            Self::Loading {
                mut job,
                deadline_ms,
            } => {
                let deadline_ms = deadline_ms.unwrap_or(real_ms + limits::LOAD_DEADLINE_MS);
                match job.poll() {
                    None if real_ms >= deadline_ms => Self::failed("it took too long"),
                    None => Self::Loading {
                        job,
                        deadline_ms: Some(deadline_ms),
                    },
                    Some(content) => match &content.loaded.prefab {
                        Err(cause) => Self::failed(cause),
                        Ok(prefab) => {
                            Visual::new(prefab, "Home", shader, scene);
                            Self::Building {
                                coast: Coast::new(
                                    &mut scene.graph,
                                    "Home coast",
                                    Cell::default(),
                                    openings().collect(),
                                ),
                                content,
                            }
                        }
                    },
                }
            }
            Self::Building { mut coast, content } => {
                coast.build(&mut scene.graph, &definitions.home().walkable, usize::MAX);
                coast.set_solid(&mut scene.graph, true);
                Self::Ready {
                    gates: openings()
                        .map(|opening| coast.add_gate(&mut scene.graph, opening))
                        .collect(),
                    _content: content,
                }
            }
            done => done,
        }
    }

    pub fn set_gates(&self, graph: &mut Graph, machine: &Machine) {
        if let Self::Ready { gates, .. } = self {
            (0..).zip(gates).for_each(|(socket, &gate)| {
                colliders::set_solid(graph, gate, !machine.is_gate_open(socket))
            });
        }
    }
}
