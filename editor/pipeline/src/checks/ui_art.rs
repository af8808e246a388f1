//! The rules for `data/ui/`: its pictures are small, and it shares nothing with an island's atlas.

use crate::{
    Island,
    checks::import_options,
    files,
    formats::report::{Atlas, Report},
};
use driftlands::rules::Finding;
use std::path::Path;

const FOLDER: &str = "data/ui";
const MAX_SIDE_PIXELS: u32 = 128;

struct IslandAtlas<'a> {
    island: Island,
    atlas: &'a Atlas,
}

pub fn findings(root: &Path, report: &Report) -> Vec<Finding> {
    let mut atlases = Vec::new();
    for (island, measurement) in report.islands() {
        for atlas in &measurement.atlases {
            let island = island.clone();
            atlases.push(IslandAtlas { island, atlas });
        }
    }

    let mut findings = Vec::new();
    for IslandAtlas { island, atlas } in &atlases {
        if Path::new(&atlas.file).starts_with(FOLDER) {
            let message = format!(
                "{} is UI art, and is also the atlas of `{island}`. Give that an atlas in its own folder.",
                atlas.file
            );
            findings.push(island.label(error(&atlas.file, message)));
        }
    }
    for file in files::walk(root, FOLDER) {
        match files::extension(&file).as_str() {
            "png" | "jpg" | "jpeg" | "tga" | "gif" | "bmp" | "tif" | "tiff" | "dds" => {
                check_picture(root, &file, &mut findings);
            }
            "ui" | "material" | "style" => check_references(root, &file, &atlases, &mut findings),
            _ => {}
        }
    }
    findings
}

fn check_picture(root: &Path, file: &str, findings: &mut Vec<Finding>) {
    match image::image_dimensions(root.join(file)) {
        Ok((width, height)) if width.max(height) > MAX_SIDE_PIXELS => {
            let message = format!(
                "This UI picture is {width}×{height}, over {MAX_SIDE_PIXELS}×{MAX_SIDE_PIXELS}. Shrink or split it."
            );
            findings.push(error(file, message));
        }
        Ok(_) => {}
        Err(cause) => {
            let message = format!("This UI picture cannot be read: {cause}. Restore it.");
            findings.push(error(file, message));
        }
    }
    findings.extend(import_options::sampling(root, file));
}

/// Finds the `atlases` whose id is in `file`.
fn check_references(root: &Path, file: &str, atlases: &[IslandAtlas], findings: &mut Vec<Finding>) {
    let bytes = crate::files::read(&root.join(file)).unwrap_or_default();
    let contains = |needle: &[u8]| bytes.windows(needle.len()).any(|window| window == needle);
    for IslandAtlas { island, atlas } in atlases {
        // Fyrox writes an id as text, or in a binary file as its bytes.
        if contains(atlas.id.to_string().as_bytes()) || contains(atlas.id.as_bytes()) {
            let message = format!(
                "This draws from {}, the atlas of `{island}`. Put the picture in a file of its own in {FOLDER}.",
                atlas.file
            );
            findings.push(error(file, message));
        }
    }
}

fn error(file: &str, message: String) -> Finding {
    Finding::error("atlas.ui", message).file(file)
}
