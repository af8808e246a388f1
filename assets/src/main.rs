//! Makes the sample world's art and prefabs in `data/`. Run it from the repository's root:
//! `cargo run -p driftlands-assets`. It overwrites what was painted there, and the same code always
//! gives the same bytes. `land-dock.json` and each `template.json` are written by hand.

mod tmx;

use anyhow::{Context, Result, ensure};
use driftlands::{
    rules::{Cell, defs::paths},
    tooling::LAND_TAG,
};
use driftlands_art as art;
use driftlands_pipeline::{
    Pipeline, Worker,
    scaffold::{self, Ids},
};
use fyrox::core::{log::Log, uuid::Uuid};
use std::{collections::BTreeMap, fs, path::Path};

/// The lands whose atlas is BC3. The others are RGBA8.
const COMPRESSED: [&str; 3] = ["crag", "ember", "tundra"];

/// The land that goes by way of a Tiled map in `assets/maps`.
const IMPORTED: &str = "grove";

fn main() -> Result<()> {
    Log::enable_writing_to_stdout(false);
    ensure!(
        Path::new(paths::CONFIG).exists(),
        "There is no {} here. Run this in the repository's root.",
        paths::CONFIG
    );

    scaffold::write_markers(Path::new("."))?;
    island(&art::home(), paths::HOME_PREFAB, "home")?;
    for land in art::lands() {
        if land.id == IMPORTED {
            imported(&land)?
        } else {
            island(&land, &paths::prefab(land.id), LAND_TAG)?
        }
    }

    let actors = art::actors();
    texture("data/actors/actors.png", &actors.image)?;
    texture("data/actors/water.png", &art::water())?;
    let sprites: BTreeMap<_, _> = actors
        .sprites
        .iter()
        .map(|sprite| {
            (
                &sprite.name,
                [
                    sprite.x,
                    sprite.y,
                    sprite.width,
                    sprite.height,
                    sprite.frames,
                ],
            )
        })
        .collect();
    let lines = sprites
        .iter()
        .map(|(name, rect)| format!("  \"{name}\": {rect:?}"));
    fs::write(
        "data/actors/sprites.json",
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n")),
    )?;

    for done in Pipeline::new(".", Worker::in_process()).export(&[], true)? {
        ensure!(
            done.findings.is_empty(),
            "{}",
            driftlands_pipeline::Error::Findings(done.findings)
        );
    }
    Ok(())
}

fn ids(path: &str) -> Ids {
    Ids(Ids(Uuid::nil()).of(path))
}

fn texture(path: &str, art: &art::Image) -> Result<()> {
    Ok(scaffold::write_texture(
        Path::new(path),
        ids(path).of("texture"),
        &scaffold::image(art),
        false,
    )?)
}

fn island(island: &art::Island, prefab: &str, tag: &str) -> Result<()> {
    let folder = Path::new(prefab)
        .parent()
        .context("a prefab has a folder")?;
    let compressed = COMPRESSED.contains(&island.id);
    let cells = |cells: &[art::Cell]| {
        cells
            .iter()
            .map(|&(x, y)| Cell::new(x, y))
            .collect::<Vec<_>>()
    };
    let mut layers = scaffold::write_art(folder, ids(prefab), island, compressed)?;
    if tag == LAND_TAG {
        let candidates: Vec<_> = island
            .candidates
            .iter()
            .map(|(band, band_cells)| (*band, cells(band_cells)))
            .collect();
        layers.extend(scaffold::marker_layers(
            &candidates,
            &cells(&island.spawns),
            &cells(&island.docks),
        ));
    }
    Ok(scaffold::write_prefab(
        Path::new(prefab),
        ids(prefab),
        tag,
        &layers,
    )?)
}

fn imported(land: &art::Island) -> Result<()> {
    let (folder, picture) = (Path::new("assets/maps"), format!("{}.png", land.id));
    let map = folder.join(land.id).with_extension("tmx");
    fs::write(
        folder.join(&picture),
        scaffold::png(&scaffold::image(&land.atlas)),
    )?;
    fs::write(&map, tmx::map(land, &picture))?;
    Pipeline::new(".", Worker::in_process()).import(&map, land.id, &Default::default())?;
    Ok(())
}
