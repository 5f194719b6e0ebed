//! Branching on the row or column with the fewest free squares.

use backtrail::{Domains, Var};

/// A free square of the tightest row or column, as its row's variable and its column.
/// `None` if every queen is placed.
pub(super) fn tightest_square(queens: &[Var], domains: &Domains) -> Option<(Var, i64)> {
    let open_rows = || queens.iter().copied().filter(|&queen| !domains.is_fixed(queen));
    let tightest_row = open_rows().min_by_key(|&queen| domains.size(queen))?;

    let mut free_in_column = vec![0; queens.len()];
    for queen in open_rows() {
        for column in domains.values(queen) {
            free_in_column[column as usize] += 1;
        }
    }
    // A column with no free square already has its queen.
    let open_columns = free_in_column.into_iter().zip(0..).filter(|&(free, _)| free > 0);
    let (free, column) = open_columns.min()?;

    if free < domains.size(tightest_row) {
        open_rows().find(|&queen| domains.contains(queen, column)).map(|queen| (queen, column))
    } else {
        Some((tightest_row, domains.min(tightest_row)))
    }
}
