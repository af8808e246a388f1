//! `lands kind`: makes a kind from its art, or has kinds follow theirs.

use super::runner::Runner;
use crate::{Error, NewKind, Transaction, prepare_kind_following, stale_kinds};
use std::path::Path;

pub fn make(runner: &mut Runner, kind: &NewKind) -> Result<(), Error> {
    runner.read_sources()?;
    runner.with_edit_lock(|runner| runner.apply(kind.prepare(&runner.root)?, &kind.id))
}

/// Gives the kinds that changed. One that cannot follow does not hold up the others.
pub fn follow(
    runner: &mut Runner,
    id: Option<&str>,
    moved_to: Option<&Path>,
) -> Result<Vec<String>, Error> {
    runner.read_sources()?;
    runner.with_edit_lock(|runner| {
        let ids = id.map_or_else(|| stale_kinds(&runner.root), |id| vec![id.to_owned()]);
        let mut all = Transaction::default();
        let mut changed = Vec::new();
        let mut problems = Vec::new();
        for id in ids {
            match prepare_kind_following(&runner.root, &id, moved_to) {
                Ok(transaction) if transaction.is_empty() => {}
                Ok(transaction) => {
                    all.append(transaction);
                    changed.push(id);
                }
                Err(error) => problems.push(format!("`{id}` was not updated. {error}")),
            }
        }
        runner.apply(all, "kinds")?;
        if problems.is_empty() {
            return Ok(changed);
        }
        if !changed.is_empty() {
            problems.insert(0, format!("Updated {}.", changed.join(", ")));
        }
        Err(Error::Refused(problems.join(" ")))
    })
}
