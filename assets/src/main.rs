//! Makes the sample world's art, sounds and prefabs in `data/`.
//!
//! Run it from the repository's root: `cargo run -p driftlands-assets`. It overwrites what was
//! painted there, and the same code always gives the same bytes. It does not touch `land-dock.json`,
//! any `template.json` or the kinds' JSON, which are written by hand, nor the haven's prefab, which
//! is painted in the editor.

mod home;
mod kinds;
mod tmx;

use anyhow::{Context, Result, ensure};
use driftlands::rules::defs::paths;
use driftlands_art as art;
use driftlands_pipeline::{
    Pipeline, Worker,
    scaffold::{self, Ids},
};
use driftlands_project::layers::{LAND_TAG, TILE_PIXELS};
use fyrox::core::{log::Log, uuid::Uuid};
use std::{collections::BTreeMap, fs, path::Path};

/// The lands whose atlas is BC3. The others are RGBA8.
const COMPRESSED_LANDS: [&str; 3] = ["crag", "ember", "tundra"];

/// The land that is written as a Tiled map in `assets/maps`, and imported from there.
const IMPORTED_LAND: &str = "grove";

fn main() -> Result<()> {
    Log::enable_writing_to_stdout(false);
    ensure!(
        Path::new(paths::CONFIG).exists(),
        "There is no {} here. Run this in the repository's root.",
        paths::CONFIG
    );

    scaffold::write_markers(Path::new("."))?;
    write_island(&art::home(), paths::HOME_PREFAB, "home")?;
    for land in art::lands() {
        if land.id == IMPORTED_LAND {
            write_map_and_import(&land)?;
        } else {
            write_island(&land, &paths::prefab(land.id), LAND_TAG)?;
        }
    }

    write_sheet(&art::haven())?;

    let actors = art::actors();
    write_texture("data/actors/water.png", &art::water())?;
    fs::write("data/actors/sprites.json", sprites_json(&actors.sprites))?;
    kinds::write_all(actors)?;
    for sound in art::sounds() {
        let path = format!("data/sounds/{}.wav", sound.name);
        scaffold::write_resource(Path::new(&path), ids_for(&path).of("sound"), &sound.wav)?;
    }

    for export in Pipeline::new(".", Worker::in_process()).export(&[], true)? {
        ensure!(
            export.findings.is_empty(),
            "{}",
            driftlands_pipeline::Error::Findings(export.findings)
        );
    }
    Ok(())
}

/// The source of the UUIDs in the file at `path`. They depend on the path alone, so they are the
/// same on every run.
fn ids_for(path: &str) -> Ids {
    let root = Ids(Uuid::nil());
    Ids(root.of(path))
}

fn write_texture(path: &str, image: &art::Image) -> Result<()> {
    let id = ids_for(path).of("texture");
    scaffold::write_texture(Path::new(path), id, &scaffold::image(image), false)?;
    Ok(())
}

/// A JSON object with one sprite a line, sorted by name: `"name": [x, y, width, height, frames]`.
fn sprites_json(sprites: &[art::Sprite]) -> String {
    let mut by_name = BTreeMap::new();
    for sprite in sprites {
        by_name.insert(&sprite.name, sprite);
    }
    let mut lines = Vec::new();
    for (name, sprite) in by_name {
        let numbers = [
            sprite.x,
            sprite.y,
            sprite.width,
            sprite.height,
            sprite.frames,
        ];
        lines.push(format!("  \"{name}\": {numbers:?}"));
    }
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// Writes the prefab, with its atlas and tile set beside it. A land also gets its marker layers.
fn write_island(island: &art::Island, prefab: &str, tag: &str) -> Result<()> {
    let ids = ids_for(prefab);
    let prefab = Path::new(prefab);
    let folder = prefab.parent().context("a prefab has a folder")?;
    let compressed = COMPRESSED_LANDS.contains(&island.id);
    let mut layers = scaffold::write_art(folder, ids, island, TILE_PIXELS, compressed)?;
    let mut objects = scaffold::objects_of(island);
    if tag == LAND_TAG {
        layers.extend(scaffold::marker_layers(
            &island.candidates,
            &island.spawns,
            &island.docks,
        ));
    } else {
        objects.extend(home::objects());
    }
    let mut scene = scaffold::island_scene(ids, tag, &layers);
    scaffold::add_objects(&mut scene.graph, &objects);
    scaffold::write_scene(prefab, ids, scene)?;
    Ok(())
}

/// Writes the atlas, tile set and terrains of a land whose prefab is painted in the editor.
fn write_sheet(land: &art::Island) -> Result<()> {
    let ids = ids_for(&paths::prefab(land.id));
    let folder = paths::folder(land.id);
    scaffold::write_art(Path::new(&folder), ids, land, TILE_PIXELS, false)?;
    Ok(())
}

fn write_map_and_import(land: &art::Island) -> Result<()> {
    let folder = Path::new("assets/maps");
    let image_name = format!("{}.png", land.id);
    let png = scaffold::png(&scaffold::image(&land.atlas));
    fs::write(folder.join(&image_name), png)?;

    scaffold::write_terrains(folder, &land.terrains)?;

    let map = folder.join(land.id).with_extension("tmx");
    fs::write(&map, tmx::map(land, &image_name))?;
    Pipeline::new(".", Worker::in_process()).import(
        &map,
        land.id,
        &Default::default(),
        driftlands_pipeline::LandStatus::Published,
    )?;
    Ok(())
}
