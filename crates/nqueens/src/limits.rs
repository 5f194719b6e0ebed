//! The largest boards that each job accepts.

use std::fmt;

/// The largest board whose solutions are gathered in memory. It has 365,596.
pub const MAX_COLLECT_SIZE: usize = 14;

/// The largest board whose solutions are counted, and the largest with a published count.
pub const MAX_COUNT_SIZE: usize = 27;

/// The largest board that is searched.
pub const MAX_SEARCH_SIZE: usize = 1_000;

/// The largest board that is read or written square by square.
pub const MAX_DRAWN_SIZE: usize = 10_000;

/// The largest board of all: for a constructed or random solution, or a line of columns.
pub const MAX_SIZE: usize = 100_000_000;

/// A board is too large for the job that was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SizeError {
    /// The number of rows that was asked for.
    pub size: usize,
    /// The most rows that the job accepts.
    pub limit: usize,
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, limit } = self;
        write!(f, "a board of {size} rows is past the limit of {limit}")
    }
}

impl std::error::Error for SizeError {}

pub(crate) fn check_size(size: usize, limit: usize) -> Result<(), SizeError> {
    if size > limit {
        return Err(SizeError { size, limit });
    }
    Ok(())
}
