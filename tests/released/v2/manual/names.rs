//! Each call and name that the manual shows in prose or in a table, by page. It is compiled and never run.

use super::{
    adventure::{Adventure, Command, GOLD, HIT, OPEN},
    chime,
};
use driftlands::{
    Arrival, CollisionGroups, Flipbook, LandObject, LinkStats, SortingGroup, Transport, helpers,
    net::{self, Identity, Invitation, Iroh, JoinCode, Quic},
    prelude::*,
    rules::{
        ProjectStamp,
        defs::PoolEntry,
        protocol::{Packet, PeerId},
    },
};
use driftlands_editor::{LandsPlugin, Worker};
use fyrox::{
    core::pool::Handle,
    engine::executor::Executor,
    event::Event,
    graph::SceneGraph,
    plugin::{PluginContext, PluginRegistrationContext},
    renderer::Renderer,
    scene::{Scene, base::BaseBuilder, camera::Camera, graph::Graph, node::Node},
    script::ScriptContext,
};
use std::{process::ExitCode, time::Duration};

type Lands = Driftlands<Adventure>;

// `docs/your-game.md`

fn on_each_machine(lands: &mut Lands, at: Point, node: Handle<Node>) {
    lands.host(Adventure, &HostOptions::new(7, Some(PlayerId(0))));
    for thing in lands.world().unwrap().near(at, 1.5) {
        if let Thing::Object(id) = thing {
            let _: Option<PlacedObject> = lands.world().unwrap().object(id);
            let _: Option<bool> = lands.world().unwrap().value(id, OPEN);
            lands.command(id.land(), &Command::Open(id));
        }
    }
    while let Some(refusal) = lands.poll_refusal() {
        match refusal {
            Refusal::Paused | Refusal::Disconnected | Refusal::PastLimit(_) => println!("{refusal}"),
            _ => {}
        }
    }
    while let Some(value) = lands.poll_value_change() {
        println!("{value:?}");
    }
    while let Some(message) = lands.poll_message() {
        let _: Option<Point> = message.read(HIT);
    }
    let _: Option<&Adventure> = lands.game();

    let world = lands.world().unwrap();
    for (owner, gold) in world.values(GOLD) {
        let _: (Owner, u32) = (owner, gold);
    }
    for value in world.value_ids() {
        println!("{value:?}");
    }
    let mut unbound = Vec::new();
    for entity in world.entities() {
        if lands.node_of(entity.id).is_none() && world.kind_of(entity.id) == Some("boss") {
            unbound.push(entity.id);
        }
    }
    for id in unbound {
        lands.bind(id, node);
    }

    lands.set_paused(true);
    let _: bool = lands.world().unwrap().is_paused();
}

fn objects(turn: &mut Turn<Adventure>, order: &Order, land: DockingId) -> Result<(), Refusal> {
    let id = ObjectId::new(Some(land), "gate");
    let object = turn.reach(order, id, 1.5)?;
    let _: Option<&str> = object.text("note");
    let _: Option<f64> = object.number("gold");
    let _: Option<bool> = object.boolean("locked");
    let _: Option<ObjectId> = object.linked("lair");
    let _: bool = object.contains(order.at);
    let world = turn.world();
    for object in world.objects(Some(land)) {
        println!("{}", object.kind());
    }
    let template = &world.definitions().land("starter").unwrap().template;
    let _: bool = template.properties.contains_key("music");
    let _ = &template.traversal;
    turn.set_solid(id, false)?;
    turn.set(id, driftlands::Flipbook::CLIP, &1)
}

fn entities(turn: &mut Turn<Adventure>, land: DockingId, at: Point) -> Result<(), Refusal> {
    let id = turn.spawn(Spawn::new("bat", Some(land), at).flying().saved())?;
    turn.set_look(id, 1);
    let _: Option<EntityId> = turn.world().nearest("bat", at, 1.0);
    let _: bool = turn.world().is_passable(at.cell()) && turn.world().is_free(at.cell());
    turn.regrow(land, 0)
}

fn values(turn: &mut Turn<Adventure>, player: PlayerId, at: Point) -> Result<(), Refusal> {
    turn.set_private(player, GOLD, player, &1)?;
    turn.remove_private(player, GOLD, player);
    turn.remove(player, GOLD);
    turn.send(player, HIT, &at)?;
    turn.send_to_all(HIT, &at)
}

struct EveryHook;

impl Game for EveryHook {
    const NAME: &'static str = "every hook";
    const PROTOCOL_VERSION: u32 = 2;
    const SIGHT_CELLS: f32 = 48.0;
    type Command = ();
    type Replicated = u32;
    type Saved = u32;

    fn started(&mut self, _: &mut Turn<Self>, start: Start) {
        match start {
            Start::New | Start::Resumed => {}
        }
    }

    fn joined(&mut self, _: &mut Turn<Self>, _: PlayerId) {}

    fn docked(&mut self, _: &mut Turn<Self>, _: DockingId, _: Start) {}

    fn closed(&mut self, _: &mut Turn<Self>, _: DockingId) {}

    fn resolve(&mut self, turn: &mut Turn<Self>, _: &Order, (): ()) -> Result<(), Refusal> {
        turn.replicate(0, Some(&1));
        Ok(())
    }

    fn left(&mut self, _: &mut Turn<Self>, _: PlayerId) {}

    fn evicted(&mut self, _: &mut Turn<Self>, _: DockingId) {}

    fn tick(&mut self, _: &mut Turn<Self>, _: u64) {}

