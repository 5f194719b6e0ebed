//! The two questions as they are usually put: all boards, and how many.

use crate::counting::Counter;
use crate::draw::draw_row;
use crate::limits::{MAX_COLLECT_SIZE, SizeError, check_size};
use crate::model::QueensModel;

/// Every solution as rows of `Q` and `.`, in lexicographic order of columns (LeetCode 51).
///
/// For larger boards, stream the solutions from a [`QueensModel`].
///
/// # Errors
///
/// If `n` is past [`MAX_COLLECT_SIZE`].
#[expect(clippy::missing_panics_doc, reason = "the plain model is always solved to the end")]
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>, SizeError> {
    check_size(n, MAX_COLLECT_SIZE)?;
    let puzzle = QueensModel::new(n)?;
    let draw =
        |columns: Vec<usize>| columns.into_iter().map(|column| draw_row(column, n)).collect();
    let solver = puzzle.solver().expect("the plain model is well formed");
    let solutions = solver.into_iter().map(|found| found.expect("the search has no limit"));
    Ok(solutions.map(|solution| draw(puzzle.columns(&solution))).collect())
}

/// The number of solutions (LeetCode 52), by a [`Counter`] on all cores. A board of 20 takes
/// seconds, and each further row about six times as long.
///
/// # Errors
///
/// If `n` is past [`MAX_COUNT_SIZE`](crate::MAX_COUNT_SIZE).
pub fn total_n_queens(n: usize) -> Result<u64, SizeError> {
    Ok(Counter::new(n)?.total())
}
