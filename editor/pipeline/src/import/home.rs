//! What only an import of home does: it gives each socket a pier, and keeps the home that it replaces.

use super::{context::Context, geometry::mask_of, notes::Notes, plan::Plan};
use crate::{
    Created, Error, Island, LandStatus, Pipeline,
    commands::{create::StagedLand, remove},
    files,
    markers::propose_docks,
    scaffold,
    transaction::Transaction,
    world::{self, PierEnd},
};
use driftlands::{
    rules::{
        Cause, Cell, Mask,
        defs::{Cells, Config, Socket, paths},
    },
    tooling,
};
use std::{fs, path::Path};

/// How far a new pier may reach past all that the map draws. The first that gives lands room is taken.
const PIER_REACHES: [i32; 12] = [2, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256];

/// Where a socket's pier ends, before it is made longer.
struct Pier {
    end: PierEnd,
    /// Whether the map or the last import has chosen the end.
    is_fixed: bool,
}

/// Moves each socket of the config to a pier of `home`, and adds the piers that it lacks to `plan`.
pub fn place_sockets(
    plan: &mut Plan,
    home: &Cells,
    context: &Context,
    notes: &mut Notes,
) -> Result<(), String> {
    let piers = choose_piers(home, &plan.docks, context)?;
    let mut has_room = false;
    for reach in PIER_REACHES {
        let (config, cells) = build_piers(plan, &piers, reach, home, context)?;
        let mut sources = context.sources.clone();
        sources.config = Some(config);
        sources.home = Some(cells);
        let is_overlap =
            |cause: Cause| matches!(cause, Cause::OverlapsHome | Cause::OverlapsLand(_));
        has_room = !sources
            .findings()
            .into_iter()
            .any(|finding| finding.cause.is_some_and(is_overlap));
        if has_room || piers.iter().all(|pier| pier.is_fixed) {
            break;
        }
    }
    if !has_room {
        build_piers(plan, &piers, PIER_REACHES[0], home, context)?;
        notes.warn("Some lands would overlap at these piers. `lands check` names them.");
    }
    if plan.sockets != context.config.sockets {
        notes.add(format!(
            "Moved the sockets in {} to the new piers. A `Docks` layer in the map chooses their ends.",
            paths::CONFIG
        ));
    }
    Ok(())
}

/// One for each socket: an end that the map marks, the end of the last import, or a new one.
fn choose_piers(home: &Cells, marked: &[Cell], context: &Context) -> Result<Vec<Pier>, String> {
    let mut marked_ends = world::pier_ends(home);
    marked_ends.retain(|end| {
        end.anchor
            .abreast(end.side)
            .iter()
            .all(|cell| marked.contains(cell))
    });
    let sockets = &context.config.sockets;
    let mut piers = Vec::new();
    for (index, socket) in sockets.iter().enumerate() {
        let side = socket.side;
        let mut end = PierEnd::of(socket);
        let mut is_fixed = true;
        if let Some(position) = marked_ends.iter().position(|end| end.side == side) {
            end = marked_ends.remove(position);
        } else if !context.is_update || !is_clear_of(end, home) {
            // The sockets of one side each get a stretch of it.
            let on_side =
                |sockets: &[Socket]| sockets.iter().filter(|other| other.side == side).count();
            let stretch = (on_side(&sockets[..index]), on_side(sockets));
            end.anchor = propose_docks::pier_end(&home.walkable, home.drawn(), side, stretch)
                .ok_or_else(|| format!("it is too small for its {side} piers"))?;
            is_fixed = false;
        }
        piers.push(Pier { end, is_fixed });
    }
    Ok(piers)
}

/// Whether `end` lies outside all that `home` draws, with its ground behind it.
fn is_clear_of(end: PierEnd, home: &Cells) -> bool {
    let beyond = end.anchor.toward(end.side).abreast(end.side);
    !beyond.iter().any(|&cell| home.drawn().contains(cell)) && planks(end, &home.walkable).is_some()
}

