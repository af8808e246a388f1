//! A spatial index: items sorted into square buckets, so that a search looks only at those nearby.

use super::Cell;
use std::collections::HashMap;

const BUCKET_CELLS: i32 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Buckets<T> {
    /// No list is empty.
    lists: HashMap<Cell, Vec<T>>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self {
            lists: HashMap::new(),
        }
    }
}

fn bucket_of(cell: Cell) -> Cell {
    Cell::new(
        cell.x.div_euclid(BUCKET_CELLS),
        cell.y.div_euclid(BUCKET_CELLS),
    )
}

/// The buckets from `low` to `high`, both included.
fn buckets_between(low: Cell, high: Cell) -> impl Iterator<Item = Cell> {
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y)))
}

impl<T: Copy + Ord> Buckets<T> {
    /// Adds an item that covers the cells from `low` to `high`.
    pub fn insert(&mut self, item: T, low: Cell, high: Cell) {
        for bucket in buckets_between(bucket_of(low), bucket_of(high)) {
            self.lists.entry(bucket).or_default().push(item);
        }
    }

    /// Removes an item that was inserted at the single cell `cell`.
    pub fn remove(&mut self, item: T, cell: Cell) {
        let bucket = bucket_of(cell);
        if let Some(list) = self.lists.get_mut(&bucket) {
            list.retain(|other| *other != item);
            if list.is_empty() {
                self.lists.remove(&bucket);
            }
        }
    }

    /// Moves an item that covers a single cell.
    pub fn relocate(&mut self, item: T, from: Cell, to: Cell) {
        if bucket_of(from) != bucket_of(to) {
            self.remove(item, from);
            self.insert(item, to, to);
        }
    }

    /// Every item that covers `cell`, and some that are only near it.
    pub fn around(&self, cell: Cell) -> &[T] {
        self.lists.get(&bucket_of(cell)).map_or(&[], Vec::as_slice)
    }

    /// Every item that covers a cell from `low` to `high`, and some that are only near, sorted.
    pub fn between(&self, low: Cell, high: Cell) -> Vec<T> {
        let low = bucket_of(low);
        let high = bucket_of(high);
        let width = u64::from(high.x.abs_diff(low.x)) + 1;
        let height = u64::from(high.y.abs_diff(low.y)) + 1;
        let mut items = Vec::new();
        if width * height > self.lists.len() as u64 {
            // For so large an area it is less work to look at the buckets that exist.
            for (bucket, list) in &self.lists {
                if (low.x..=high.x).contains(&bucket.x) && (low.y..=high.y).contains(&bucket.y) {
                    items.extend(list);
                }
            }
        } else {
            for bucket in buckets_between(low, high) {
                if let Some(list) = self.lists.get(&bucket) {
                    items.extend(list);
                }
            }
        }
        items.sort_unstable();
        items.dedup();
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_search_looks_at_few_of_many_items() {
        let mut buckets = Buckets::default();
        for item in 0..10_000 {
            let cell = Cell::new(item % 100 - 50, item / 100 - 50);
            buckets.insert(item, cell, cell);
        }
        let found = buckets.between(Cell::new(-1, -1), Cell::new(1, 1));
        assert!(found.contains(&5050), "the item at the origin is missing");
        assert_eq!(found.len(), 4 * 64);
        let everywhere =
            buckets.between(Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        assert_eq!(everywhere.len(), 10_000);
    }
}
