//! Checks a pool that a game sets during play.
//!
//! That happens inside a tick, and all else has passed validation already. So only the pool's own
//! rules run, and only lands that it brings to a socket anew are checked for overlaps.

use super::{LandCells, config, overlap};
use crate::{Definitions, Finding, defs::PoolEntry, tide::Plan};

impl Definitions {
    /// The plan that the config would give with `pool` in place of its own.
    pub(crate) fn plan_with_pool(&self, pool: Vec<PoolEntry>) -> Result<Plan, Vec<Finding>> {
        let mut edited = self.config().clone();
        edited.pool = pool;
        let lands: LandCells = self
            .lands()
            .map(|(id, land)| (id, Some(&land.cells)))
            .collect();
        let mut findings = Vec::new();
        config::check(&edited, &lands, &mut findings);
        overlap::check_additions(self.config(), &edited, self.home(), &lands, &mut findings);
        if findings.iter().any(Finding::is_error) {
            return Err(findings);
        }
        Ok(self.plan_of(&edited))
    }
}
