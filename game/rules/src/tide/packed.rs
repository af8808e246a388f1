//! A schedule's wire form. It names each template once: spelt out in every socket's pool, the ids
//! of the largest project alone would not fit a message.

use super::{Schedule, TemplateId, Weighted};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::collections::BTreeSet;

#[derive(Serialize, Deserialize)]
struct Packed {
    /// With every pool empty.
    schedule: Schedule,
    /// In order.
    templates: Vec<TemplateId>,
    /// Each entry is an index into `templates`, and a weight.
    pools: Vec<Vec<(usize, u32)>>,
}

pub fn serialize<S: Serializer>(schedule: &Schedule, serializer: S) -> Result<S::Ok, S::Error> {
    let mut schedule = schedule.clone();
    let pools: Vec<_> = schedule.pools_mut().map(std::mem::take).collect();
    let templates: BTreeSet<_> = pools
        .iter()
        .flatten()
        .map(|entry| entry.template.clone())
        .collect();
    let templates = Vec::from_iter(templates);
    let pack = |entry: &Weighted| {
        (
            templates.partition_point(|id| *id < entry.template),
            entry.weight,
        )
    };
    let pools = pools
        .iter()
        .map(|pool| pool.iter().map(pack).collect())
        .collect();
    Packed {
        schedule,
        templates,
        pools,
    }
    .serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Schedule, D::Error> {
    let Packed {
        mut schedule,
        templates,
        pools,
    } = Packed::deserialize(deserializer)?;
    let unpack = |(index, weight): (usize, u32)| {
        Some(Weighted {
            template: templates.get(index)?.clone(),
            weight,
        })
    };
    let mut pools = pools.into_iter();
    for pool in schedule.pools_mut() {
        let unpacked = pools
            .next()
            .and_then(|entries| entries.into_iter().map(unpack).collect());
        *pool =
            unpacked.ok_or_else(|| D::Error::custom("a pool is missing, or names no template"))?;
    }
    Ok(schedule)
}
