//! The fix for the rule `atlas.filter`.

use crate::{
    Error, files,
    lock::{Lock, Scope},
};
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
use std::path::Path;

/// Sets both filters of `picture`, a file of the project in `root`, to Nearest. Its other import
/// options stay. It never waits, so it can be called on a thread that draws a UI.
///
/// # Errors
/// If the picture's `.options` file cannot be read or written, or [`Error::Busy`] if a command is
/// changing the project.
pub fn try_set_nearest_filter(root: &Path, picture: &str) -> Result<(), Error> {
    let _lock = Lock::try_take(root, Scope::Edit)?;
    let picture = root.join(picture);
    let path = picture.with_added_extension("options");
    let refused = |problem| Error::Refused(format!("{} cannot be {problem}.", path.display()));
    let stored = block_on(try_get_import_settings::<TextureImportOptions>(
        &picture,
        &FsResourceIo,
    ));
    if stored.is_none() && path.exists() {
        return Err(refused("read"));
    }
    let options = stored
        .unwrap_or_default()
        .with_minification_filter(TextureMinificationFilter::Nearest)
        .with_magnification_filter(TextureMagnificationFilter::Nearest);

    // Fyrox writes in place, which a failure would leave half done.
    let temporary = files::temporary_path(&path);
    if !options.save(&temporary) {
        files::remove(&temporary)?;
        return Err(refused("written"));
    }
    files::rename(&temporary, &path).map_err(Error::file(&path))
}
