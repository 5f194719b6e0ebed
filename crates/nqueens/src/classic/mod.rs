//! The two textbook backtrackers, with no engine behind them.
//!
//! Both keep one array, the column of each row's queen so far, and try the columns of the next
//! row from left to right. They walk the same tree in the same order, and are written to be read.
//!
//! ```
//! use nqueens::classic::Backtracker;
//!
//! assert_eq!(Backtracker::Recursive.list(4)?, [[1, 3, 0, 2], [2, 0, 3, 1]]);
//! assert_eq!(Backtracker::Iterative.count(8)?, 92);
//! # Ok::<(), nqueens::SizeError>(())
//! ```

mod iterative;
mod recursive;
mod safety;

use std::convert::Infallible;
use std::ops::ControlFlow;

use crate::limits::{MAX_COLLECT_SIZE, MAX_COUNT_SIZE, MAX_SEARCH_SIZE, SizeError, check_size};

/// A way to write backtracking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backtracker {
    /// One call a row: the call stack remembers where to resume.
    Recursive,
    /// One loop: the array of columns is an explicit stack.
    Iterative,
}

impl Backtracker {
    /// Every solution, as the column of each row's queen, in lexicographic order.
    ///
    /// # Errors
    ///
    /// If `n` is past [`MAX_COLLECT_SIZE`].
    pub fn list(self, n: usize) -> Result<Vec<Vec<usize>>, SizeError> {
        check_size(n, MAX_COLLECT_SIZE)?;
        let mut solutions = Vec::new();
        self.for_each_solution(n, |columns| solutions.push(columns.to_vec()))?;
        Ok(solutions)
    }

    /// The number of solutions.
    ///
    /// # Errors
    ///
    /// If `n` is past [`MAX_COUNT_SIZE`].
    pub fn count(self, n: usize) -> Result<u64, SizeError> {
        check_size(n, MAX_COUNT_SIZE)?;
        let mut count = 0;
        self.for_each_solution(n, |_| count += 1)?;
        Ok(count)
    }

    /// Shows `visit` every node of the search tree, until it breaks.
    ///
    /// A node is the columns of the queens placed so far, none attacking another. The root is
    /// empty, and a node of `n` queens is a solution. For `n` = 0 there is no tree.
    ///
    /// # Errors
    ///
    /// If `n` is past [`MAX_SEARCH_SIZE`].
    pub fn walk<B>(
        self,
        n: usize,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, SizeError> {
        check_size(n, MAX_SEARCH_SIZE)?;
        Ok(match self {
            _ if n == 0 => ControlFlow::Continue(()),
            Self::Recursive => recursive::walk(n, &mut Vec::new(), &mut visit),
            Self::Iterative => iterative::walk(n, &mut visit),
        })
    }

    fn for_each_solution(self, n: usize, mut found: impl FnMut(&[usize])) -> Result<(), SizeError> {
        let ControlFlow::Continue(()) = self.walk::<Infallible>(n, |columns| {
            if columns.len() == n {
                found(columns);
            }
            ControlFlow::Continue(())
        })?;
        Ok(())
    }
}
