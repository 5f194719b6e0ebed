//! Solutions as text.

/// One row of a board `size` squares wide: `Q` in `column`, and `.` elsewhere. A column off the
/// board leaves the row empty.
///
/// ```
/// assert_eq!(nqueens::draw_row(1, 4), ".Q..");
/// ```
pub fn draw_row(column: usize, size: usize) -> String {
    (0..size).map(|square| if square == column { 'Q' } else { '.' }).collect()
}
