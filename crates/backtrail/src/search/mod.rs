//! Depth-first search, and the questions that it answers.

mod blame;
mod branch;
mod chooser;
mod dfs;
mod limits;
mod observer;
mod parallel;
mod plan;
mod questions;
mod random;
mod restarts;
mod settings;
mod shard;
mod solution;
mod solutions;
mod solver;
mod statistics;

pub use blame::{Culprit, Suspects};
pub use branch::{Branch, ValueOrder, VarOrder, branch_by, branch_with, first_fail, in_order};
pub use limits::{Cancel, StopReason, Stopped};
pub use observer::{Cause, Event};
pub use questions::Uniqueness;
pub(crate) use random::Random;
pub use restarts::Restarts;
pub use shard::{Shard, ShardError};
pub use solution::Solution;
pub use solutions::{IntoSolutions, Solutions};
pub use solver::Solver;
pub use statistics::Statistics;
