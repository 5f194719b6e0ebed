//! The two questions as they are usually put: all boards, and how many.

use backtrail::Solver;

use crate::draw::draw_row;
use crate::limits::{MAX_COLLECT_SIZE, MAX_COUNT_SIZE, SizeError, check_size};
use crate::model::QueensModel;

/// Every solution as rows of `Q` and `.`, in lexicographic order of columns (LeetCode 51).
///
/// For larger boards, stream the solutions from a [`QueensModel`].
///
/// # Errors
///
/// If `n` is past [`MAX_COLLECT_SIZE`].
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>, SizeError> {
    check_size(n, MAX_COLLECT_SIZE)?;
    let puzzle = QueensModel::new(n)?;
    let draw =
        |columns: Vec<usize>| columns.into_iter().map(|column| draw_row(column, n)).collect();
    Ok(search_to_the_end(&puzzle, |solver| {
        solver
            .into_iter()
            .map(|found| found.map(|solution| draw(puzzle.columns(&solution))))
            .collect()
    }))
}

/// The number of solutions (LeetCode 52). Each further row takes about six times as long.
///
/// # Errors
///
/// If `n` is past [`MAX_COUNT_SIZE`].
pub fn total_n_queens(n: usize) -> Result<u64, SizeError> {
    check_size(n, MAX_COUNT_SIZE)?;
    Ok(search_to_the_end(&QueensModel::new(n)?, |mut solver| solver.count()))
}

fn search_to_the_end<T, Stop: std::fmt::Debug>(
    puzzle: &QueensModel,
    search: impl FnOnce(Solver) -> Result<T, Stop>,
) -> T {
    let solver = puzzle.solver().expect("the plain model is well formed");
    search(solver).expect("a search with no limit does not stop early")
}
