//! The part of version 3 that holds the tide's pacing rules, for which version 1's tide has no room.
//!
//! Postcard stores fields by position, so these types are the format.

use super::Save;
use crate::tide;
use serde::{Deserialize, Serialize};

/// An earlier epoch has no rules: all that is left of it is the lands that are docked.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedPacing {
    of_config: Rules,
    of_epoch: Rules,
    past: Vec<Visit>,
}

#[derive(Serialize, Deserialize)]
struct Rules {
    avoids_repeats: bool,
    lands: Vec<LandRules>,
}

#[derive(Serialize, Deserialize)]
struct LandRules {
    template: String,
    from_cycle: u32,
    unique: bool,
    rest_cycles: u32,
}

#[derive(Serialize, Deserialize)]
struct Visit {
    template: String,
    socket: u8,
    cycle: u64,
    dock_ms: u64,
    evict_ms: u64,
}

impl SavedPacing {
    pub fn of(save: &Save) -> Self {
        let epoch = &save.schedule.current;
        let past = epoch.past.iter().map(|visit| Visit {
            template: visit.template.to_string(),
            socket: visit.socket,
            cycle: visit.cycle,
            dock_ms: visit.dock_ms,
            evict_ms: visit.evict_ms,
        });
        Self {
            of_config: Rules::from(&save.config_plan.pacing),
            of_epoch: Rules::from(&epoch.plan.pacing),
            past: past.collect(),
        }
    }

    pub fn put_into(self, save: &mut Save) {
        let past = self.past.into_iter().map(|visit| tide::PastVisit {
            template: visit.template.into(),
            socket: visit.socket,
            cycle: visit.cycle,
            dock_ms: visit.dock_ms,
            evict_ms: visit.evict_ms,
        });
        save.config_plan.pacing = self.of_config.into();
        save.schedule.current.plan.pacing = self.of_epoch.into();
        save.schedule.current.past = past.collect();
    }
}

impl From<&tide::Pacing> for Rules {
    fn from(pacing: &tide::Pacing) -> Self {
        let lands = pacing.lands.iter().map(|(template, pace)| LandRules {
            template: template.to_string(),
            from_cycle: pace.from_cycle,
            unique: pace.unique,
            rest_cycles: pace.rest_cycles,
        });
        Self {
            avoids_repeats: pacing.repeats == tide::Repeats::Avoid,
            lands: lands.collect(),
        }
    }
}

impl From<Rules> for tide::Pacing {
    fn from(rules: Rules) -> Self {
        let mut pacing = Self::default();
        if rules.avoids_repeats {
            pacing.repeats = tide::Repeats::Avoid;
        }
        for land in rules.lands {
            let pace = tide::Pace {
                from_cycle: land.from_cycle,
                unique: land.unique,
                rest_cycles: land.rest_cycles,
            };
            pacing.lands.insert(land.template.into(), pace);
        }
        pacing
    }
}
