//! Lifecycle events, as a game receives them.

use driftlands_rules::{Event, LandInstance};
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};
use std::sync::Arc;

/// A step in a land's visit, such as its docking or its close, with the land's nodes at that moment.
///
/// Read these from [`Driftlands::poll_event`](crate::Driftlands::poll_event) after each update, or
/// subscribe a script to this type. Use them to add and remove what your game puts on a land.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandEvent {
    /// What happened, when, and to which docking.
    pub event: Event,
    /// The root of the land's prefab, or `Handle::NONE` before it has loaded and after its release.
    /// What you link under it moves with the land, and is removed with it.
    pub root: Handle<Node>,
    /// The land's [`LandNet`](crate::LandNet) node, or `Handle::NONE` while it has none.
    pub land_net: Handle<Node>,
    /// What the seed has put on the land for this visit. It is there from `LandNetSpawned` to `LandTornDown`.
    pub instance: Option<Arc<LandInstance>>,
}

impl ScriptMessagePayload for LandEvent {}
