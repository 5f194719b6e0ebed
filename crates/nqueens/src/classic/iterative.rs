//! Backtracking with an explicit stack.

use std::ops::ControlFlow;

use super::safety::is_safe;

/// Visits every node.
pub(super) fn walk<B>(
    n: usize,
    visit: &mut impl FnMut(&[usize]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut columns = Vec::new();
    let mut column = 0;
    visit(&columns)?;
    loop {
        if columns.len() == n || column == n {
            // Nothing is left to try here: lift the last queen, and resume to its right.
            match columns.pop() {
                Some(lifted) => column = lifted + 1,
                None => return ControlFlow::Continue(()),
            }
        } else if is_safe(&columns, column) {
            columns.push(column);
            visit(&columns)?;
            column = 0;
        } else {
            column += 1;
        }
    }
}
