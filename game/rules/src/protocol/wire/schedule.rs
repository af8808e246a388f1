//! The wire form of a schedule. It names each template once: spelt out in every socket's pool, the
//! ids of the largest project alone would not fit a message.

use crate::{TemplateId, tide};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Schedule {
    seed: u64,
    /// Every template that an epoch names, sorted.
    templates: Vec<String>,
    earlier: Vec<Epoch>,
    current: Epoch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Epoch {
    number: u32,
    period_ms: u64,
    window_ms: u64,
    grace_ms: u64,
    lead_ms: u64,
    sockets: Vec<Socket>,
    firsts: Vec<FirstDocking>,
    avoids_repeats: bool,
    paces: Vec<Pace>,
    past: Vec<PastVisit>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pace {
    template: usize,
    from_cycle: u32,
    unique: bool,
    rest_cycles: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct PastVisit {
    template: usize,
    socket: u8,
    cycle: u64,
    dock_ms: u64,
    evict_ms: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Socket {
    offset_ms: u64,
    pool: Vec<PoolEntry>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct PoolEntry {
    /// An index into [`Schedule::templates`].
    template: usize,
    weight: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct FirstDocking {
    cycle: u64,
    dock_ms: u64,
}

impl From<&tide::Schedule> for Schedule {
    fn from(schedule: &tide::Schedule) -> Self {
        let mut templates = BTreeSet::new();
        for epoch in schedule.earlier.iter().chain([&schedule.current]) {
            for socket in &epoch.plan.sockets {
                templates.extend(socket.pool.iter().map(|entry| &entry.template));
            }
            templates.extend(epoch.plan.pacing.lands.keys());
            templates.extend(epoch.past.iter().map(|visit| &visit.template));
        }
        let templates = Vec::from_iter(templates);
        Self {
            seed: schedule.seed,
            earlier: schedule
                .earlier
                .iter()
                .map(|epoch| Epoch::pack(epoch, &templates))
                .collect(),
            current: Epoch::pack(&schedule.current, &templates),
            templates: templates.iter().map(ToString::to_string).collect(),
        }
    }
}

impl TryFrom<Schedule> for tide::Schedule {
    type Error = String;

    fn try_from(schedule: Schedule) -> Result<Self, String> {
        let templates: Vec<TemplateId> = schedule.templates.into_iter().map(Into::into).collect();
        let mut earlier = Vec::new();
        for epoch in &schedule.earlier {
            earlier.push(epoch.unpack(&templates)?);
        }
        Ok(Self {
            seed: schedule.seed,
            earlier,
            current: schedule.current.unpack(&templates)?,
        })
    }
}

impl Epoch {
    fn pack(epoch: &tide::Epoch, sorted_templates: &[&TemplateId]) -> Self {
        let index_of =
            |template: &TemplateId| sorted_templates.partition_point(|id| *id < template);
        let mut sockets = Vec::new();
        for socket in &epoch.plan.sockets {
            let pool = socket.pool.iter().map(|entry| PoolEntry {
                template: index_of(&entry.template),
                weight: entry.weight,
            });
            sockets.push(Socket {
                offset_ms: socket.offset_ms,
                pool: pool.collect(),
            });
        }
        let firsts = epoch.firsts.iter().map(|first| FirstDocking {
            cycle: first.cycle,
            dock_ms: first.dock_ms,
        });
        let pacing = &epoch.plan.pacing;
        let paces = pacing.lands.iter().map(|(template, pace)| Pace {
            template: index_of(template),
            from_cycle: pace.from_cycle,
            unique: pace.unique,
            rest_cycles: pace.rest_cycles,
        });
        let past = epoch.past.iter().map(|visit| PastVisit {
            template: index_of(&visit.template),
            socket: visit.socket,
            cycle: visit.cycle,
            dock_ms: visit.dock_ms,
            evict_ms: visit.evict_ms,
        });
        let timing = epoch.plan.timing;
        Self {
            number: epoch.number,
            period_ms: timing.period_ms,
            window_ms: timing.window_ms,
            grace_ms: timing.grace_ms,
            lead_ms: timing.lead_ms,
            sockets,
            firsts: firsts.collect(),
            avoids_repeats: pacing.repeats == tide::Repeats::Avoid,
            paces: paces.collect(),
            past: past.collect(),
        }
    }

    fn unpack(&self, templates: &[TemplateId]) -> Result<tide::Epoch, String> {
        let template_at = |index: usize| {
            let template = templates.get(index).cloned();
            template.ok_or("a pool that names no template")
        };
        let mut sockets = Vec::new();
        for socket in &self.sockets {
            let mut pool = Vec::new();
            for entry in &socket.pool {
                pool.push(tide::Weighted {
                    template: template_at(entry.template)?,
                    weight: entry.weight,
                });
            }
            sockets.push(tide::SocketPlan {
                offset_ms: socket.offset_ms,
                pool,
            });
        }
        let timing = tide::Timing {
            period_ms: self.period_ms,
            window_ms: self.window_ms,
            grace_ms: self.grace_ms,
            lead_ms: self.lead_ms,
        };
        let firsts = self.firsts.iter().map(|first| tide::FirstDocking {
            cycle: first.cycle,
            dock_ms: first.dock_ms,
        });
        let mut pacing = tide::Pacing::default();
        if self.avoids_repeats {
            pacing.repeats = tide::Repeats::Avoid;
        }
        for land in &self.paces {
            let pace = tide::Pace {
                from_cycle: land.from_cycle,
                unique: land.unique,
                rest_cycles: land.rest_cycles,
            };
            pacing.lands.insert(template_at(land.template)?, pace);
        }
        let plan = tide::Plan {
            timing,
            sockets,
            pacing,
        };
        let mut epoch = tide::Epoch::new(self.number, plan, firsts.collect());
        for visit in &self.past {
            epoch.past.push(tide::PastVisit {
                template: template_at(visit.template)?,
                socket: visit.socket,
                cycle: visit.cycle,
                dock_ms: visit.dock_ms,
                evict_ms: visit.evict_ms,
            });
        }
        Ok(epoch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{limits, protocol};

    /// Every socket draws from every template, and every socket's land is of another epoch.
    #[test]
    fn the_largest_schedule_comes_back_whole_from_under_a_megabyte() {
        let mut pool = Vec::new();
        for index in 0..limits::TEMPLATES {
            let template = format!("{index:a>0$}", limits::ID_CHARS).into();
            pool.push(tide::Weighted {
                template,
                weight: u32::MAX,
            });
        }
        let sockets = (0..limits::SOCKETS as u64)
            .map(|offset_ms| tide::SocketPlan {
                offset_ms,
                pool: pool.clone(),
            })
            .collect();
        let timing = tide::Timing {
            period_ms: 100,
            window_ms: 50,
            grace_ms: 1,
            lead_ms: 1,
        };
        let plan = tide::Plan {
            timing,
            sockets,
            pacing: tide::Pacing::default(),
        };
        let mut schedule = tide::Schedule::new(u64::MAX, plan.clone());
        for now_ms in 0..limits::SOCKETS as u64 {
            schedule.begin_epoch(plan.clone(), now_ms);
        }

        let bytes = protocol::encode(&Schedule::from(&schedule));
        let read: Schedule = protocol::decode(&bytes).unwrap();
        assert_eq!(tide::Schedule::try_from(read), Ok(schedule));
    }
}
