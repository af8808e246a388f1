//! Checks a picture's `.options` file, which tells Fyrox how to filter and compress it.

use crate::{files::encoding_problem, scaffold};
use driftlands::rules::Finding;
use driftlands_project::files::conflict_finding;
use fyrox::{
    asset::{io::FsResourceIo, options::try_get_import_settings},
    core::futures::executor::block_on,
    resource::texture::{
        Texture, TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter,
    },
};
use image::RgbaImage;
use std::path::Path;

/// What to tell someone who asks for BC7.
pub const NO_BC7: &str = "Fyrox has no BC7. Use a PNG with `compression: Quality` for BC3, or `NoCompression` for RGBA8.";

/// The findings of the filters that Fyrox will really use for the picture `file`.
pub fn sampling(root: &Path, file: &str) -> Vec<Finding> {
    let options_file = format!("{file}.options");
    let options = block_on(try_get_import_settings::<TextureImportOptions>(
        &root.join(file),
        &FsResourceIo,
    ));
    let finding = match crate::files::read(&root.join(&options_file)) {
        Ok(bytes) if options.is_none() => {
            conflict_finding(&options_file, &bytes).or_else(|| Some(unreadable_options(&bytes)))
        }
        Ok(_) => blurring_filter(file, options.unwrap_or_default(), ""),
        Err(_) => blurring_filter(
            file,
            options.unwrap_or_default(),
            "There is no such file, which means trilinear. ",
        ),
    };
    match finding {
        Some(finding) => vec![finding.file(options_file)],
        None => Vec::new(),
    }
}

fn unreadable_options(bytes: &[u8]) -> Finding {
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    if text.contains("bc7") {
        return Finding::error("atlas.format", NO_BC7);
    }
    let cause = encoding_problem(bytes).unwrap_or(
        "it is not valid RON, or has a wrong value; set the options again in the editor",
    );
    let message = format!("Fyrox cannot read this, and would filter trilinearly: {cause}.");
    Finding::error("atlas.options", message)
}

/// The finding if `options` have any filter but Nearest. Its message starts with `preface`.
fn blurring_filter(file: &str, options: TextureImportOptions, preface: &str) -> Option<Finding> {
    // The options have no getters, but a texture that is made with them has.
    let blank = scaffold::png(&RgbaImage::new(4, 4));
    let probe = Texture::load_from_memory(&blank, options).ok()?;
    let min = probe.minification_filter();
    let mag = probe.magnification_filter();
    if min == TextureMinificationFilter::Nearest && mag == TextureMagnificationFilter::Nearest {
        return None;
    }
    let message = format!(
        "{preface}{file} is filtered {min:?} and {mag:?}, which blurs pixel art. Set minification_filter and magnification_filter to Nearest."
    );
    Some(Finding::error("atlas.filter", message))
}
