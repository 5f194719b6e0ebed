//! Running out of memory as a clean stop.

// Stable Rust has no other hook for a failed allocation than the allocator itself.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;

use crate::status::Status;

/// The system's allocator, except that a refusal ends the process with a message and
/// [`Status::Stopped`], in place of an abort.
#[derive(Debug)]
pub struct ExitWhenFull;

// SAFETY: each method passes its caller's promises on to `System`, and returns its block
// untouched. The only other way out is to exit, which does not unwind.
unsafe impl GlobalAlloc for ExitWhenFull {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() { exit() } else { block }
}

/// Nothing here allocates. The lock is never released, so only one thread speaks.
#[cold]
fn exit() -> ! {
    let mut stderr = io::stderr().lock();
    let _ =
        stderr.write_all(b"stopped: out of memory: this job needs more than the system allows\n");
    process::exit(Status::Stopped.code().into())
}
