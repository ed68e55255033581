//! The allocator. A failed allocation ends in the same trap as a bug does, so the host is told of it first.

use std::alloc::{GlobalAlloc, Layout, System};

#[link(wasm_import_module = "sprague")]
unsafe extern "C" {
    safe fn report_full_memory();
}

struct Reporting;

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

fn reported(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        report_full_memory();
    }
    block
}

// SAFETY: each call is passed on to `System` as it came, and so is the result.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        reported(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        reported(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}
