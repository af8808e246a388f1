//! Loads the home island and the kinds' prefabs, and builds home with a shore gate at each socket.
//! None of it is ever unloaded.

use super::{
    Supplies,
    built::{BuiltCells, BuiltWalls},
    colliders::{self, Coast},
    depth::TallLayer,
    dormancy::Dormancy,
    island_prefabs::IslandPrefabs,
    kinds::Kinds,
    object_colliders::ObjectColliders,
    visual::Visual,
    walls::Opening,
};
use crate::{
    Project,
    content::{Content, Job},
    scene::remove_node,
};
use driftlands_rules::{Cell, Finding, Machine, defs::paths, limits};
use fyrox::{
    asset::manager::ResourceManager,
    core::pool::Handle,
    resource::model::ModelResource,
    scene::{Scene, dim2::collider::Collider, graph::Graph, node::Node},
};

/// The files of home and of the kinds.
pub enum HomeContent {
    Loading {
        job: Job,
        kinds: Vec<String>,
        /// Set in the first update.
        deadline_ms: Option<u64>,
    },
    /// Held, so that no land's release can unload a resource that home or a kind shares.
    Loaded(Content),
    Failed(Finding),
}

impl HomeContent {
    pub fn new(resources: &ResourceManager, project: &Project) -> Self {
        let kinds = project.kinds().to_vec();
        let walkable = project.definitions().home().walkable.clone();
        Self::Loading {
            job: Job::home(resources, walkable, &kinds),
            kinds,
            deadline_ms: None,
        }
    }

    /// Looks at the load. When it has ended, the kinds' prefabs go into `prefabs`.
    pub fn update(&mut self, prefabs: &mut Kinds, real_ms: u64) {
        let Self::Loading {
            job,
            kinds,
            deadline_ms,
        } = self
        else {
            return;
        };
        let deadline_ms = *deadline_ms.get_or_insert(real_ms + limits::LOAD_DEADLINE_MS);
        let Some(content) = job.poll() else {
            if real_ms >= deadline_ms {
                *self = Self::failed("Home", paths::HOME_PREFAB, "it took too long");
            }
            return;
        };
        if let Err(cause) = &content.loaded.prefab {
            *self = Self::failed("Home", paths::HOME_PREFAB, cause);
            return;
        }
        for (kind, loaded) in kinds.iter().zip(&content.kinds) {
            match &loaded.prefab {
                // The game may have added a prefab of its own meanwhile.
                Ok(_) if prefabs.get(kind).is_some() => {}
                Ok(prefab) => prefabs.insert(kind, prefab.clone()),
                Err(cause) => {
                    let what = format!("The kind `{kind}`");
                    *self = Self::failed(&what, &paths::kind(kind), cause);
                    return;
                }
            }
        }
        *self = Self::Loaded(content);
    }

    fn failed(what: &str, file: &str, cause: &str) -> Self {
        let message = format!("{what} could not be loaded: {cause}.");
        Self::Failed(Finding::error("ldu.load", message).file(file))
    }

    pub fn prefab(&self) -> Option<&ModelResource> {
        match self {
            Self::Loaded(content) => content.loaded.prefab.as_ref().ok(),
            _ => None,
        }
    }
}

/// What home has in the scene.
pub struct HomeScene {
    visual: Visual,
    pub things: IslandPrefabs,
    dormancy: Dormancy,
    coast: Coast,
    built: BuiltWalls,
    objects: ObjectColliders,
    /// One for each socket, in order. `None` until the colliders have been built.
    gates: Option<Vec<Handle<Collider>>>,
}

impl HomeScene {
    /// Adds all but the colliders. Fyrox needs a tick before it takes those.
    pub fn new(prefab: &ModelResource, supplies: &Supplies, scene: &mut Scene) -> Self {
        let definitions = &supplies.definitions;
        let visual = Visual::new(prefab, "Home", Vec::new(), &supplies.shader, scene);
        let objects = &definitions.home().objects;
        let graph = &mut scene.graph;
        let mut things = IslandPrefabs::new(graph, None, visual.root, objects, &supplies.kinds);
        things.build(scene, usize::MAX);
        let mut dormancy = Dormancy::default();
        dormancy.put_to_sleep(&mut scene.graph, visual.root);

        let mut openings = Vec::new();
        for socket in &definitions.config().sockets {
            openings.push(Opening {
                middle: socket.anchor,
                side: socket.side,
            });
        }
        Self {
            visual,
            things,
            dormancy,
            coast: Coast::of_home(&mut scene.graph, openings),
            built: BuiltWalls::new(Cell::default()),
            objects: ObjectColliders::new(None),
            gates: None,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.gates.is_some()
    }

    /// Adds the colliders, and lets home's scripts and sounds run.
    pub fn finish(&mut self, supplies: &Supplies, graph: &mut Graph) {
        let cells = supplies.definitions.home();
        self.coast.build(graph, &cells.walkable, usize::MAX);
        self.objects
            .build(graph, &mut self.coast, &cells.objects, usize::MAX);
        self.gates = Some(self.coast.add_gates(graph));
        self.apply_collision_groups(supplies, graph);
        self.dormancy.wake(graph);
    }

    /// Makes all of home's colliders solid. The next [`follow`](Self::follow) opens the gates.
    pub fn apply_collision_groups(&mut self, supplies: &Supplies, graph: &mut Graph) {
        let groups = supplies.collision_groups;
        self.coast.set_groups(graph, Some(groups));
        self.objects.set_groups(graph, Some(groups.objects));
        for &gate in self.gates.iter().flatten() {
            colliders::set_groups(graph, gate, Some(groups.gates));
        }
    }

    /// Opens and shuts each shore gate and each object as the machine says.
    pub fn follow(&mut self, supplies: &Supplies, graph: &mut Graph, machine: &Machine) {
        self.objects.follow(graph, machine.world());
        self.things.follow(graph, machine.world());
        for (socket, &gate) in (0..).zip(self.gates.iter().flatten()) {
            let is_shut = !machine.is_gate_open(socket);
            let groups = is_shut.then_some(supplies.collision_groups.gates);
            colliders::set_groups(graph, gate, groups);
        }
    }

    /// Makes the walls match what is `built` on home.
    pub fn follow_built(&mut self, supplies: &Supplies, graph: &mut Graph, built: &mut BuiltCells) {
        if self.is_ready() {
            let walkable = &supplies.definitions.home().walkable;
            let groups = supplies.collision_groups;
            self.built
                .follow(graph, &mut self.coast, walkable, built, groups);
        }
    }

    pub fn root(&self) -> Handle<Node> {
        self.visual.root
    }

    pub fn tall_layers(&self) -> &[TallLayer] {
        &self.visual.tall_layers
    }

    pub fn remove(mut self, graph: &mut Graph) {
        self.things.dismantle(graph, usize::MAX);
        remove_node(graph, self.visual.root);
        self.coast.dismantle(graph, usize::MAX);
    }
}
