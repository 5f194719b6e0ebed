//! Backtracking by recursion.

use std::ops::ControlFlow;

use super::safety::is_safe;

/// Visits the node `columns` and every node below it.
pub(super) fn walk<B>(
    n: usize,
    columns: &mut Vec<usize>,
    visit: &mut impl FnMut(&[usize]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    visit(columns)?;
    if columns.len() < n {
        for column in 0..n {
            if is_safe(columns, column) {
                columns.push(column);
                walk(n, columns, visit)?;
                columns.pop();
            }
        }
    }
    ControlFlow::Continue(())
}
