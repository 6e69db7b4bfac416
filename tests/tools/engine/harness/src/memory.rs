//! An allocator that gives a student's program the same memory limit on every system.

use crate::wire::OUT_OF_MEMORY;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most heap memory that a student's program may hold at once: 256 MiB.
const LIMIT: usize = 256 << 20;

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// An allocator that exits with the code `OUT_OF_MEMORY` if the heap would exceed `LIMIT`.
pub struct Limited;

#[cfg_attr(in_a_puzzle, global_allocator)]
pub static ALLOCATOR: Limited = Limited;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if IN_USE.fetch_add(layout.size(), Relaxed) + layout.size() > LIMIT {
            std::process::exit(OUT_OF_MEMORY);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}
