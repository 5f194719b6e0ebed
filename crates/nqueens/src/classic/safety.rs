//! The test that both backtrackers make before they place a queen.

/// Whether the next row's queen can stand in `column`, below the queens in `columns`.
pub(super) fn is_safe(columns: &[usize], column: usize) -> bool {
    let row = columns.len();
    columns.iter().enumerate().all(|(other_row, &other_column)| {
        other_column != column && other_column.abs_diff(column) != row - other_row
    })
}
