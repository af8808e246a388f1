//! The node that stands for one thing, and when its parts are [stowed](super::stowage).

use super::{flipbook::Flipbook, remove_node, stowage::Stowage, watchers::Watchers};
use driftlands_rules::Point;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::cell::Cell;

/// An island with more things than this is a crowd, and so are more entities. Fewer stay whole.
pub const CROWD: usize = 256;
/// How long a thing stays whole when it has been left alone, so that pacing to and fro moves no node.
const LINGER_FRAMES: u8 = 60;
/// A thing that is stowed is checked against the world once in this many frames. It is a prime, so
/// that the roots' indices spread over the frames whatever the size of a prefab.
const TURN_FRAMES: usize = 17;

/// What the instances share in a frame.
#[derive(Default)]
pub(crate) struct Surroundings {
    pub watchers: Watchers,
    pub stowage: Stowage,
    frame: usize,
}

impl Surroundings {
    pub fn start_frame(&mut self) {
        self.frame = (self.frame + 1) % TURN_FRAMES;
    }
}

pub(crate) struct Instance {
    root: Handle<Node>,
    /// Where its parts are, while they are out of the graph.
    stowed_in: Option<Stowage>,
    /// The game holds its root, so it stays whole.
    is_kept: Cell<bool>,
    /// It was found to be more than a picture, so it stays whole.
    is_unfit: bool,
    frames_left: u8,
    is_due: bool,
}

impl Instance {
    pub fn new(root: Handle<Node>) -> Self {
        Self {
            root,
            stowed_in: None,
            is_kept: Cell::new(false),
            is_unfit: false,
            frames_left: 0,
            is_due: true,
        }
    }

    pub fn root(&self) -> Handle<Node> {
        self.root
    }

    /// Its root, for the game, which may then hold any part. So it is whole from the next update on.
    pub fn keep(&self) -> Handle<Node> {
        self.is_kept.set(true);
        self.root
    }

    /// Has it judged again. While its land was dormant, its bodies were static and its colliders off.
    pub fn wake(&mut self) {
        self.is_unfit = false;
    }

    pub fn is_stowed(&self) -> bool {
        self.stowed_in.is_some()
    }

    /// Whether to check it against the world in this frame: always, unless it is stowed.
    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Stows or restores it. It stands `at` that point of the world.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        at: Point,
        is_in_crowd: bool,
        around: &Surroundings,
    ) {
        if !is_in_crowd || self.is_kept.get() || self.is_unfit || around.watchers.are_near(at) {
            self.frames_left = LINGER_FRAMES;
            if let Some(stowage) = self.stowed_in.take() {
                stowage.restore(graph, self.root);
            }
        } else if self.frames_left > 0 {
            self.frames_left -= 1;
        } else if !self.is_stowed() {
            match around.stowage.stow(graph, self.root) {
                Some(()) => self.stowed_in = Some(around.stowage.clone()),
                None => self.is_unfit = true,
            }
        }
        let turn = self.root.index() as usize % TURN_FRAMES;
        self.is_due = !self.is_stowed() || turn == around.frame;
    }

    pub fn change_flipbooks(&self, graph: &mut Graph, mut change: impl FnMut(&mut Flipbook)) {
        match &self.stowed_in {
            Some(stowage) => stowage.change_flipbooks(self.root, change),
            None => Flipbook::change_under(graph, self.root, &mut change),
        }
    }

    pub fn remove(&mut self, graph: &mut Graph) {
        if let Some(stowage) = self.stowed_in.take() {
            stowage.discard(graph, self.root);
        }
        remove_node(graph, self.root);
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(stowage) = &self.stowed_in {
            stowage.lock().remove(&self.root);
        }
    }
}
