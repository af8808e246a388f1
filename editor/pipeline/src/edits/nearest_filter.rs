//! The fix for the rule `atlas.filter`.

use crate::{Error, Transaction};
use fyrox::{
    asset::{
        io::FsResourceIo,
        options::{BaseImportOptions, try_get_import_settings},
    },
    core::futures::executor::block_on,
    resource::texture::{
        TextureImportOptions, TextureMagnificationFilter, TextureMinificationFilter,
    },
};
use std::{env, fs, path::Path};

/// Prepares to set both filters of `picture`, a file of the project in `root`, to Nearest. Its other
/// import options stay.
///
/// # Errors
/// If the picture's `.options` file cannot be read.
pub fn prepare_nearest_filter(root: &Path, picture: &str) -> Result<Transaction, Error> {
    let file = format!("{picture}.options");
    let path = root.join(&file);
    let refused = |problem| Error::Refused(format!("{} cannot be {problem}.", path.display()));
    let stored = block_on(try_get_import_settings::<TextureImportOptions>(
        &root.join(picture),
        &FsResourceIo,
    ));
    if stored.is_none() && path.exists() {
        return Err(refused("read"));
    }
    let options = stored
        .unwrap_or_default()
        .with_minification_filter(TextureMinificationFilter::Nearest)
        .with_magnification_filter(TextureMagnificationFilter::Nearest);

    // Fyrox writes options only to a file.
    let scratch = tempfile::tempdir().map_err(Error::file(env::temp_dir()))?;
    let saved = scratch.path().join("options");
    if !options.save(&saved) {
        return Err(refused("written"));
    }
    let mut transaction = Transaction::default();
    transaction.add(file, fs::read(&saved).map_err(Error::file(&saved))?);
    Ok(transaction)
}