    fn is_allowed_while_paused(&self, (): &()) -> bool {
        true
    }

    fn save(&self) -> u32 {
        0
    }

    fn restore(&mut self, _: u32) {}
}

// `docs/prefabs.md`

fn register_a_script(context: PluginRegistrationContext) {
    context.serialization_context.script_constructors.add::<chime::Chime>("Chime");
}

fn ring(turn: &mut Turn<Adventure>, object: PlacedObject, rung: u32) -> Result<(), Refusal> {
    turn.set(object.id(), chime::RUNG, &(rung + 1))
}

fn subscribe(context: &mut ScriptContext) {
    context.message_dispatcher.subscribe_to::<LandEvent>(context.handle);
}

fn is_activation(land: &LandEvent) -> bool {
    matches!(land.event.kind, EventKind::LandActivated { .. })
}

fn prefabs(lands: &mut Lands, scene: &mut Scene, handle: Handle<Node>, at: Point) {
    let _: Option<Handle<Node>> = lands.instantiate("hero", at, scene);
    let graph: &mut Graph = &mut scene.graph;
    if let Some(thing) = lands.thing_of(graph, handle) {
        let _: Option<Handle<Node>> = lands.node_of_thing(thing);
    }
    let _: Option<DockingId> = lands.docking_of(graph, handle);
    let _: Option<Handle<Node>> = lands.home_root();
    let _: Option<&Flipbook> = graph[handle].try_get_script();
    let _: Option<&LandObject> = graph[handle].try_get_script();
    let _: Option<&LandNet> = graph[handle].cast();
    graph.add_node(Node::new(SortingGroup::new(BaseBuilder::new())));
    lands.set_collision_groups(CollisionGroups::default());
}

// `docs/integrating.md`, and the table of the crate's guide

fn before_run(executor: &Executor, context: PluginRegistrationContext) {
    driftlands::register(context.serialization_context);
    driftlands::mount(&executor.resource_manager, driftlands::Project::folder());
}

fn editor_main(editor: &mut fyroxed_base::Editor) -> ExitCode {
    if let Some(code) = driftlands_editor::run_worker_if_asked() { return code; }
    editor.add_editor_plugin(LandsPlugin::with_worker(Worker::current_exe()));
    editor.add_editor_plugin(LandsPlugin::new());
    ExitCode::SUCCESS
}

fn lands_main() -> ExitCode {
    driftlands_pipeline::lands_main()
}

fn looks(lands: &mut Lands, camera: &mut Camera, renderer: &mut Renderer, view: LandView) {
    helpers::use_true_colours(camera);
    helpers::disable_effects(renderer);
    helpers::SnapFade::default().update(lands, 0.02);
}

fn saving(lands: &mut Lands, options: &HostOptions) {
    let file = SaveFile::open("world.save").unwrap();
    lands.host_saved(Adventure, options, file).unwrap();
    if let Some(save) = lands.try_save().unwrap() {
        lands.resume(Adventure, options, &save).unwrap();
    }
}

fn exit(lands: &mut Lands, event: &Event<()>, context: &mut PluginContext, scene: Handle<Scene>) {
    if helpers::is_last_event(event) {
        lands.leave_and_wait(Frame::new(context, scene), Duration::from_secs(10));
    }
    lands.leave();
    if lands.is_drained() {
        println!("{:?} {:?}", lands.ledger(), lands.leaks());
    }
}

fn unlock_a_land(turn: &mut Turn<Adventure>) -> bool {
    turn.set_pool(vec![PoolEntry::new("reef".into(), 1)]).is_ok()
}

// `docs/coop.md` and `docs/relay.md`

fn together(lands: &mut Lands, code: &JoinCode, identity: &Identity, invitation: Invitation) {
    let listening = net::listen("127.0.0.1:0", None, code, Some(identity)).unwrap();
    lands.serve(listening.transport);
    lands.join(invitation.connect(identity));
    lands.set_reconnect(Duration::from_secs(120));
    if let Some(state) = lands.connection_state() {
        println!("{state}");
    }
}

fn built_in_transports(lands: &mut Lands, quic: Quic, iroh: Iroh) {
    lands.serve(quic);
    lands.join(iroh);
}

fn removing_a_player(lands: &mut Lands, player: PlayerId) {
    let _: usize = lands.players().count();
    lands.remove_player(player);
    lands.ban(player);
    lands.unban(player);
}

struct OwnTransport;

impl Transport for OwnTransport {
    fn poll(&mut self) -> Option<Arrival> {
        None
    }

    fn send(&mut self, _: PeerId, _: Packet) {}

    fn reconnect(&mut self) -> bool {
        true
    }

    fn link_stats(&self, _: PeerId) -> Option<LinkStats> {
        None
    }
}

fn own_transport(lands: &mut Lands) {
    lands.serve(OwnTransport);
    lands.join(OwnTransport);
}

// `docs/formats.md`

fn known_templates(world: &World) -> usize {
    world.known_templates().len()
}

fn keep_worlds(options: &mut HostOptions) {
    options.project = Some(ProjectStamp::new("an id that never changes", "my_game"));
}

// `docs/upgrading.md`

fn older_calls(lands: &mut Lands, code: &JoinCode, identity: &Identity) {
    let _: bool = lands.save().is_none();
    let (transport, address) = Quic::listen("127.0.0.1:0", code).unwrap();
    lands.serve(transport);
    lands.join(Quic::connect(&address.to_string(), code, identity));
}
