//! How many threads a command starts.

use std::num::NonZeroUsize;
use std::thread;

/// The address space that a thread can reserve: glibc maps twice its arena of 64 MiB at first.
const SPACE_PER_THREAD: u64 = 128 << 20;

/// `wanted` threads, or one for each core if that is 0. Under `ulimit -v` it is only as many as
/// fit, because a thread that fails while it starts takes the process down.
pub fn threads_that_fit(wanted: usize) -> usize {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let room = address_space().and_then(|space| usize::try_from(space / SPACE_PER_THREAD).ok());
    if wanted == 0 { cores() } else { wanted }.min(room.unwrap_or(usize::MAX)).max(1)
}

#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}
