//! The copy that is kept of an island that an import replaces.

use crate::{Error, Island, Transaction, files, removal};
use driftlands::rules::defs::paths;
use std::{fs, path::Path};

/// Adds to `transaction` a copy of `island`, in a new folder beside the removed lands, and returns
/// the note that says so.
pub fn keep(root: &Path, island: &Island, transaction: &mut Transaction) -> Result<String, Error> {
    let mut number = 1;
    let folder_of = |number: u32| format!("{}/{island}-{number}", removal::FOLDER);
    while root.join(folder_of(number)).exists() {
        number += 1;
    }
    let folder = folder_of(number);
    let mut old_files = files::walk(root, &island.folder());
    if *island == Island::Home {
        old_files.push(paths::CONFIG.to_owned());
    }
    for file in old_files {
        let bytes = fs::read(root.join(&file)).map_err(Error::file(&file))?;
        transaction.add(format!("{folder}/{file}"), bytes);
    }
    Ok(match island {
        Island::Home => format!(
            "The old home and config, with their objects and sockets, are kept in {folder}."
        ),
        Island::Land(id) => format!(
            "This is not known to be the map that `{id}` was made from, so the old land is kept in {folder}."
        ),
    })
}
