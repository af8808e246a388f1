//! Instances of their kinds' prefabs for the fixed entities that are in view.
//!
//! Fyrox goes through every node in every frame, so a thing that no camera can see has none.

use crate::{
    Flipbook, SortingGroup,
    scene::{remotes::Remotes, remove_node, sorting_group::Wrapped, watchers::View},
    stage::kinds::{self, Kinds},
};
use driftlands_rules::{Built, Cell, DockingId, EntityId, Footing, Machine, Point, Thing};
use fyrox::{
    core::pool::Handle,
    fxhash::{FxHashMap, FxHashSet},
    scene::{Scene, graph::Graph, node::Node},
};
use std::collections::BTreeSet;

/// Cells along a side of the square whose things come into view together.
const PATCH_SIDE: i32 = 8;
/// How far outside a view a thing's middle can be, with some of its picture inside.
const MARGIN: f32 = 10.0;
/// A patch stays until it is this much further, so that pacing to and fro builds nothing.
const SLACK: f32 = 4.0;
/// The most instances that one frame makes.
const INSTANCES_PER_FRAME: usize = 1_024;

struct Picture {
    root: Handle<Node>,
    /// After a host's restart, an id can be another entity's.
    kind: String,
}

#[derive(Default)]
pub struct Pictures {
    /// Every thing, by the patch that its middle is in. No set is empty.
    patches: FxHashMap<Cell, BTreeSet<EntityId>>,
    in_view: FxHashSet<Cell>,
    /// The things in view whose picture may be missing or out of date.
    due: BTreeSet<EntityId>,
    shown: FxHashMap<EntityId, Picture>,
    /// The lands that things could be shown on in the last frame.
    lands: Vec<DockingId>,
}

impl Pictures {
    pub fn node(&self, id: EntityId) -> Option<Handle<Node>> {
        Some(self.shown.get(&id)?.root)
    }

    /// Notes a thing that is new, or has changed.
    pub fn refresh(&mut self, id: EntityId, built: Built) {
        let patch = patch_of_thing(built);
        self.patches.entry(patch).or_default().insert(id);
        if self.in_view.contains(&patch) {
            self.due.insert(id);
        }
    }

    pub fn remove(&mut self, id: EntityId, built: Built, graph: &mut Graph) {
        let patch = patch_of_thing(built);
        if let Some(things) = self.patches.get_mut(&patch) {
            things.remove(&id);
            if things.is_empty() {
                self.patches.remove(&patch);
                self.in_view.remove(&patch);
            }
        }
        self.hide(id, graph);
    }

    pub fn remove_all(self, graph: &mut Graph) {
        for picture in self.shown.values() {
            remove_node(graph, picture.root);
        }
    }

    pub fn update(
        &mut self,
        machine: &Machine,
        views: &[View],
        kinds: &Kinds,
        remotes: &Remotes,
        scene: &mut Scene,
    ) {
        if self.patches.is_empty() {
            return;
        }
        self.follow_views(views, &mut scene.graph);
        let slots = machine.slots().iter().filter(|slot| slot.is_published());
        let lands: Vec<_> = slots.map(|slot| slot.docking().id).collect();
        if lands != self.lands {
            self.lands = lands;
            for patch in &self.in_view {
                self.due.extend(&self.patches[patch]);
            }
        }
        let mut made = 0;
        while made < INSTANCES_PER_FRAME
            && let Some(id) = self.due.pop_first()
        {
            if remotes.instance(id).is_some() {
                self.hide(id, &mut scene.graph);
            } else if self.show(id, machine, kinds, scene) {
                made += 1;
            }
        }
    }

    fn follow_views(&mut self, views: &[View], graph: &mut Graph) {
        let is_kept = |patch: &Cell| views.iter().any(|view| view.has(*patch, MARGIN + SLACK));
        let gone: Vec<Cell> = self.in_view.extract_if(|patch| !is_kept(patch)).collect();
        for patch in gone {
            for id in self.patches[&patch].clone() {
                self.hide(id, graph);
            }
        }
        for view in views {
            for patch in view.patches_among(&self.patches) {
                if self.in_view.insert(patch) {
                    self.due.extend(&self.patches[&patch]);
                }
            }
        }
    }

    /// Brings the picture of `id` up to date, and says whether that took a new instance.
    fn show(&mut self, id: EntityId, machine: &Machine, kinds: &Kinds, scene: &mut Scene) -> bool {
        let world = machine.world();
        let kind = world.kind_of(id).unwrap_or_default();
        let (Some(pose), Some(prefab)) = (machine.drawn_pose(id), kinds.get(kind)) else {
            self.hide(id, &mut scene.graph);
            return false;
        };
        let is_new = self.shown.get(&id).is_none_or(|shown| shown.kind != kind);
        if is_new {
            self.hide(id, &mut scene.graph);
            let wrapped = Wrapped {
                land: pose.on,
                thing: Some(Thing::Entity(id)),
            };
            let parent = scene.graph.get_root();
            let root = kinds::instantiate(prefab, scene, parent, pose.at, wrapped);
            if world.built(id).map(|built| built.footing) == Some(Footing::Floor) {
                SortingGroup::lay_flat(&mut scene.graph, root);
            }
            let kind = kind.to_owned();
            self.shown.insert(id, Picture { root, kind });
        }
        Flipbook::play(&mut scene.graph, self.shown[&id].root, pose.look.into());
        is_new
    }

    fn hide(&mut self, id: EntityId, graph: &mut Graph) {
        self.due.remove(&id);
        if let Some(picture) = self.shown.remove(&id) {
            remove_node(graph, picture.root);
        }
    }
}

impl View {
    /// Its south-west and north-east patches, with `margin` cells more on each side.
    fn corners(&self, margin: f32) -> [Cell; 2] {
        let reach = self.half_size + Point::new(margin, margin);
        [self.middle - reach, self.middle + reach].map(patch_of)
    }

    fn has(&self, patch: Cell, margin: f32) -> bool {
        let [low, high] = self.corners(margin);
        (low.x..=high.x).contains(&patch.x) && (low.y..=high.y).contains(&patch.y)
    }

    /// Those of `patches` that it sees. It goes through whichever are fewer.
    fn patches_among<T>(&self, patches: &FxHashMap<Cell, T>) -> Vec<Cell> {
        let [low, high] = self.corners(MARGIN);
        let area = u64::from(high.x.abs_diff(low.x)) * u64::from(high.y.abs_diff(low.y));
        if area > patches.len() as u64 {
            let all = patches.keys().copied();
            return all.filter(|&patch| self.has(patch, MARGIN)).collect();
        }
        let seen = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        seen.filter(|patch| patches.contains_key(patch)).collect()
    }
}

fn patch_of(point: Point) -> Cell {
    let cell = point.cell();
    Cell::new(cell.x.div_euclid(PATCH_SIDE), cell.y.div_euclid(PATCH_SIDE))
}

fn patch_of_thing(built: Built) -> Cell {
    patch_of((built.low.centre() + built.high.centre()) * 0.5)
}
