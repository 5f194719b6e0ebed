//! Solutions that are the same under rotation and reflection.

/// Whether a solution comes first, in lexicographic order, among its rotations and reflections.
///
/// Exactly one solution of each class does. `columns` holds the column of each row's queen; a
/// slice that does not use each of `0..columns.len()` once gives `false`.
///
/// ```
/// assert!(nqueens::is_canonical(&[1, 3, 0, 2]));
/// assert!(!nqueens::is_canonical(&[2, 0, 3, 1])); // its mirror image
/// ```
pub fn is_canonical(columns: &[usize]) -> bool {
    let Some(transposed) = transpose(columns) else {
        return false;
    };
    let mirror = |column| columns.len() - 1 - column;
    let original = || columns.iter().copied();
    // The eight symmetries: transposed or not, upside down or not, mirrored or not.
    [columns, &transposed].into_iter().all(|image| {
        let image = || image.iter().copied();
        original().le(image())
            && original().le(image().rev())
            && original().le(image().map(mirror))
            && original().le(image().rev().map(mirror))
    })
}

/// The row of each column's queen, if every column has one.
fn transpose(columns: &[usize]) -> Option<Vec<usize>> {
    let mut rows = vec![None; columns.len()];
    for (row, &column) in columns.iter().enumerate() {
        *rows.get_mut(column)? = Some(row);
    }
    rows.into_iter().collect()
}
