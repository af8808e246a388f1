//! What the plugin changes in Fyrox's own editor: the viewport, the tile palette and the loading of files.

use crate::{
    scene::{game_scene, layer, tile_at},
    user::{User, in_editor, texts},
};
use driftlands::rules::Point;
use driftlands_pipeline::scaffold::{self, DOCK_TILE, Ids, SPAWN_TILE};
use driftlands_project::layers::is_marker;
use driftlands_tests::{Fixture, atlas, named_at, run};
use fyrox::{
    core::{algebra::Vector2, pool::Handle, uuid::Uuid},
    graph::SceneGraph,
    gui::{
        message::{ButtonState, KeyCode, MouseButton, OsEvent},
        window::{Window, WindowMessage},
    },
    material::{Material, MaterialResource},
    renderer::{
        bundle::RenderDataBundleStorage, cache::DynamicSurfaceCache, observer::ObserversCollection,
    },
    resource::texture::{Texture, TextureMagnificationFilter, TextureResource},
    scene::{
        Scene,
        dim2::rectangle::RectangleBuilder,
        node::Node,
        tilemap::{TileMap, TilePaletteStage},
    },
};
use fyroxed_base::{
    Editor, plugins::tilemap::palette::PaletteWidget, scene::commands::graph::AddNodeCommand,
};
use serde_json::json;
use std::{collections::BTreeMap, fs, path::Path, sync::mpsc};

const ATLAS: &str = "data/lands/meadow/atlas.png";

fn meadow() -> Fixture {
    Fixture::meadow().without_spare_lands()
}

/// The number of tiles that the viewport draws for each layer of the current scene. As Fyrox's
/// renderer does in a frame, it goes through all the open scenes with one cache of triangles.
fn drawn_tiles(editor: &Editor) -> BTreeMap<String, usize> {
    let mut cache = DynamicSurfaceCache::new();
    let mut drawn = BTreeMap::new();
    for (handle, scene) in editor.engine.scenes.pair_iter() {
        let tiles = render(scene, &mut cache);
        if handle == game_scene(editor).scene {
            drawn = tiles;
        }
    }
    drawn
}

fn render(scene: &Scene, cache: &mut DynamicSurfaceCache) -> BTreeMap<String, usize> {
    let mut drawn = BTreeMap::new();
    for camera in ObserversCollection::from_scene(scene, Vector2::new(800.0, 600.0)).cameras {
        let storage = RenderDataBundleStorage::from_graph(
            &scene.graph,
            camera.render_mask,
            0.0,
            &camera.position,
            "GBuffer".into(),
            Default::default(),
            cache,
        );
        for bundle in storage.bundles {
            let node = &scene.graph[bundle.instances[0].node_handle];
            let triangles = bundle.data.data_ref().geometry_buffer.len();
            if node.cast::<TileMap>().is_some() {
                drawn.insert(node.name_owned(), triangles / 2);
            }
        }
    }
    drawn
}

fn drawn_markers(editor: &Editor) -> Vec<String> {
    let mut names: Vec<_> = drawn_tiles(editor).into_keys().collect();
    names.retain(|name| is_marker(name));
    names
}

fn no_longer_sees(user: &mut User, words: &'static str) {
    user.until(words, move |editor| {
        !texts(editor).iter().any(|text| text.contains(words))
    });
}

#[test]
fn markers_are_drawn_only_while_selected_and_that_is_not_saved() {
    let script = |user: &mut User| {
        user.clicks("meadow").has_open("meadow").then(|editor| {
            assert!(drawn_tiles(editor)["Ground"] > 0);
            assert_eq!(drawn_markers(editor), [""; 0]);
        });
        // The overlay has a dot for each candidate instead, until that is turned off.
        let overlay = |editor: &Editor| drawn_tiles(editor)["DriftlandsOverlay"];
        let (keep, with_dots) = mpsc::channel();
        user.clicks("Overlay")
            .then(move |editor| keep.send(overlay(editor)).unwrap());
        user.clicks("Candidates: shore").then(move |editor| {
            let cells = layer(editor, "Candidates_shore").tiles().unwrap();
            let dots = cells.data_ref().iter().count();
            assert_eq!(overlay(editor) + dots, with_dots.recv().unwrap());
        });
        user.clicks("Findings")
            .presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported")
            .then(|_| _ = fs::copy("data/lands/meadow/land.rgs", "hidden.rgs").unwrap());
        user.clicks("Spawns").then(|editor| {
            assert_eq!(drawn_markers(editor), ["Spawns"]);
            assert!(!editor.scenes.current_scene_entry_ref().has_unsaved_changes);
            fs::remove_file("data/lands/meadow/land.rgs").unwrap();
        });
        user.clicks("Save it again").until("the save", |_| {
            Path::new("data/lands/meadow/land.rgs").exists()
        });
    };
    let Some(fixture) = in_editor(meadow, script) else {
        return;
    };
    assert!(fixture.read("hidden.rgs") == fixture.read("data/lands/meadow/land.rgs"));
    let findings = run(fixture.root(), "lands check --json").json();
    assert_eq!(findings, json!({"findings": []}));
}

