//! Saved counts: a folder with one append-only file for each shard. `docs/cluster.md` has the format.

mod fault;
mod header;
mod journal;
mod line;
mod merge;
mod saved;

pub use header::Header;
pub use journal::Journal;
pub use merge::merge;
pub use saved::Saved;
