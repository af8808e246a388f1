//! The rules for a pool's `fromCycle`, `unique` and `restCycles`.

use super::{LandCells, config::may_fit};
use crate::{
    Finding,
    defs::{Config, paths},
    limits,
    tide::Plan,
};

/// The most lands that one message names.
const MAX_NAMED: usize = 6;

pub(super) fn check(config: &Config, lands: &LandCells, findings: &mut Vec<Finding>) {
    for entry in &config.pool {
        if entry.rest_cycles > limits::REST_CYCLES {
            let message = format!(
                "`{}` has restCycles {}. Make it at most {}.",
                entry.template,
                entry.rest_cycles,
                limits::REST_CYCLES
            );
            let finding = Finding::error("config.range", message);
            findings.push(finding.file(paths::CONFIG).template(&entry.template));
        }
    }
    if config.pacing().lands.is_empty() {
        return;
    }
    let plan = config.plan(|entry, index, socket| may_fit(entry, index, socket, lands));
    for (index, _) in config.indexed_sockets() {
        let socket = usize::from(index);
        // A socket that no land fits has a finding already.
        if !plan.sockets[socket].pool.is_empty() && plan.could_run_dry(socket, &[]) {
            let message = format!(
                "The {} could be left with no land, as each that fits it may have to stay away: {}. Take the rules off one of them, or add a land with none that fits this pier.",
                config.socket_name(index),
                rules_at(&plan, socket)
            );
            findings.push(Finding::error("config.pacing", message).file(paths::CONFIG));
        }
    }
}

/// Such as "`crag` (unique), `dunes` (fromCycle 3, restCycles 2)".
fn rules_at(plan: &Plan, socket: usize) -> String {
    let pool = &plan.sockets[socket].pool;
    let mut lands = Vec::new();
    for entry in pool.iter().take(MAX_NAMED) {
        let pace = plan.pacing.of(&entry.template);
        let mut rules = Vec::new();
        if pace.from_cycle > 0 {
            rules.push(format!("fromCycle {}", pace.from_cycle));
        }
        if pace.unique {
            rules.push("unique".to_owned());
        }
        if pace.rest_cycles > 0 {
            rules.push(format!("restCycles {}", pace.rest_cycles));
        }
        lands.push(format!("`{}` ({})", entry.template, rules.join(", ")));
    }
    if pool.len() > MAX_NAMED {
        lands.push(format!("and {} more", pool.len() - MAX_NAMED));
    }
    lands.join(", ")
}
