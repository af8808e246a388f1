//! `lands save`: shows and edits a saved world. It needs no project, and none of the game's code.

use super::{
    args::{SaveCommand, SaveEdits},
    printer::Printer,
    timetable::clock_time,
};
use crate::Error;
use anyhow::Result;
use driftlands::{
    SaveFile,
    rules::{NewNames, Save, SaveContents, SaveEdit, ValueName},
};
use serde_json::json;
use std::path::Path;

pub fn run(printer: &mut Printer, command: &SaveCommand) -> Result<()> {
    let lines = match command {
        SaveCommand::Show { file } => show(file, printer.json)?,
        SaveCommand::Edit { file, edits, new } => {
            let new = if *new {
                NewNames::Any
            } else {
                NewNames::UnlessTypos
            };
            edit(file, &edits_in_order(edits)?, new, printer.json)?
        }
    };
    for line in lines {
        printer.line(line)?;
    }
    Ok(())
}

fn show(path: &Path, as_json: bool) -> Result<Vec<String>> {
    let contents = SaveContents::of(SaveFile::read(path).map_err(Error::from)?);
    if as_json {
        return Ok(vec![serde_json::to_string(&contents)?]);
    }
    let mut lines = summary_lines(&contents);
    for (title, section) in [
        ("Docked lands", land_lines(&contents)),
        ("Saved entities", entity_lines(&contents)),
        (players_title(&contents), player_lines(&contents)),
        ("Banned", contents.banned.clone()),
        ("Game::Saved", vec![contents.game.to_string()]),
        ("Values", value_lines(&contents)),
    ] {
        if !section.is_empty() {
            lines.extend([String::new(), title.to_owned()]);
            lines.extend(section.iter().map(|line| format!("  {line}")));
        }
    }
    Ok(lines)
}

fn summary_lines(contents: &SaveContents) -> Vec<String> {
    let SaveContents { world_id, seed, .. } = contents;
    let time = clock_time(contents.time_ms);
    let mut lines = vec![format!("World {world_id}, of seed {seed}, at {time}")];
    if let Some(project) = &contents.project {
        lines.push(format!("Project: {} ({})", project.name, project.id));
    }
    lines.push(match &contents.game_version {
        Some(version) => format!("Written by: {}", version.trim()),
        None => "Written by: a game on Driftlands 0.1, which saved values with no names".into(),
    });
    let usage = &contents.usage;
    lines.push(format!(
        "{}% full: {} of at most {} values, in {:.1} of at most {} MB",
        usage.percent,
        usage.values,
        usage.values_limit,
        usage.bytes as f64 / f64::from(1 << 20),
        usage.bytes_limit >> 20
    ));
    lines.push(format!(
        "Known lands: {}",
        contents.known_templates.join(", ")
    ));
    lines
}

fn land_lines(contents: &SaveContents) -> Vec<String> {
    let mut lines = Vec::new();
    for land in &contents.lands {
        let template = land.template.as_deref().unwrap_or("unknown");
        lines.push(format!("{}  {template}", land.owner));
    }
    lines
}

fn entity_lines(contents: &SaveContents) -> Vec<String> {
    let mut lines = Vec::new();
    for entity in &contents.entities {
        let island = entity.land.as_deref().unwrap_or("home");
        let [x, y] = entity.at;
        let (owner, kind) = (&entity.owner, &entity.kind);
        let kept = if entity.kept { ", kept" } else { "" };
        lines.push(format!("{owner}  {kind}{kept}, on {island} at [{x}, {y}]"));
    }
    lines
}

fn players_title(contents: &SaveContents) -> &'static str {
    match contents.recent_players {
        Some(_) => "Players, from the one who has been away longest",
        None => "Players",
    }
}

fn player_lines(contents: &SaveContents) -> Vec<String> {
    let mut lines = contents.players.clone();
    if let Some(recent) = &contents.recent_players {
        let past_count = lines.len() - recent.len();
        for line in &mut lines[..past_count] {
            *line += "  past";
        }
    }
    lines
}

fn value_lines(contents: &SaveContents) -> Vec<String> {
    let mut lines = Vec::new();
    for values in contents
        .values
        .chunk_by(|one, next| one.owner == next.owner)
    {
        lines.push(values[0].owner.clone());
        for value in values {
            lines.push(format!("  {value}"));
        }
    }
    lines
}

fn edit(
    path: &Path,
    edits: &[SaveEdit],
    new: NewNames,
    as_json: bool,
) -> Result<Vec<String>, Error> {
    let edited = |save: &Save| {
        save.edited(edits, new).map_err(|mut finding| {
            finding.message += " Nothing was changed.";
            Error::Findings(vec![finding.file(path.display())])
        })
    };
    // Opening makes folders and a lock file, so a mistake in the path or in an edit is found first.
    edited(&SaveFile::read(path)?)?;
    let mut file = SaveFile::open(path)?;
    // A host may have written it since.
    let old = SaveFile::read(path)?;
    let (save, mut lines) = edited(&old)?;
    let mut copy = None;
    if save != old {
        copy = Some(file.replace_with(&save)?.to_string_lossy().into_owned());
        if old.game_version().is_none() {
            lines.push("The save is now in a format that no game on Driftlands 0.1 opens.".into());
        }
    }
    if as_json {
        return Ok(vec![json!({ "changes": lines, "copy": copy }).to_string()]);
    }
    lines.push(match copy {
        Some(copy) => format!("The world as it was is kept as {copy}."),
        None => "That changes nothing, so the save was not written.".into(),
    });
    Ok(lines)
}

/// Players are settled first, and room is made before it is used.
fn edits_in_order(flags: &SaveEdits) -> Result<Vec<SaveEdit>, Error> {
    let name = |owner: &String, key: &String, viewer: Option<&String>| ValueName {
        owner: owner.clone(),
        key: key.clone(),
        viewer: viewer.cloned(),
    };
    let mut edits = Vec::new();
    for [from, to] in flags.move_player.as_chunks().0 {
        edits.push(SaveEdit::MovePlayer(from.clone(), to.clone()));
    }
    edits.extend(flags.forget.iter().cloned().map(SaveEdit::Forget));
    if flags.forget_past {
        edits.push(SaveEdit::ForgetPast);
    }
    edits.extend(flags.forget_land.iter().cloned().map(SaveEdit::ForgetLand));
    for [owner, key] in flags.remove.as_chunks().0 {
        edits.push(SaveEdit::Remove(name(owner, key, None)));
    }
    for [owner, key, viewer] in flags.remove_private.as_chunks().0 {
        edits.push(SaveEdit::Remove(name(owner, key, Some(viewer))));
    }
    for [owner, key, json] in flags.set.as_chunks().0 {
        edits.push(SaveEdit::Set(name(owner, key, None), json_of(json)?));
    }
    for [owner, key, viewer, json] in flags.set_private.as_chunks().0 {
        edits.push(SaveEdit::Set(
            name(owner, key, Some(viewer)),
            json_of(json)?,
        ));
    }
    if let Some(json) = &flags.set_game {
        edits.push(SaveEdit::SetGame(json_of(json)?));
    }
    Ok(edits)
}

/// The argument itself, or the text of the file for `@FILE`. A value can outgrow a command line.
fn json_of(argument: &str) -> Result<String, Error> {
    match argument.strip_prefix('@') {
        Some(path) => {
            driftlands_project::files::read_text(path.as_ref()).map_err(Error::file(path))
        }
        None => Ok(argument.to_owned()),
    }
}
