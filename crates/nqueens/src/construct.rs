//! One solution by formula, with no search.

use crate::limits::{MAX_SIZE, SizeError, check_size};

/// The columns of one solution, row by row, or `None` if `n` is 0, 2 or 3.
///
/// It takes constant memory and constant time a row. The queens stand on two staircases of
/// knight's moves, after Hoffman, Loessi and Moore (1969).
///
/// ```
/// let columns: Vec<usize> = nqueens::construct(4)?.unwrap().collect();
/// assert_eq!(columns, [1, 3, 0, 2]);
/// # Ok::<(), nqueens::SizeError>(())
/// ```
///
/// # Errors
///
/// If `n` is past [`MAX_SIZE`].
pub fn construct(n: usize) -> Result<Option<impl ExactSizeIterator<Item = usize>>, SizeError> {
    check_size(n, MAX_SIZE)?;
    Ok(is_solvable(n).then(|| (0..n).map(move |row| column_of(row, n))))
}

pub(crate) fn is_solvable(n: usize) -> bool {
    n == 1 || n >= 4
}

fn column_of(row: usize, n: usize) -> usize {
    // Even boards leave the main diagonal empty, so an odd board adds a queen in the corner.
    let even = n - n % 2;
    if row == even {
        return row;
    }
    let half = even / 2;
    if even % 6 != 2 {
        return if row < half { 2 * row + 1 } else { 2 * (row - half) };
    }
    // Here the plain staircases would share a diagonal: start mid-board, and turn for the rest.
    let shifted = |row| (2 * row + half - 1) % even;
    if row < half { shifted(row) } else { even - 1 - shifted(even - 1 - row) }
}
