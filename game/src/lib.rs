//! Driftlands for Fyrox: a tide brings islands ("lands") to the home island, and takes them away.
//!
//! Driftlands loads each land before it is due, gives it a coast, docks it at one of home's piers
//! ("sockets"), sends players home when it closes, and unloads it. It does so alone or in co-op.
//! The window, the camera and the player stay yours.
//!
//! # Start with the menu
//!
//! Import the [`prelude`], and keep a [`Menu`](menu::Menu) in your plugin. It has the screens for worlds,
//! invitations, players and failures, and it starts, updates and ends each session. `lands init` writes
//! a whole game that has one, and [`menu`] shows the two calls that pass it UI and OS events.
//!
//! ```no_run
//! use driftlands::{Event, menu::Style, prelude::*};
//! # use fyrox::{core::pool::Handle, plugin::PluginContext, scene::{Scene, node::Node}};
//! # fn run(context: &mut PluginContext, scene: Handle<Scene>, hero: &mut Option<Handle<Node>>) {
//!
//! // In `Plugin::init`:
//! let mut menu = Menu::new(context, scene, Flags::read(), Style::titled("My game"), || NoGame);
//!
//! // In `Plugin::update`:
//! menu.update(context);
//! if let Some(lands) = menu.playing() {
//!     if hero.is_none() {
//!         // It is made from `data/kinds/hero.rgs`. Move it with `set_body` and `take_snap`, as below.
//!         *hero = lands.instantiate("hero", Point::default(), &mut context.scenes[scene]);
//!     }
//!     while let Some(event) = lands.poll() {
//!         if let Event::Land(land) = event {
//!             println!("{} {}", land.event.template, land.event.kind.name());
//!         }
//!     }
//! }
//! # }
//! ```
//!
//! # Or start a session yourself
//!
//! With screens of your own, keep a [`Driftlands`] in your plugin, and [`start`](Driftlands::start) it in a
//! [`Mode`]: alone, as a host or as a guest. That one call finds the player's identity and their
//! world, saves it as it is played, and looks after the join code, the relay and reconnecting. The
//! [`Flags`] let any game be run with `--host`, `--join INVITATION`, or the editor's Play button.
//!
//! ```no_run
//! use driftlands::{Event, prelude::*};
//! # use fyrox::{core::pool::Handle, plugin::PluginContext, scene::{Scene, node::Node}};
//! # fn run(context: &mut PluginContext, scene: Handle<Scene>, player: Handle<Node>, os_event: &fyrox::event::Event<()>) {
//!
//! // In `Plugin::init`. A failure is a `Finding`, for you to show.
//! let flags = Flags::read();
//! let project = flags.open_project().expect("the content passes its checks");
//! let mut lands = Driftlands::new(project, context.resource_manager);
//! let mode = flags.mode().unwrap_or(Mode::Solo(WorldName::default()));
//! if let Err(finding) = lands.start(NoGame, &mode, &flags) {
//!     eprintln!("{finding}");
//! }
//!
//! // In `Plugin::update`:
//! let position = context.scenes[scene].graph[player].global_position();
//! lands.set_body(from_world(position), 0);
//! lands.update(Frame::new(context, scene));
//!
//! // The host moves the player with a "snap": at the start, and off a land that closes.
//! if let Some(snap) = lands.take_snap() {
//!     let node = &mut context.scenes[scene].graph[player];
//!     node.local_transform_mut().set_position(to_world(snap.to, 0.0));
//! }
//! while let Some(event) = lands.poll() {
//!     match event {
//!         Event::Land(land) => println!("{} {}", land.event.template, land.event.kind.name()),
//!         Event::Notice(line) => println!("{line}"),
//!         _ => {}
//!     }
//! }
//! if let Some(failure) = lands.failure() {
//!     eprintln!("{failure}");
//! }
//!
//! // In `Plugin::on_os_event`, so that closing the window saves and says goodbye:
//! lands.on_os_event(os_event);
//! # }
//! ```
//!
//! Driftlands gives and takes positions in cells. The scene's X runs the other way, so always
//! convert with [`to_world`] and [`from_world`].
//!
//! # Add your rules
//!
//! A [`Game`](rules::Game) runs on the host. Players send it commands, and it publishes values that
//! every machine can read. This one counts the harvests of the whole party.
//!
//! ```
//! use driftlands::prelude::*;
//!
//! const TOTAL: Key<u32> = Key::new("total");
//!
//! struct Harvests;
//!
//! impl Game for Harvests {
//!     /// The index of a harvestable node of a land.
//!     type Command = u16;
//!     // Values are sent and saved for you, so this game needs no state of its own.
//!     type Replicated = ();
//!     type Saved = ();
//!
//!     fn resolve(&mut self, turn: &mut Turn<Self>, order: &Order, node: u16) -> Result<(), Refusal> {
//!         let reach = 1.5;
//!         turn.harvest(order, node, reach)?;
//!         let total = turn.world().value(Owner::World, TOTAL).unwrap_or(0);
//!         turn.set(Owner::World, TOTAL, &(total + 1))
//!     }
//!
//!     fn save(&self) {}
//!
//!     fn restore(&mut self, (): ()) {}
//! }
//!
//! // These two work on any machine, host or client.
//! fn swing(lands: &mut Driftlands<Harvests>, land: DockingId, node: u16) {
//!     lands.command(Some(land), &node);
//! }
//!
//! fn total(lands: &Driftlands<Harvests>) -> Option<u32> {
//!     lands.world()?.value(Owner::World, TOTAL)
//! }
//! ```
//!
//! # Show each thing by its kind
//!
//! Where `data/kinds/<kind>.rgs` exists, Driftlands makes, places and removes an instance of it for each
//! thing of that kind, and a [`Flipbook`] animates it. The root goes to the thing's middle, and one unit
//! is one cell.
//!
//! | Thing | Its kind is | The instance is made |
//! |---|---|---|
//! | Node | One of its band's | During the preload |
//! | Scatter | The `id` of its band | During the preload |
//! | Enemy | Its `kind` in `template.json` | During the preload, and shown once it has spawned |
//! | Object | Its Kind | During the preload, or with home, unless it is such an instance already |
//! | Spawned entity | What [`Spawn::new`](rules::Spawn::new) was given | When it spawns |
//! | Another player | `player` | When they join |
//!
//! In a crowd, a far thing keeps only its root in the scene: see [`Driftlands::node_of_thing`].
//!
//! `lands` packs your own scripts, node types and resource types as they are, and counts the files
//! that they refer to. A file that only your game can read counts as its size on the disk.
//!
//! A shared asset, which is one outside `data/lands/` and `data/home/`, is charged once to the peak budget
//! if an island or a kind refers to it. A file that a land's tiles are drawn with, or that uses one of a
//! land's files, goes with that land wherever it lies. So a sheet that both use is charged twice.
//!
//! # Go further
//!
//! | To | Use |
//! |---|---|
//! | Offer several worlds, in a menu of your own | [`Worlds`] |
//! | Show a host's invitation, and a guest's outage | [`Driftlands::invitation`] and [`Driftlands::connection_state`] |
//! | Add flags of your own | Flatten [`Flags`] into them, with [`server::clap`] |
//! | Run a dedicated server, with no engine | [`server::run`] |
//! | Choose the save and the options yourself | [`SaveFile::open`], then [`Driftlands::host_saved`] |
//! | Play over a network of your own | [`Driftlands::serve`] and [`Driftlands::join`], with a [`Transport`] |
//! | List, remove and ban players | [`Driftlands::players`] and [`Driftlands::ban`] |
//! | Draw an entity whose kind has no prefab | [`Driftlands::bind`] |
//! | Know, in a script, what it stands for | [`Driftlands::thing_of`] and [`Driftlands::docking_of`] |
//! | Sort your own sprites by Y | [`SortingGroup`] |
//! | Let an arrow cross the water | [`CollisionGroups`] |
//! | Show true colours, and fade before a snap | [`helpers`] |
//! | Put your own nodes on a land | [`LandEvent`] to add them, and [`LandView`] to fade them with it |
//! | Load a scene that was saved while a land was docked | [`register`], in `Plugin::register` |
//! | Go back to a menu | [`Driftlands::leave`], then update until [`Driftlands::is_drained`] |
//! | Find a leak | [`Driftlands::ledger`] and [`Driftlands::leaks`] |
//! | Test your rules with no engine | [`rules::harness`] |
//!
//! # Share the engine
//!
//! Resources that you request before [`Driftlands::new`] go on loading, and keep their ids. If the project
//! is not the current folder, call [`mount`] first.
//!
//! To start again in a new scene, call [`Driftlands::leave`], name the new scene in each [`Frame`], and
//! `start`. Home moves there, whether or not you have removed the old scene. A session that is still
//! running ends with `scene.changed`.
//!
//! A scene that was saved while a land was docked loads with lifeless copies of home and the lands,
//! marker layers included, and a [`LandNet`] with no state. A packed land has no art there until it next
//! loads, and the copy keeps its files in memory. To go on playing, `start` the saved world in a scene
//! that has none of these.
//!
//! Fyrox's hot reloading of resources works, but that of code does not, so link your game statically.
//! Before it unloads a library, Fyrox takes back only the nodes and scripts of the plugin's own crate. It
//! keeps the file access, loaders, nodes and resources of Driftlands, and crashes at its next call into one.
#![warn(missing_docs)]

