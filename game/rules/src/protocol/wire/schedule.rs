//! The wire form of a schedule. It names each template once: spelt out in every socket's pool, the
//! ids of the largest project alone would not fit a message.

use crate::{TemplateId, tide};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Schedule {
    seed: u64,
    /// Every template of every pool, sorted.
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
        let mut sockets = Vec::new();
        for socket in &epoch.plan.sockets {
            let pool = socket.pool.iter().map(|entry| PoolEntry {
                template: sorted_templates.partition_point(|id| **id < entry.template),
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
        let timing = epoch.plan.timing;
        Self {
            number: epoch.number,
            period_ms: timing.period_ms,
            window_ms: timing.window_ms,
            grace_ms: timing.grace_ms,
            lead_ms: timing.lead_ms,
            sockets,
            firsts: firsts.collect(),
        }
    }

    fn unpack(&self, templates: &[TemplateId]) -> Result<tide::Epoch, String> {
        let mut sockets = Vec::new();
        for socket in &self.sockets {
            let mut pool = Vec::new();
            for entry in &socket.pool {
                let template = templates
                    .get(entry.template)
                    .ok_or("a pool that names no template")?;
                pool.push(tide::Weighted {
                    template: template.clone(),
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
        Ok(tide::Epoch {
            number: self.number,
            plan: tide::Plan { timing, sockets },
            firsts: firsts.collect(),
        })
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
        let plan = tide::Plan { timing, sockets };
        let mut schedule = tide::Schedule::new(u64::MAX, plan.clone());
        for now_ms in 0..limits::SOCKETS as u64 {
            schedule.begin_epoch(plan.clone(), now_ms);
        }

        let bytes = protocol::encode(&Schedule::from(&schedule));
        let read: Schedule = protocol::decode(&bytes).unwrap();
        assert_eq!(tide::Schedule::try_from(read), Ok(schedule));
    }
}
