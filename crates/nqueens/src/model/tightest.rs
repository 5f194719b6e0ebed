//! Branching on the row or column with the fewest free squares.

use backtrail::{Domains, Var};

/// The most promising square of the tightest row or column, as its row's variable and its column.
/// `None` if every queen is placed.
pub(super) fn tightest_square(queens: &[Var], domains: &Domains) -> Option<(Var, usize)> {
    let n = queens.len();
    let open_rows = || (0..n).filter(|&row| !domains.is_fixed(queens[row]));
    let free_columns = |row: usize| domains.values(queens[row]).map(|column| column as usize);
    let (in_row, row) = open_rows().map(|row| (domains.size(queens[row]), row)).min()?;

    // The free squares of each column, then of each diagonal of either direction.
    let lines = |(row, column)| [column, n + row + column, 4 * n + row - column];
    let mut free = vec![0; 5 * n];
    for row in open_rows() {
        for line in free_columns(row).flat_map(|column| lines((row, column))) {
            free[line] += 1;
        }
    }
    // A column with no free square already has its queen.
    let open_columns = (0..n).filter(|&column| free[column] > 0);
    let (in_column, column) = open_columns.map(|column| (free[column], column)).min()?;

    // Take the square that attacks the fewest others, to leave the most room.
    let attacked = |&(row, column): &(usize, usize)| {
        domains.size(queens[row]) + lines((row, column)).map(|line| free[line]).iter().sum::<u64>()
    };
    let (row, column) = if in_column < in_row {
        let rows = open_rows().filter(|&row| domains.contains(queens[row], column as i64));
        rows.map(|row| (row, column)).min_by_key(attacked)
    } else {
        free_columns(row).map(|column| (row, column)).min_by_key(attacked)
    }?;
    Some((queens[row], column))
}