mod content;
mod driftlands;
mod event;
mod frame;
pub mod helpers;
pub mod menu;
mod overlay;
mod play_window;
pub mod prelude;
mod register;
mod scene;
mod stage;

pub use content::mount;
pub use driftlands::Driftlands;
#[cfg(feature = "quic")]
#[doc(inline)]
pub use driftlands_net::quic as net;
#[doc(inline)]
pub use driftlands_net::{Arrival, Lagged, LinkStats, Transport};
pub use driftlands_project::{Project, SaveFile};
pub use driftlands_rules as rules;
#[doc(inline)]
pub use driftlands_server as server;
pub use driftlands_server::{DeletedWorld, Flags, Mode, WorldEntry, WorldName, Worlds};
pub use event::{Event, LandEvent};
pub use frame::Frame;
pub use play_window::PLAY_WINDOW_VARIABLE;
pub use register::register;
pub use scene::flipbook::{Clip, Flipbook};
pub use scene::land_net::LandNet;
pub use scene::land_object::{LandObject, ObjectProperty, PropertyValue};
pub use scene::sorting_group::SortingGroup;
pub use scene::space::{from_world, to_world};
pub use stage::{CollisionGroups, LandView};

/// Reads the layers and objects of an island's prefab, as the editor's tools do.
pub mod prefab {
    pub use crate::scene::{object_nodes::ObjectNode, prefab::*};
}

/// The game's own loader, with which `driftlands-pipeline` builds and measures packs. It is not part
/// of the API, and the two crates must be of the same version.
#[doc(hidden)]
pub mod loader {
    pub use crate::content::load::{Dependency, Loaded, dependencies, load};
    pub use crate::content::{
        PackFiles, ReaderPanics, duplicate_tiles, guard_readers, mount_with, shared::is_in_island,
        size::resident_bytes, tile_chunks,
    };
    pub use crate::stage::{KindPreview, collider_bytes, land_shader};
}
