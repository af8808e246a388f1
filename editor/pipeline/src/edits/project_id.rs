//! Giving a `projectId` to a config that has none.

use crate::Transaction;
use driftlands::rules::defs::{Config, paths};
use driftlands_project as project;
use std::path::Path;

/// Prepares to write the id of the project in `root` into its config, if that can be read and has
/// none. Apply it before anything else may change home's files, which the id is otherwise read from.
pub fn prepare_project_id(root: &Path) -> Transaction {
    let mut transaction = Transaction::default();
    if let Ok(config) = project::read_definition::<Config>(root, paths::CONFIG)
        && config.project_id.is_none()
        && project::home_id(root).is_some()
    {
        transaction.add_config(root, &config);
    }
    transaction
}
