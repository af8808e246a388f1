//! Keeps an island's art and prefab as they were before each command that replaced them.

use crate::{
    Error, Island, Transaction,
    art::{ATLAS_FILE, TILE_SET_FILE, file_of, id_of, record},
    edits::journal::read_if_present,
    removal,
};
use driftlands_terrain::FILE_NAME;
use std::path::Path;

const ART_FILES: [&str; 4] = [ATLAS_FILE, TILE_SET_FILE, FILE_NAME, record::FILE];

/// The files of one state of an island: its prefab, and then each of [`ART_FILES`].
type State = Vec<String>;

fn present_state(island: &Island) -> State {
    let mut files = vec![island.prefab()];
    files.extend(ART_FILES.map(|name| file_of(island, name)));
    files
}

/// The states that are kept, oldest first, and the place for the next. They go by the prefab's id,
/// so they outlast a rename, and a later land of the same name does not get them.
fn kept_states(root: &Path, island: &Island) -> Result<(Vec<State>, State), Error> {
    let id = id_of(root, &island.prefab())?;
    let mut states = Vec::new();
    loop {
        let folder = format!("{}/.art/{id}/{}", removal::FOLDER, states.len() + 1);
        let mut state = vec![format!("{folder}/prefab.rgs")];
        state.extend(ART_FILES.map(|name| format!("{folder}/{name}")));
        if !root.join(&state[0]).exists() {
            return Ok((states, state));
        }
        states.push(state);
    }
}

pub fn exists(root: &Path, island: &Island) -> bool {
    kept_states(root, island).is_ok_and(|(states, _)| !states.is_empty())
}

/// Keeps the files as they are now, beside those that were kept before.
pub fn keep(root: &Path, island: &Island) -> Result<Transaction, Error> {
    let mut transaction = Transaction::default();
    transaction.add(
        format!("{}/.art/.gitignore", removal::FOLDER),
        b"*\n".into(),
    );
    let (_, next) = kept_states(root, island)?;
    copy(root, &present_state(island), &next, &mut transaction)?;
    Ok(transaction)
}

/// Brings the newest kept state back. The one that it replaces becomes the oldest, so going back
/// again and again passes through every state, and none is lost.
pub fn go_back(root: &Path, island: &Island) -> Result<Transaction, Error> {
    let (mut ring, _) = kept_states(root, island)?;
    if ring.is_empty() {
        return Err(Error::Refused(format!(
            "{island} has no earlier art to go back to."
        )));
    }
    ring.push(present_state(island));
    let mut transaction = Transaction::default();
    for (index, state) in ring.iter().enumerate() {
        let next = &ring[(index + 1) % ring.len()];
        copy(root, state, next, &mut transaction)?;
    }
    Ok(transaction)
}

fn copy(root: &Path, from: &State, to: &State, transaction: &mut Transaction) -> Result<(), Error> {
    for (source, target) in from.iter().zip(to) {
        match read_if_present(&root.join(source))? {
            Some(bytes) => transaction.add(target.clone(), bytes),
            None => transaction.remove(target.clone()),
        }
    }
    Ok(())
}
