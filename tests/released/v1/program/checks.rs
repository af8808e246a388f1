//! What the game relies on.

use super::{
    app::{App, poll_until},
    files::{self, frozen_json},
    game::{self, CoinGame, Command},
    pipe, script,
};
use driftlands::{
    Project, SaveFile, Transport,
    net::{Identity, JoinCode, Quic},
    rules::{
        Ending, Finding, HostOptions, PlayerId, Refusal, Severity,
        harness::{Harness, MachineId, sample_definitions},
    },
};
use driftlands_pipeline::{Pipeline, Worker};
use std::{cell::Cell, ops::ControlFlow, path::Path};

/// Resumes the save at `save` from the packs, and waits for its land.
fn resume(root: &Path, save: &str, player: PlayerId) -> App {
    let mut app = App::new(script::open_packed(root));
    let file = SaveFile::open(root.join(save)).unwrap();
    assert_eq!(file.save().unwrap().seed(), 42);
    let options = HostOptions::new(0, Some(player));
    app.lands
        .host_saved(CoinGame::default(), &options, file)
        .unwrap();
    app.wait_for(App::is_docked);
    app
}

#[test]
fn the_same_play_gives_the_same_world_and_saves_it() {
    let project = files::project();
    let root = project.path();
    let expected = frozen_json("expected/coins.json");
    assert_eq!(script::play(root, &root.join("new.save")), expected);

    let player = script::player(root);
    let mut app = resume(root, "new.save", player);
    assert_eq!(script::describe_coins(app.world(), player), expected);
    app.leave();
}

#[test]
fn the_games_save_resumes_from_the_packs_and_its_docking_ends() {
    let project = files::packed_project();
    let player = script::player(project.path());
    let mut app = resume(project.path(), "coins.save", player);
    assert_eq!(
        script::describe_coins(app.world(), player),
        frozen_json("expected/coins.json")
    );
    assert_eq!(app.land_net_count(), 1);

    let land = app.world().land_at_socket(0).unwrap().clone();
    app.body = land.node_position(0).unwrap();
    while app.world().now_ms() <= land.docking().evict_ms {
        app.step(500);
    }
    let deposit = app.world().definitions().config().sockets[0].deposit;
    assert_eq!(app.body, deposit.centre());
    app.leave();

    let mut names = Vec::new();
    for event in &app.events {
        if event.event.docking == land.id() {
            names.push(event.event.kind.name());
        }
    }
    for name in ["LandActivated", "SoftClosed", "LandTornDown", "Released"] {
        assert!(names.contains(&name), "{name} is not in {names:?}");
    }
}

#[test]
fn the_samples_save_has_its_loot_and_its_harvested_nodes() {
    let project = files::project();
    assert_eq!(
        script::describe_sample(project.path()),
        frozen_json("expected/sample.json")
    );
}

/// The player who made the save joins it as a guest, finds their coins, earns one and spends one.
fn play_together(root: &Path, listener: impl Transport + 'static, link: impl Transport + 'static) {
    let player = script::player(root);
    let mut host = resume(root, "coins.save", PlayerId(1));
    host.lands.serve(listener);
    let mut guest = App::new(script::open_packed(root));
    guest.lands.join(link);
    let mut run_until = |guest: &mut App, done: &dyn Fn(&App) -> bool| {
        poll_until(|| {
            host.step(0);
            guest.step(0);
            done(guest)
        });
    };
    let coins = |app: &App| game::coins(app.world(), player);
    run_until(&mut guest, &|app| app.is_docked() && coins(app).is_some());
    let seen = script::describe_coins(guest.world(), player);
    let expected = frozen_json("expected/coins.json");
    assert_eq!(seen["coins"], expected["coins"]);
    for key in ["layoutHash", "swingsLeft", "livingEnemies"] {
        assert_eq!(seen["world"][key], expected["world"][key], "{key}");
    }

    let before = coins(&guest).unwrap();
    let land = guest.world().land_at_socket(0).unwrap().clone();
    guest.body = land.node_position(1).unwrap();
    guest.step(0);
    guest.lands.command(Some(land.id()), &Command::Harvest(1));
    run_until(&mut guest, &|app| coins(app) == Some(before + 1));
    let swings = guest.world().land(land.id()).unwrap().swings()[1];
    assert_eq!(swings, land.swings()[1] - 1);

    let deposit = guest.world().definitions().config().sockets[0].deposit;
    guest.lands.command(None, &Command::RideHome);
    run_until(&mut guest, &|app| {
        coins(app) == Some(before) && app.body == deposit.centre()
    });

    host.leave();
    guest.wait_for(App::has_ended);
    let ending = guest.lands.machine().unwrap().ending();
    assert_eq!(ending, Some(&Ending::HostLeft));
    guest.leave();
}