#[test]
fn a_land_does_not_show_the_markers_of_another_that_is_open() {
    let has_own_spawns = |editor: &mut Editor| {
        let spawns = layer(editor, "Spawns").tiles().unwrap();
        let count = spawns.data_ref().iter().count();
        assert_eq!(drawn_tiles(editor)["Spawns"], count);
    };
    in_editor(Fixture::sample, |user| {
        user.clicks("ember").has_open("ember").clicks("Spawns");
        user.clicks("coral").has_open("coral").clicks("Spawns");
        user.then(has_own_spawns);
        user.clicks("ember").has_open("ember").then(has_own_spawns);
    });
}

/// The palette's sheet of tiles.
fn sheet(editor: &Editor) -> &PaletteWidget {
    let ui = editor.engine.user_interfaces.first();
    let mut widgets = ui
        .nodes()
        .iter()
        .filter_map(|node| node.cast::<PaletteWidget>());
    widgets
        .find(|widget| widget.kind == TilePaletteStage::Tiles)
        .unwrap()
}

/// Where a point of the sheet is on the screen. It is counted in tiles from the top left.
fn on_sheet(editor: &Editor, column: f32, row: f32) -> Vector2<f32> {
    sheet(editor).tile_point_to_screen_point(Vector2::new(column, -row) * 32.0)
}

fn assert_docked_and_fitted(editor: &Editor, columns: f32, rows: f32) {
    let ui = editor.engine.user_interfaces.first();
    let room = sheet(editor).screen_bounds();
    assert!(sheet(editor).is_globally_visible());
    assert!(!room.intersects(editor.scene_viewer.frame_bounds(ui)));
    let (from, to) = (on_sheet(editor, 0.0, 0.0), on_sheet(editor, columns, rows));
    assert!(
        room.contains(from) && room.contains(to),
        "{from} {to} {room:?}"
    );
    assert!((to - from).component_div(&room.size).max() > 0.9);
}

fn clicks_first_tile(user: &mut User) {
    user.then(|editor| {
        let position = on_sheet(editor, 0.5, 0.5);
        let ui = editor.engine.user_interfaces.first_mut();
        ui.process_os_event(&OsEvent::CursorMoved { position });
    });
    for state in [ButtonState::Pressed, ButtonState::Released] {
        user.then(move |editor| {
            let button = MouseButton::Left;
            let ui = editor.engine.user_interfaces.first_mut();
            ui.process_os_event(&OsEvent::MouseInput { button, state });
        });
    }
}

#[test]
fn the_palette_is_docked_and_fitted_and_follows_the_layer() {
    let project = || {
        let fixture = meadow();
        fixture.paint("meadow", |land| land.atlas = atlas("tall", 512, 960));
        fixture
    };
    let marker = |tile| Some(scaffold::tile_handle(tile, u32::from(DOCK_TILE) + 1));
    in_editor(project, |user| {
        user.clicks("meadow").has_open("meadow");
        user.clicks_tool("Edit Tile Map")
            .sees("data/lands/meadow/tiles.tileset")
            .then(|editor| assert_docked_and_fitted(editor, 16.0, 30.0));
        clicks_first_tile(user);
        user.clicks_tool("Draw with");

        user.clicks("Docks")
            .clicks_cell(1, 1)
            .then(move |editor| assert_eq!(tile_at(editor, "Docks", 1, 1), marker(DOCK_TILE)))
            .sees("data/markers/tiles.tileset")
            .then(|editor| assert_docked_and_fitted(editor, 8.0, 1.0));
        user.clicks("Spawns")
            .clicks_cell(2, 1)
            .then(move |editor| assert_eq!(tile_at(editor, "Spawns", 2, 1), marker(SPAWN_TILE)));

        // Nor does a marker that was picked from the land go on to another tile set's layer.
        user.clicks_tool("Pick tiles")
            .clicks_cell(2, 1)
            .clicks_tool("Draw with");
        user.clicks("Ground").clicks_cell(2, 1).then(|editor| {
            let ground = Some(scaffold::tile_handle(0, 16));
            assert_eq!(tile_at(editor, "Ground", 2, 1), ground);
        });

        user.clicks("SceneRoot").then(|editor| {
            assert!(
                !sheet(editor).is_globally_visible(),
                "it hides the Inspector"
            );
        });
        user.clicks("Ground").then(|editor| {
            assert_docked_and_fitted(editor, 16.0, 30.0);
            let ui = editor.engine.user_interfaces.first();
            let (window, _) = ui
                .find_component_up::<Window>(sheet(editor).handle())
                .unwrap();
            ui.send(window, WindowMessage::Close);
        });
        no_longer_sees(user, "Tile Map Control Panel");
        user.sees("Inspector")
            .clicks_tool("Edit Tile Map")
            .then(|_| {})
            .then(|editor| assert_docked_and_fitted(editor, 16.0, 30.0));
    });
}

