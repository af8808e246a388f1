//! Keeps an island's art and prefab as they were before a command replaced them.

use crate::{
    Error, Island, Transaction,
    art::{ATLAS_FILE, TILE_SET_FILE, file_of, id_of, record},
    edits::journal::read_if_present,
    removal,
};
use driftlands_terrain::FILE_NAME;
use std::path::Path;

/// Each file of `island` that is kept, and where. That goes by the prefab's id, so it outlasts a
/// rename, and a later land of the same name does not get it.
fn files(root: &Path, island: &Island) -> Result<Vec<(String, String)>, Error> {
    let folder = format!(
        "{}/.art/{}",
        removal::FOLDER,
        id_of(root, &island.prefab())?
    );
    let mut files = vec![(island.prefab(), format!("{folder}/prefab.rgs"))];
    for name in [ATLAS_FILE, TILE_SET_FILE, FILE_NAME, record::FILE] {
        files.push((file_of(island, name), format!("{folder}/{name}")));
    }
    Ok(files)
}

pub fn exists(root: &Path, island: &Island) -> bool {
    files(root, island).is_ok_and(|files| root.join(&files[0].1).exists())
}

/// Keeps the files as they are now, in place of those that were kept before.
pub fn keep(root: &Path, island: &Island) -> Result<Transaction, Error> {
    let mut transaction = Transaction::default();
    transaction.add(
        format!("{}/.art/.gitignore", removal::FOLDER),
        b"*\n".into(),
    );
    for (file, kept) in files(root, island)? {
        copy(root, &file, kept, &mut transaction)?;
    }
    Ok(transaction)
}

/// Brings the kept files back, and keeps those that they replace, so that no later work is lost.
pub fn swap(root: &Path, island: &Island) -> Result<Transaction, Error> {
    if !exists(root, island) {
        return Err(Error::Refused(format!(
            "{island} has no earlier art to go back to."
        )));
    }
    let mut transaction = keep(root, island)?;
    for (file, kept) in files(root, island)? {
        copy(root, &kept, file, &mut transaction)?;
    }
    Ok(transaction)
}

fn copy(root: &Path, from: &str, to: String, transaction: &mut Transaction) -> Result<(), Error> {
    match read_if_present(&root.join(from))? {
        Some(bytes) => transaction.add(to, bytes),
        None => transaction.remove(to),
    }
    Ok(())
}