#[test]
fn a_guest_plays_over_the_built_in_transport() {
    let project = files::packed_project();
    let identity = Identity::open(project.path().join("identity.json")).unwrap();
    let code = JoinCode::random();
    let (listener, address) = Quic::listen("127.0.0.1:0", &code).unwrap();
    let typed = JoinCode::typed(&code.to_string().to_lowercase());
    let link = Quic::connect(&address.to_string(), &typed, &identity);
    play_together(project.path(), listener, link);
}

#[test]
fn a_guest_plays_over_the_games_own_transport() {
    let project = files::packed_project();
    let (listener, link) = pipe::connect(script::player(project.path()));
    play_together(project.path(), listener, link);
}

#[test]
fn the_game_runs_in_the_harness() {
    let definitions = sample_definitions(|config| config.sockets.truncate(1));
    let options = HostOptions::new(7, Some(PlayerId(1)));
    let mut play = Harness::new(definitions, CoinGame::default(), &options);
    let guest = play.join(PlayerId(2));
    play.set_latency(guest, 40);
    let schedule = play.machine(MachineId::HOST).world().schedule();
    let docking = schedule.docking(0, 0).unwrap();
    play.run_until(docking.dock_ms + 500);

    play.command(guest, None, &Command::RideHome);
    play.command(guest, Some(docking.id), &Command::Harvest(0));
    play.run_for(200);
    assert_eq!(
        play.engine(guest).refusals(),
        [Refusal::Game("no coins".into()), Refusal::OutOfReach]
    );

    let land = play.machine(guest).world().land(docking.id).unwrap();
    play.engine_mut(guest).body = land.node_position(0).unwrap();
    play.run_for(200);
    play.command(guest, Some(docking.id), &Command::Harvest(0));
    play.run_for(200);
    assert_eq!(play.host().game().coins[&PlayerId(2)], 1);
    let world = play.machine(guest).world();
    assert_eq!(game::coins(world, PlayerId(2)), Some(1));
    let enemy = world.entity(game::living_enemies(world)[0]).unwrap();
    assert_eq!(enemy.pose.look, game::AWAKE);

    play.leave(MachineId::HOST);
    play.run_for(1_000);
    assert!(play.machines().all(|id| play.ledger(id).is_zero()));
}

/// A later release may warn of more, but it must not refuse the project.
#[track_caller]
fn assert_no_errors(findings: &[Finding]) {
    for finding in findings {
        assert_ne!(finding.severity, Severity::Error, "{finding}");
    }
}

#[test]
fn the_pipeline_checks_extends_and_packs_the_project() {
    let project = files::project();
    let root = project.path();
    let progressed = Cell::new(false);
    let mut pipeline = Pipeline::new(root, Worker::in_process()).on_progress(|progress| {
        progressed.set(progress.done <= progress.total);
        ControlFlow::Continue(())
    });
    assert_no_errors(&pipeline.check().unwrap());
    for exported in pipeline.export(&[], false).unwrap() {
        assert!(!exported.stale, "{:?}", exported.staleness());
    }

    assert_eq!(pipeline.duplicate("starter", "copy").unwrap().sockets, [0]);
    let packing = pipeline.pack(&root.join("packs")).unwrap();
    assert_no_errors(&packing.findings);
    assert_eq!(packing.packs.len(), 2);
    let budget = pipeline.budget_from(&root.join("packs"));
    assert!(budget.templates[0].bytes() < budget.budget_bytes);
    assert!(Project::open_packed(root, root.join("packs")).is_ok());
    assert!(progressed.get());
}
