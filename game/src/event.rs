//! Lifecycle events, as a game receives them.

use driftlands_rules::{Event, LandInstance};
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};
use std::sync::Arc;

/// A lifecycle event with its land's nodes. Read it from [`Driftlands::poll_event`](crate::Driftlands::poll_event),
/// or subscribe a script to this type.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LandEvent {
    /// What happened, when, and to which docking.
    pub event: Event,
    /// The root of the land's prefab, while it is in the scene. What you link under it goes with it.
    pub root: Handle<Node>,
    /// The land's [`LandNet`](crate::LandNet) node, while it exists.
    pub land_net: Handle<Node>,
    /// The land instance, from `LandNetSpawned` to `LandTornDown`.
    pub instance: Option<Arc<LandInstance>>,
}

impl ScriptMessagePayload for LandEvent {}
