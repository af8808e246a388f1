//! The rules for the pictures in `data/ui/`.

use crate::{
    files::{extension, walk},
    formats::report::Report,
    worker::inspect::sampling,
};
use driftlands::rules::Finding;
use std::{fs, path::Path};

const FOLDER: &str = "data/ui";
const SIDE_PIXELS: u32 = 128;

pub fn findings(root: &Path, report: &Report) -> Vec<Finding> {
    let mut findings = Vec::new();
    let atlases = || {
        report.islands().flat_map(|(island, measure)| {
            measure
                .atlases
                .iter()
                .map(move |atlas| (island.clone(), atlas))
        })
    };
    for (island, atlas) in atlases().filter(|(_, atlas)| Path::new(&atlas.file).starts_with(FOLDER))
    {
        let message = format!(
            "{} is UI art, and is also the atlas of `{island}`. Give that an atlas in its own folder.",
            atlas.file
        );
        findings.push(island.label(Finding::error("atlas.ui", message).file(&atlas.file)));
    }
    for file in walk(root, FOLDER) {
        let mut note = |message| findings.push(Finding::error("atlas.ui", message).file(&file));
        match &*extension(&file) {
            "png" | "jpg" | "jpeg" | "tga" | "gif" | "bmp" | "tif" | "tiff" | "dds" => {
                match image::image_dimensions(root.join(&file)) {
                    Ok((width, height)) if width.max(height) <= SIDE_PIXELS => {}
                    Ok((width, height)) => note(format!(
                        "This UI picture is {width}×{height}, over {SIDE_PIXELS}×{SIDE_PIXELS}. Shrink or split it."
                    )),
                    Err(cause) => note(format!(
                        "This UI picture cannot be read: {cause}. Restore it."
                    )),
                }
                findings.extend(sampling(root, &file));
            }
            "ui" | "material" | "style" => {
                let bytes = fs::read(root.join(&file)).unwrap_or_default();
                let holds =
                    |needle: &[u8]| bytes.windows(needle.len()).any(|window| window == needle);
                for (island, atlas) in atlases().filter(|(_, atlas)| {
                    holds(atlas.id.to_string().as_bytes()) || holds(atlas.id.as_bytes())
                }) {
                    note(format!(
                        "This draws from {}, the atlas of `{island}`. Put the picture in a file of its own in {FOLDER}.",
                        atlas.file
                    ));
                }
            }
            _ => {}
        }
    }
    findings
}
