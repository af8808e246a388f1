//! An allocator that counts, for the binaries that install it.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

pub struct Heap;

static LIVE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

impl Heap {
    /// The bytes that the whole process has allocated and not freed.
    pub fn live_bytes() -> usize {
        LIVE.load(Relaxed)
    }

    /// The live heap, once other threads have stopped changing it.
    pub fn settled_bytes() -> usize {
        let mut bytes = Self::live_bytes();
        let mut since = Instant::now();
        while since.elapsed() < Duration::from_millis(50) {
            std::thread::yield_now();
            if Self::live_bytes() != bytes {
                bytes = Self::live_bytes();
                since = Instant::now();
            }
        }
        bytes
    }

    /// How many allocations `work` makes on this thread, and the bytes of the largest.
    pub fn watch(work: impl FnOnce()) -> (u64, usize) {
        let before = ALLOCATIONS.get();
        LARGEST.set(0);
        work();
        (ALLOCATIONS.get() - before, LARGEST.get())
    }

    fn count(bytes: usize) {
        LIVE.fetch_add(bytes, Relaxed);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LARGEST.set(LARGEST.get().max(bytes));
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        Self::count(layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        Self::count(layout.size());
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        Self::count(bytes);
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.realloc(pointer, layout, bytes) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
