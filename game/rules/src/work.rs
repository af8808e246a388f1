//! Counts what the world's queries go through, so that a test can hold work and not time.

use std::cell::Cell;

thread_local! {
    static ITEMS: Cell<u64> = const { Cell::new(0) };
}

/// How many entities, objects and values this thread has had from any [`World`](crate::World).
///
/// Asking for one by its id counts one, and asking for a whole list counts its length. Compare what
/// a tick adds in a small world and in a large one, to find a search inside a loop.
pub fn items_read() -> u64 {
    ITEMS.get()
}

pub(crate) fn count(items: usize) {
    ITEMS.set(ITEMS.get() + items as u64);
}