/// The cells that join `end` to `ground`, if a straight pier does.
fn planks(end: PierEnd, ground: &Mask) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut middle = end.anchor;
    for _ in 0..2 * driftlands::rules::limits::LAND_SIDE_CELLS {
        let row = middle.abreast(end.side);
        let is_whole = row.iter().all(|&cell| ground.contains(cell));
        if ground.contains(middle) && (is_whole || !cells.is_empty()) {
            return Some(cells);
        }
        cells.extend(row);
        if ground.contains(middle) {
            return Some(cells);
        }
        middle = middle.toward(end.side.opposite());
    }
    None
}

/// Puts piers of this `reach` in `plan`. It returns the config and the home that they make.
fn build_piers(
    plan: &mut Plan,
    piers: &[Pier],
    reach: i32,
    home: &Cells,
    context: &Context,
) -> Result<(Config, Cells), String> {
    plan.pier.clear();
    plan.docks.clear();
    let mut config = context.config.clone();
    for (socket, pier) in config.sockets.iter_mut().zip(piers) {
        let mut end = pier.end;
        if !pier.is_fixed {
            let step = end.side.step();
            end.anchor = end.anchor + Cell::new(step.x * reach, step.y * reach);
        }
        socket.anchor = end.anchor;
        plan.pier
            .extend(planks(end, &home.walkable).unwrap_or_default());
        plan.docks.extend(end.anchor.abreast(end.side));
    }

    let with_piers =
        |mask: &Mask| mask_of(&[Vec::from_iter(mask.cells()), plan.pier.clone()].concat());
    let mut cells = home.clone();
    cells.walkable = with_piers(&home.walkable)?;
    cells.drawn = Some(with_piers(home.drawn())?);
    for index in 0..config.sockets.len() {
        let Socket {
            anchor, deposit, ..
        } = config.sockets[index];
        let is_blocked = home
            .objects
            .iter()
            .any(|object| object.solid && object.contains(deposit));
        if !context.is_update || !cells.walkable.contains(deposit) || is_blocked {
            config.sockets[index].deposit = world::propose_deposit(&config, &cells, anchor);
        }
    }
    plan.sockets.clone_from(&config.sockets);
    Ok((config, cells))
}

/// Puts the `staged` home in the project with its `sockets`, whole or not at all.
pub fn install(
    pipeline: &mut Pipeline,
    staged: &StagedLand,
    sockets: Vec<Socket>,
    is_update: bool,
) -> Result<Created, Error> {
    let root = pipeline.root.clone();
    let (mut config, _) = pipeline.read_sources()?;
    let mut transaction = Transaction::default();
    let mut notes = Vec::new();
    if !is_update {
        let kept = keep_old_home(&root, &mut transaction)?;
        notes.push(format!(
            "The old home and config, with their objects and sockets, are kept in {kept}."
        ));
        // Its brushes would paint with tiles of the old atlas.
        transaction.remove(format!("{}/{}", paths::HOME, driftlands_terrain::FILE_NAME));
    }
    // The config goes first, so that the project has its id before home's `.meta` is replaced.
    if config.project_id.is_none() || config.sockets != sockets {
        config.project_id = Some(tooling::project_id(&root, &config));
        config.sockets = sockets;
        transaction.add_config(&root, &config);
    }
    transaction.add_staged(staged.root(), |file| {
        !file.starts_with(scaffold::MARKERS) || !root.join(file).exists()
    })?;
    transaction.commit(&root, || pipeline.report_work_on(&Island::Home.to_string()))?;
    Ok(Created {
        sockets: Vec::new(),
        notes,
        status: LandStatus::Published,
    })
}

/// Copies home and the config to a new folder beside the removed lands, and returns that folder.
fn keep_old_home(root: &Path, transaction: &mut Transaction) -> Result<String, Error> {
    let mut number = 1;
    let folder_of = |number: u32| format!("{}/home-{number}", remove::FOLDER);
    while root.join(folder_of(number)).exists() {
        number += 1;
    }
    let folder = folder_of(number);
    let mut old_files = files::walk(root, paths::HOME);
    old_files.push(paths::CONFIG.to_owned());
    for file in old_files {
        let bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
        transaction.add(format!("{folder}/{file}"), bytes);
    }
    Ok(folder)
}
