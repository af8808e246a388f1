//! The rule that no two lands claim one past, as they do when a land's folder has been copied.

use crate::{Finding, Sources, defs::paths};
use std::collections::BTreeMap;

pub(super) fn check(sources: &Sources, findings: &mut Vec<Finding>) {
    let mut claimed_by = BTreeMap::new();
    for (id, land) in &sources.lands {
        for former in land.template.iter().flat_map(|it| &it.former_ids) {
            if let Some(other) = claimed_by.insert(former, id)
                && other != id
            {
                let message = format!(
                    "Both this land and `{other}` have `{former}` in formerIds, so saves cannot tell which it was. Take it out of the one that is a copy."
                );
                let finding = Finding::error("template.former", message);
                findings.push(finding.template(id).file(paths::template(id)));
            }
        }
    }
}
