//! Makes the sample world's art and prefabs in `data/`. Run it from the repository's root:
//! `cargo run -p driftlands-assets`. It overwrites what was painted there, and the same code always
//! gives the same bytes. `land-dock.json` and each `template.json` are written by hand.

use anyhow::{Context, Result, ensure};
use driftlands::{
    rules::{Cell, defs::paths},
    tooling::{LAND_TAG, TILE_PIXELS},
};
use driftlands_art as art;
use driftlands_pipeline::scaffold::{self, Ids, LayerPlan};
use fyrox::core::{log::Log, uuid::Uuid};
use image::RgbaImage;
use std::{collections::BTreeMap, fs, path::Path};

/// The lands whose atlas is BC3. The others are RGBA8.
const COMPRESSED: [&str; 1] = ["crag"];

fn main() -> Result<()> {
    Log::enable_writing_to_stdout(false);
    ensure!(
        Path::new(paths::CONFIG).exists(),
        "There is no {} here. Run this in the repository's root.",
        paths::CONFIG
    );

    scaffold::write_tile_set(Path::new(scaffold::MARKERS), scaffold::MARKER_IDS, &image(&art::markers())?, &[], false)?;
    island(&art::home(), paths::HOME_PREFAB, "home")?;
    for land in art::lands() {
        island(&land, &paths::prefab(land.id), LAND_TAG)?;
    }

    let actors = art::actors();
    texture("data/actors/actors.png", &actors.image)?;
    texture("data/actors/water.png", &art::water())?;
    let sprites: BTreeMap<_, _> = actors
        .sprites
        .iter()
        .map(|sprite| (&sprite.name, [sprite.x, sprite.y, sprite.width, sprite.height, sprite.frames]))
        .collect();
    let lines = sprites.iter().map(|(name, rect)| format!("  \"{name}\": {rect:?}"));
    fs::write("data/actors/sprites.json", format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n")))?;

    for done in driftlands_pipeline::export(Path::new("."), &[], true)? {
        ensure!(done.findings.is_empty(), "{}", driftlands_pipeline::Error::Findings(done.findings));
    }
    Ok(())
}

fn ids(path: &str) -> Ids {
    Ids(Ids(Uuid::nil()).of(path))
}

fn image(image: &art::Image) -> Result<RgbaImage> {
    RgbaImage::from_raw(image.width, image.height, image.rgba.clone()).context("an image has too few pixels")
}

fn texture(path: &str, art: &art::Image) -> Result<()> {
    Ok(scaffold::write_texture(Path::new(path), ids(path).of("texture"), &image(art)?, false)?)
}

fn island(island: &art::Island, prefab: &str, tag: &str) -> Result<()> {
    let folder = Path::new(prefab).parent().context("a prefab has a folder")?;
    let compressed = COMPRESSED.contains(&island.id);
    let tile_set = scaffold::write_tile_set(folder, ids(prefab), &image(&island.atlas)?, &island.solid, compressed)?;
    let cells = |cells: &[art::Cell]| cells.iter().map(|&(x, y)| Cell::new(x, y)).collect::<Vec<_>>();
    let plan = |(depth, layer): (u8, &art::Layer)| LayerPlan {
        name: layer.name.to_owned(),
        // Actors are drawn at −0.5, between the canopy and the rest.
        z: if layer.name == "Canopy" { -1.0 } else { -0.01 * f32::from(depth) },
        tiles: layer.tiles.iter().map(|&((x, y), tile)| (Cell::new(x, y), tile)).collect(),
        columns: island.atlas.width / TILE_PIXELS,
        tile_set,
    };
    let mut layers: Vec<_> = (0..).zip(&island.layers).map(plan).collect();
    if tag == LAND_TAG {
        let candidates: Vec<_> =
            island.candidates.iter().map(|(band, band_cells)| (*band, cells(band_cells))).collect();
        layers.extend(scaffold::marker_layers(&candidates, &cells(&island.spawns), &cells(&island.docks)));
    }
    Ok(scaffold::write_prefab(Path::new(prefab), ids(prefab), tag, &layers)?)
}
