//! `lands diff --png`: each changed island as it is now, with its changes marked.

use super::{Change, Diff, IslandDiff};
use crate::{
    Error,
    canvas::{self, Canvas},
    commands::runner::Runner,
    files,
    formats::catalog::Catalog,
    worker::{
        inspect::Task,
        queue::{self, Job},
    },
};
use driftlands::rules::{
    Cell, Mask,
    defs::{Cells, Object},
};
use driftlands_project as project;
use image::{Rgba, RgbaImage, imageops};
use std::path::Path;

const MAX_SIDE_PIXELS: u32 = 4096;
/// An object that is larger is a mistake, and is marked only in part.
const MAX_OBJECT_CELLS: u32 = 64;

/// Writes the picture to `path`, and gives the names of its islands, in rows from the top left.
/// If no island has anything to show, it writes nothing.
pub fn draw(runner: &mut Runner, diff: &Diff, path: &Path) -> Result<Vec<String>, Error> {
    canvas::check_replaceable(path)?;
    let mut islands = Vec::from_iter(&diff.islands);
    islands.retain(|it| it.change == Change::Added || it.tiles.len() + it.nodes.len() > 0);
    if islands.is_empty() {
        return Ok(Vec::new());
    }
    let columns = (islands.len() - 1).isqrt() + 1;
    let (config, _) = runner.read_sources()?;
    let (catalog, _) = Catalog::scan(&runner.root);
    let job = Job {
        task: Task::Picture((MAX_SIDE_PIXELS / columns as u32).max(1)),
        config: &config,
        catalog: &catalog,
    };
    let mut canvases = Vec::new();
    for island in &islands {
        canvases.push(draw_island(runner, &job, island)?);
    }
    files::write_output(path, &Canvas::grid(&canvases, columns).png())?;
    Ok(islands.iter().map(|it| it.island.to_string()).collect())
}

fn draw_island(runner: &mut Runner, job: &Job, diff: &IslandDiff) -> Result<Canvas, Error> {
    let inspection = queue::inspect_one(runner.workers(), job, &diff.island)?;
    let picture = image::load_from_memory(&inspection.output);
    let (Ok(picture), true) = (picture, inspection.findings.is_empty()) else {
        return Err(Error::Findings(inspection.findings));
    };
    let cells: Cells = match inspection.cells {
        Some(cells) => cells,
        None => project::read_definition(&runner.root, &diff.island.cells())?,
    };

    let mut marks = Vec::from_iter(diff.tiles.iter().flat_map(|region| region.cells.clone()));
    let mut frames = Vec::new();
    for node in &diff.nodes {
        let places = if node.from == node.to {
            vec![(node.to, Change::Changed)]
        } else {
            vec![(node.from, Change::Removed), (node.to, Change::Added)]
        };
        for (cell, change) in places {
            if let Some(cell) = cell {
                marks.push((cell, change));
                let mut object = Object::new("", "", cell);
                object.size = node.size.map(|cells| cells.clamp(1, MAX_OBJECT_CELLS));
                frames.push(object);
            }
        }
    }
    // Where layers disagree about a cell, as along a coast that has moved, it counts as changed.
    marks.sort_by_key(|(cell, _)| (cell.y, cell.x));
    marks.dedup_by(|(cell, change), (kept_cell, kept_change)| {
        if cell == kept_cell && change != kept_change {
            *kept_change = Change::Changed;
        }
        cell == kept_cell
    });

    let marked = marks.iter().map(|(cell, _)| *cell);
    let (mut canvas, area) = canvas_around(&picture.into_rgba8(), cells.drawn(), marked);
    let (low, high) = (area.low(), area.high());
    let is_in_sight =
        |cell: Cell| (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y);
    for (cell, change) in marks.into_iter().filter(|(cell, _)| is_in_sight(*cell)) {
        canvas.tint(cell, colour(change));
    }
    for object in frames.iter().filter(|object| is_in_sight(object.cell)) {
        canvas.mark_object(object);
    }
    Ok(canvas)
}

/// A canvas of `land` that also has room for the `marked` cells, which an eraser may have left at
/// sea, and the corners of what it shows.
fn canvas_around(
    land: &RgbaImage,
    drawn: &Mask,
    marked: impl Iterator<Item = Cell> + Clone,
) -> (Canvas, Mask) {
    let cell_pixels = land.width() / (drawn.high().x.abs_diff(drawn.low().x) + 1);
    if let Ok(area) = Mask::from_cells(marked.chain([drawn.low(), drawn.high()])) {
        let width = (area.high().x.abs_diff(area.low().x) + 1) * cell_pixels;
        let height = (area.high().y.abs_diff(area.low().y) + 1) * cell_pixels;
        if (1..=2 * MAX_SIDE_PIXELS).contains(&width.max(height)) {
            let left = drawn.low().x.abs_diff(area.low().x) * cell_pixels;
            let top = drawn.high().y.abs_diff(area.high().y) * cell_pixels;
            let mut wider = RgbaImage::new(width, height);
            imageops::replace(&mut wider, land, left.into(), top.into());
            return (Canvas::new(&wider, &area), area);
        }
    }
    (Canvas::new(land, drawn), drawn.clone())
}

/// Lands are mostly green and the sea is blue, so neither marks a change.
fn colour(change: Change) -> Rgba<u8> {
    match change {
        Change::Added => Rgba([255, 235, 0, 180]),
        Change::Removed => Rgba([255, 30, 30, 170]),
        Change::Changed => Rgba([255, 0, 255, 130]),
    }
}
