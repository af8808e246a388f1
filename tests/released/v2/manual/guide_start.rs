//! The crate's guide: start a world.

use driftlands::prelude::*;
use fyrox::{core::pool::Handle, plugin::PluginContext, scene::{Scene, node::Node}};
fn run(context: &mut PluginContext, scene: Handle<Scene>, player: Handle<Node>) {

// In `Plugin::init`:
let project = Project::find(None).expect("the content passes its checks");
let mut lands = Driftlands::new(project, context.resource_manager);
let seed = 7;
lands.host(NoGame, &HostOptions::new(seed, Some(PlayerId(0))));

// In `Plugin::update`:
let position = context.scenes[scene].graph[player].global_position();
lands.set_body(from_world(position), 0);
lands.update(Frame::new(context, scene));

// The host moves the player with a "snap": at the start, and off a land that closes.
if let Some(snap) = lands.take_snap() {
    let node = &mut context.scenes[scene].graph[player];
    node.local_transform_mut().set_position(to_world(snap.to, 0.0));
}
while let Some(land) = lands.poll_event() {
    println!("{} {}", land.event.template, land.event.kind.name());
}
if let Some(failure) = lands.failure() {
    eprintln!("{failure}");
}
}
