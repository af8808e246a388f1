//! Driftlands in an engine that the game uses too: the game's loads, paths and saved scenes.

use driftlands::loader;
use driftlands::{Driftlands, LandNet, Project, rules::NoGame};
use driftlands_project::layers::is_marker;
use driftlands_tests::{Fixture, Rig, Stage, atlas};
use fyrox::{
    asset::{io::FsResourceIo, manager::ResourceManager},
    core::{SafeLock, futures::executor::block_on, visitor::Visitor},
    resource::texture::Texture,
    scene::{Scene, SceneLoader, tilemap::TileMap},
};
use std::{
    fs,
    path::Path,
    sync::{Arc, RwLock},
    thread,
};

/// A project with two pictures of the game's own, neither of which has a `.meta`.
fn project_with_pictures() -> (Fixture, [&'static str; 2]) {
    let fixture = Fixture::meadow();
    let pictures = ["data/hero.png", "art/logo.png"];
    fs::create_dir(fixture.path("art")).unwrap();
    for picture in pictures {
        atlas(picture, 16, 16).save(fixture.path(picture)).unwrap();
    }
    (fixture, pictures)
}

fn start(fixture: &Fixture, resources: &ResourceManager) -> Driftlands {
    Driftlands::new(Project::open(fixture.root()).unwrap(), resources)
}

#[test]
fn the_registry_stays_whole_while_the_project_is_scanned() {
    let fixture = Fixture::meadow();
    let stage = Stage::new();
    let resources = &stage.engine.resource_manager;
    driftlands::mount(resources, fixture.root());
    let registry = resources.state().resource_registry.clone();
    let before = registry.safe_lock().inner().clone();

    stage.disk.forget();
    stage.disk.stall();
    let during = thread::scope(|scope| {
        scope.spawn(|| drop(start(&fixture, resources)));
        while stage.disk.reads().is_empty() {
            thread::yield_now();
        }
        let during = registry.safe_lock().clone();
        let is_loaded = during.status_flag().is_loaded();
        stage.disk.resume();
        (is_loaded, during.inner().clone())
    });
    assert_eq!(during, (true, before));
}

#[test]
fn loads_that_the_game_has_queued_succeed() {
    let (fixture, pictures) = project_with_pictures();
    let stage = Stage::new();
    let resources = &stage.engine.resource_manager;
    driftlands::mount(resources, fixture.root());

    // Keep every worker busy, so that the loads start only after Driftlands has.
    let gate = Arc::new(RwLock::new(()));
    let closed = gate.write().unwrap();
    for _ in 0..1024 {
        let gate = gate.clone();
        resources
            .task_pool()
            .spawn_task(async move { drop(gate.read()) });
    }
    let textures = pictures.map(|picture| resources.request::<Texture>(picture));
    let _lands = start(&fixture, resources);
    drop(closed);

    for (picture, texture) in pictures.into_iter().zip(textures) {
        assert!(block_on(texture.clone()).is_ok(), "{picture}");
        assert!(resources.request::<Texture>(picture) == texture);
    }
}

#[test]
fn a_project_inside_the_mounted_folder_is_found() {
    let fixture = Fixture::meadow();
    let outer = Fixture::empty();
    for (file, bytes) in Fixture::files_in(fixture.root()) {
        outer.write(&format!("inner/{}", file.display()), bytes);
    }
    let stage = Stage::new();
    let resources = &stage.engine.resource_manager;
    driftlands::mount(resources, outer.root());
    driftlands::mount(resources, outer.path("inner"));
    let registry = resources.state().resource_registry.clone();
    let home = Path::new("data/home/home.rgs");
    assert!(registry.safe_lock().is_registered(home));
}

#[test]
fn every_spelling_of_a_path_names_one_resource() {
    let (fixture, _) = project_with_pictures();
    let stage = Stage::new();
    let resources = &stage.engine.resource_manager;
    // The canonical path differs from this one, as any does on Windows, where it begins `\\?\`.
    driftlands::mount(resources, fixture.path("art/.."));
    let texture = resources.request::<Texture>("data/hero.png");
    let canonical = fs::canonicalize(fixture.path("data/hero.png")).unwrap();
    for path in [Path::new(r"data\hero.png"), &canonical] {
        assert!(resources.request::<Texture>(path) == texture, "{path:?}");
    }
}

/// Saves the scene of `rig` to `file` while a land is docked.
fn save_docked(rig: &mut Rig, file: &Path) {
    rig.run_until(7_000);
    assert_eq!(rig.land_nets(), 1);
    let mut visitor = Visitor::new();
    let scene = &mut rig.stage.engine.scenes[rig.stage.scene];
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_binary_to_file(file).unwrap();
}

fn load_scene(stage: &Stage, file: &Path) -> Scene {
    let engine = &stage.engine;
    let loading = SceneLoader::from_file(
        file,
        &FsResourceIo,
        engine.serialization_context.clone(),
        engine.dyn_type_constructors.clone(),
        engine.resource_manager.clone(),
    );
    let (loader, _) = block_on(loading).unwrap();
    block_on(loader.finish())
}

/// How many `LandNet` nodes `scene` has, and how many tile maps that are not marker layers, which
/// Fyrox puts back from the prefab when it loads a scene.
fn census(scene: &Scene) -> (usize, usize) {
    let nodes = || scene.graph.linear_iter();
    let land_nets = nodes().filter_map(|node| node.cast::<LandNet>());
    let maps = nodes().filter_map(|node| node.cast::<TileMap>());
    let drawn = maps.filter(|map| !is_marker(map.name()));
    (land_nets.count(), drawn.count())
}

#[test]
fn a_scene_saved_while_a_land_is_docked_loads() {
    let fixture = Fixture::meadow();
    let saves = Fixture::empty();
    let file = saves.path("quick.rgs");
    let projects: [fn(&Fixture) -> Project; 2] = [
        |fixture| Project::open(fixture.root()).unwrap(),
        Fixture::ship,
    ];
    for open in projects {
        let project = open(&fixture);
        let mut rig = Rig::solo_in(project.clone());
        save_docked(&mut rig, &file);
        let saved = census(&rig.stage.engine.scenes[rig.stage.scene]);
        assert_eq!(census(&load_scene(&rig.stage, &file)), saved);

        // In the next run of the game, the land is not loaded, and must still be able to dock.
        let mut next: Rig = Rig::new(project);
        let loaded = load_scene(&next.stage, &file);
        assert_eq!(census(&loaded), saved);
        next.stage.engine.scenes.add(loaded);
        next.host(NoGame);
        next.run_until(7_000);
        assert_eq!(next.story(0, 0).last(), Some(&"LandActivated"));
    }
}

#[test]
fn register_alone_is_enough_and_may_be_repeated() {
    let fixture = Fixture::meadow();
    let file = fixture.path("quick.rgs");
    save_docked(&mut Rig::solo(&fixture), &file);

    let editor = Stage::new();
    let resources = &editor.engine.resource_manager;
    loader::mount_with(resources, fixture.root(), None, None);
    for _ in 0..2 {
        driftlands::register(&editor.engine.serialization_context);
    }
    assert_eq!(census(&load_scene(&editor, &file)).0, 1);
}
