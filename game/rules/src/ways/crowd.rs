//! Who stands in each cell. The world's buckets are too large to search in a dense crowd.

use crate::{Cell, EntityId, Point, World, work};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// All that a walker needs to know of another entity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub id: EntityId,
    /// A hash of its kind.
    pub kind: u64,
    pub at: Point,
}

#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// Each list is sorted by id, so that it does not depend on who came first. None is empty.
    by_cell: FxHashMap<Cell, Vec<Member>>,
    /// It stays empty until the first walk, so that clients and other games do not pay for it.
    is_in_use: bool,
}

impl Crowd {
    fn insert(&mut self, member: Member) {
        let list = self.by_cell.entry(member.at.cell()).or_default();
        list.insert(list.partition_point(|it| it.id < member.id), member);
    }

    pub fn remove(&mut self, id: EntityId, at: Point) {
        self.take(id, at.cell());
    }

    fn take(&mut self, id: EntityId, cell: Cell) -> Option<Member> {
        let list = self.by_cell.get_mut(&cell)?;
        let member = list.remove(list.binary_search_by_key(&id, |it| it.id).ok()?);
        if list.is_empty() {
            self.by_cell.remove(&cell);
        }
        Some(member)
    }

    /// Moves `id`, which was in `cell`.
    #[inline]
    pub fn relocate(&mut self, id: EntityId, cell: Cell, to: Point) {
        if !self.is_in_use {
            return;
        }
        if to.cell() != cell {
            if let Some(member) = self.take(id, cell) {
                self.insert(Member { at: to, ..member });
            }
        } else if let Some(list) = self.by_cell.get_mut(&cell)
            && let Ok(index) = list.binary_search_by_key(&id, |it| it.id)
        {
            list[index].at = to;
        }
    }

    /// The first `most` of those in `cell`.
    pub(super) fn in_cell(&self, cell: Cell, most: usize) -> &[Member] {
        let list = self.by_cell.get(&cell).map_or(&[][..], Vec::as_slice);
        let count = list.len().min(most);
        work::count(count);
        &list[..count]
    }
}

impl World {
    /// Call it before a walk.
    pub(crate) fn use_crowd(&mut self) {
        if !self.crowd.is_in_use {
            self.crowd.is_in_use = true;
            for entity in self.entities().to_vec() {
                self.join_crowd(entity.id);
            }
        }
    }

    /// Call it when entity `id`, which is not fixed, has come, and has its kind.
    pub(crate) fn join_crowd(&mut self, id: EntityId) {
        if self.crowd.is_in_use
            && let Some(member) = self.as_member(id)
        {
            self.crowd.insert(member);
        }
    }

    pub(super) fn as_member(&self, id: EntityId) -> Option<Member> {
        Some(Member {
            id,
            kind: FxBuildHasher.hash_one(self.kind_of(id)),
            at: self.entity(id)?.pose.at,
        })
    }
}
