//! What makes Backtrail's commands behave alike: their input, arguments and exit statuses.
//!
//! This crate is internal. Any release may change it, so the commands pin its exact version.

mod allocator;
pub mod arguments;
pub mod input;
mod status;
mod threads;

pub use allocator::ExitWhenFull;
pub use status::{Status, tell};
pub use threads::threads_that_fit;
