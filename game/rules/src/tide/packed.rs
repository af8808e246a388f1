//! A compact form of a [`Schedule`] for messages. Use it with `#[serde(with = "...")]`.
//!
//! It names each template once. Spelt out in every socket's pool, the ids of the largest project
//! alone would not fit a message.

use super::{Schedule, TemplateId, Weighted};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::{collections::BTreeSet, mem};

/// A pool whose entries are each an index into [`Packed::templates`], and a weight.
type PackedPool = Vec<(usize, u32)>;

#[derive(Serialize, Deserialize)]
struct Packed {
    /// The schedule, with every pool emptied.
    schedule: Schedule,
    /// Every template that a pool names, sorted.
    templates: Vec<TemplateId>,
    /// The pools, in the order of [`Schedule::pools_mut`].
    pools: Vec<PackedPool>,
}

pub fn serialize<S: Serializer>(schedule: &Schedule, serializer: S) -> Result<S::Ok, S::Error> {
    pack(schedule.clone()).serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Schedule, D::Error> {
    let packed = Packed::deserialize(deserializer)?;
    unpack(packed).ok_or_else(|| D::Error::custom("a pool is missing, or names no template"))
}

fn pack(mut schedule: Schedule) -> Packed {
    let mut unique_templates = BTreeSet::new();
    for pool in schedule.pools_mut() {
        for entry in pool {
            unique_templates.insert(entry.template.clone());
        }
    }
    let templates = Vec::from_iter(unique_templates);

    let mut pools = Vec::new();
    for pool in schedule.pools_mut() {
        let mut packed_pool = PackedPool::new();
        for entry in mem::take(pool) {
            let index = templates.partition_point(|id| *id < entry.template);
            packed_pool.push((index, entry.weight));
        }
        pools.push(packed_pool);
    }
    Packed {
        schedule,
        templates,
        pools,
    }
}

/// Gives `None` if a pool is missing, or an index is past the end of the templates.
fn unpack(packed: Packed) -> Option<Schedule> {
    let mut schedule = packed.schedule;
    let mut packed_pools = packed.pools.into_iter();
    for pool in schedule.pools_mut() {
        pool.clear();
        for (index, weight) in packed_pools.next()? {
            let template = packed.templates.get(index)?.clone();
            pool.push(Weighted { template, weight });
        }
    }
    Some(schedule)
}
