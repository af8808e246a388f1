//! How many regions lie between each region and a target's.

use super::chunks::{Chunks, Ground, Region};
use crate::work;
use rustc_hash::FxHashMap;
use std::collections::{VecDeque, hash_map::Entry};

/// The most regions in all the floods of one range, at about 30 bytes each.
const KEPT_REGIONS: usize = 1 << 19;
/// What an empty flood counts as.
const FLOOD_OVERHEAD: usize = 8;

/// A walker's region and the next ones on its way. The last is repeated if the way is shorter.
pub(super) type Corridor = [Region; 4];

/// A breadth-first search from the target. It stops when it has reached the walker who asks, and
/// goes on for one who is further, which the library's searches cannot do.
#[derive(Debug)]
struct Flood {
    hops: FxHashMap<Region, u32>,
    frontier: VecDeque<Region>,
    /// Where to go from each region that a walker has been in or near.
    next: FxHashMap<Region, Region>,
}

#[derive(Debug, Default)]
pub(super) struct Floods {
    by_target: FxHashMap<Region, Flood>,
    regions: usize,
}

impl Floods {
    /// How the way from `from` to `target` starts, or `None` if there is no way.
    pub fn corridor(
        &mut self,
        chunks: &mut Chunks,
        ground: Ground,
        from: Region,
        target: Region,
    ) -> Option<Corridor> {
        if self.regions > KEPT_REGIONS && self.by_target.len() > 1 {
            *self = Self::default();
        }
        let flood = self.by_target.entry(target).or_insert_with(|| {
            self.regions += FLOOD_OVERHEAD;
            Flood {
                hops: FxHashMap::from_iter([(target, 0)]),
                frontier: VecDeque::from([target]),
                next: FxHashMap::default(),
            }
        });
        while !flood.hops.contains_key(&from) {
            let region = flood.frontier.pop_front()?;
            work::count(1);
            let hops = flood.hops[&region] + 1;
            for next in chunks.neighbours(ground, region) {
                if let Entry::Vacant(entry) = flood.hops.entry(next) {
                    entry.insert(hops);
                    flood.frontier.push_back(next);
                    self.regions += 1;
                }
            }
        }

        let mut corridor = [from; 4];
        for index in 1..corridor.len() {
            corridor[index] = flood.next(chunks, ground, corridor[index - 1], target)?;
        }
        Some(corridor)
    }
}

impl Flood {
    /// The region that comes after `from`, which the flood has reached.
    fn next(
        &mut self,
        chunks: &mut Chunks,
        ground: Ground,
        from: Region,
        target: Region,
    ) -> Option<Region> {
        if from == target {
            return Some(target);
        }
        if let Some(&next) = self.next.get(&from) {
            return Some(next);
        }
        let hops = self.hops[&from] - 1;
        let neighbours = chunks.neighbours(ground, from);
        let nearer = neighbours.filter(|next| self.hops.get(next) == Some(&hops));
        // Of ways that are as long, this takes the diagonal one, whose corners A* then cuts.
        let next = nearer.min_by_key(|next| {
            let apart = next.chunk() - target.chunk();
            apart.x * apart.x + apart.y * apart.y
        })?;
        self.next.insert(from, next);
        Some(next)
    }
}
