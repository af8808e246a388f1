//! `lands kind`: its flags and its output.

use super::printer::Printer;
use crate::{ArtOptions, NewKind, Pipeline};
use anyhow::Result;
use driftlands::rules::defs::{Role, paths};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Flags {
    /// The kind, such as bat
    #[arg(required_unless_present = "follow")]
    id: Option<String>,
    /// A .png, an .aseprite, or the .json that Aseprite exports
    #[arg(required_unless_present = "follow")]
    file: Option<PathBuf>,
    /// object, enemy, node, scatter or entity [default: enemy if it has a walk, else object]
    #[arg(long, value_name = "WHAT", value_parser = parse_role)]
    is: Option<Role>,
    /// Make its objects solid
    #[arg(long)]
    solid: bool,
    /// The side of the tiles that it was drawn for [default: 16 for art up to 16 px wide, else the project's]
    #[arg(long, value_name = "PIXELS")]
    tile_size: Option<u32>,
    /// The size of a picture's frames, such as 16x24 [default: the whole picture]
    #[arg(long, value_name = "WxH", value_parser = ArtOptions::parse_frame)]
    frame: Option<[u32; 2]>,
    /// The name of each row of a picture, or of each frame of its only row
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    clips: Vec<String>,
    /// Update the kind, or all kinds, from their files. With a file, follow that one from now on
    #[arg(long, conflicts_with_all = ["is", "solid", "tile_size", "frame", "clips"])]
    follow: bool,
}

fn parse_role(text: &str) -> Result<Role, String> {
    let role = Role::ALL.into_iter().find(|role| role.name() == text);
    role.ok_or_else(|| format!("use one of {}", Role::ALL.map(Role::name).join(", ")))
}

pub fn run(printer: &mut Printer, pipeline: &mut Pipeline, flags: &Flags) -> Result<()> {
    if let (Some(id), Some(file), false) = (&flags.id, &flags.file, flags.follow) {
        let kind = NewKind {
            id: id.clone(),
            is: flags.is,
            solid: flags.solid,
            source: file.clone(),
            options: ArtOptions {
                tile_size: flags.tile_size,
                frame: flags.frame,
                clips: flags.clips.clone(),
            },
        };
        return make(printer, pipeline, &kind);
    }
    let followed = pipeline.follow_kinds(flags.id.as_deref(), flags.file.as_deref())?;
    if printer.json {
        printer.line(json!({ "followed": followed }))?;
    } else if followed.is_empty() {
        printer.line("No kind had anything to follow.")?;
    } else {
        printer.line(format!("Updated {}.", followed.join(", ")))?;
    }
    Ok(())
}

fn make(printer: &mut Printer, pipeline: &mut Pipeline, kind: &NewKind) -> Result<()> {
    let (is, art) = kind.preview(pipeline.root())?;
    pipeline.new_kind(kind)?;
    let (id, tile_size) = (&kind.id, art.tile_size);
    if printer.json {
        let names = Vec::from_iter(art.clips.iter().map(|clip| &clip.name));
        let made = json!({ "id": id, "is": is, "tileSize": tile_size, "clips": names });
        return Ok(printer.line(made)?);
    }
    let [width, height] = art.frame_size();
    printer.line(format!(
        "Made the {is} {id} in {}, from frames of {width}×{height} for {tile_size} px tiles. Its clips:",
        paths::kind(id)
    ))?;
    for (number, clip) in art.clips.iter().enumerate() {
        printer.line(format!("{number:>4} {} ×{}", clip.name, clip.frames))?;
    }
    Ok(())
}