/// Does as Create > 2D > Rectangle, and then giving it the picture `file`.
fn adds_sprite(user: &mut User, file: &'static str) {
    user.then(move |editor| {
        let mut material = Material::standard_2d();
        material.bind("diffuseTexture", texture(editor, file));
        let sprite = RectangleBuilder::new(named_at("Sprite", Point::default()))
            .with_material(MaterialResource::new_embedded(material))
            .build_node();
        let root: Handle<Node> = game_scene(editor).scene_content_root;
        let command = AddNodeCommand::new(sprite, root, false);
        editor.message_sender.do_command(command);
    });
}

fn texture(editor: &Editor, file: &str) -> TextureResource {
    editor.engine.resource_manager.request::<Texture>(file)
}

#[test]
fn a_sprites_findings_come_and_go_before_a_save() {
    const COUNT: &str = "There are 2 pictures, where one atlas is allowed: data/lands/meadow/atlas.png, data/lands/meadow/sign.png.";
    let project = || {
        let fixture = meadow();
        fixture.write_sprite("data/sprites/shared.png");
        fixture.write_sprite("data/lands/meadow/sign.png");
        fixture.remove("data/lands/meadow/sign.png.options");
        fixture.write_sprite("data/sprites/broken.png");
        fixture.write("data/sprites/broken.png", "no picture");
        fixture
    };
    let script = |user: &mut User| {
        user.clicks("meadow").has_open("meadow").clicks("Findings");
        adds_sprite(user, "data/sprites/shared.png");
        adds_sprite(user, "data/sprites/broken.png");
        user.sees("data/sprites/broken.png cannot be read")
            .presses_ctrl(KeyCode::KeyZ)
            .sees("Nothing is wrong");
        adds_sprite(user, "data/lands/meadow/sign.png");
        user.sees(COUNT).sees("atlas.filter").sees("atlas.mips");

        user.presses_ctrl(KeyCode::KeyS)
            .sees("its cells exported")
            .clicks("Check budget")
            .sees("the budget of")
            .clicks("Findings")
            .sees(COUNT);
        user.presses_ctrl(KeyCode::KeyZ).sees("Nothing is wrong");
    };
    let Some(fixture) = in_editor(project, script) else {
        return;
    };
    let findings = fixture.pipeline().check().unwrap();
    let mut rules: Vec<_> = findings.iter().map(|finding| &finding.rule).collect();
    rules.sort();
    assert_eq!(rules, ["atlas.count", "atlas.filter", "atlas.mips"]);
    assert!(findings.iter().any(|found| found.message.contains(COUNT)));
}

#[test]
fn changed_and_new_files_are_picked_up() {
    let has_atlas = |user: &mut User, what: &str, is_wanted: fn(&Texture) -> bool| {
        user.until(what, move |editor| {
            texture(editor, ATLAS)
                .state()
                .data_ref()
                .is_some_and(is_wanted)
        });
    };
    in_editor(meadow, |user| {
        user.clicks("meadow").has_open("meadow");
        user.then(|_| fs::write(ATLAS, scaffold::png(&atlas("wider", 96, 32))).unwrap());
        has_atlas(user, "the wider atlas", |texture| {
            texture.kind().rectangle_size() == Some(Vector2::new(96, 32))
        });

        user.then(|_| {
            let file = format!("{ATLAS}.options");
            let options = fs::read_to_string(&file).unwrap();
            fs::write(file, options.replace("Nearest", "Linear")).unwrap();
        });
        has_atlas(user, "the new options", |texture| {
            texture.magnification_filter() == TextureMagnificationFilter::Linear
        });
        user.sees("atlas.filter");

        const SPRITE: &str = "data/new/folder/sprite.png";
        let id = Ids(Uuid::nil()).of(SPRITE);
        user.then(move |_| {
            let picture = atlas("new", 32, 32);
            scaffold::write_texture(Path::new(SPRITE), id, &picture, false).unwrap();
        });
        user.until("the new file", move |editor| {
            let file = editor.engine.resource_manager.uuid_to_resource_path(id);
            file.as_deref() == Some(Path::new(SPRITE))
        });

        user.then(|_| {
            run(Path::new("."), "lands new reef").ends_with(0);
        });
        user.clicks("reef")
            .has_open("reef")
            .until("its art", |editor| {
                drawn_tiles(editor).contains_key("Ground")
            });
    });
}
