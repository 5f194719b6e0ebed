//! Reads a board drawn square by square.

use super::error::ParseError;
use super::line::Line;
use crate::board::{Board, Square};
use crate::limits::{MAX_DRAWN_SIZE, check_size};

fn is_square(symbol: char) -> bool {
    matches!(symbol, 'Q' | 'q' | 'X' | 'x' | '.')
}

pub(super) fn is_row(line: &Line) -> bool {
    line.symbols().all(|(_, symbol)| is_square(symbol))
}

/// `lines` is not empty.
pub(super) fn parse(lines: &[Line]) -> Result<Board, ParseError> {
    let rows = without_titles(lines);
    rows.iter().try_for_each(check_symbols)?;
    let size = rows[0].width();
    check_size(size, MAX_DRAWN_SIZE).map_err(|error| rows[0].error_at(0, error.to_string()))?;
    check_shape(rows)?;

    let mut board = Board::empty(size);
    for (row, line) in rows.iter().enumerate() {
        for (column, (_, symbol)) in line.symbols().enumerate() {
            match symbol.to_ascii_uppercase() {
                'Q' => board.place(Square { row, column }),
                'X' => board.block(Square { row, column }),
                _ => {}
            }
        }
    }
    Ok(board)
}

/// Drops the lines above the board, but not a first row with a slip in it.
fn without_titles<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let first_clean = lines.iter().position(is_row).unwrap_or(lines.len() - 1);
    let width = lines[first_clean].width();
    let rows_are_missing = lines.len() - first_clean < width;
    let is_spoilt_row = |line: &Line| {
        let squares = line.symbols().filter(|&(_, symbol)| is_square(symbol)).count();
        let (mostly_squares, fits) = (2 * squares > line.width(), line.width() == width);
        if rows_are_missing { mostly_squares || fits } else { mostly_squares && fits }
    };
    let first = lines[..first_clean].iter().position(is_spoilt_row);
    &lines[first.unwrap_or(first_clean)..]
}

fn check_symbols(row: &Line) -> Result<(), ParseError> {
    match row.symbols().find(|&(_, symbol)| !is_square(symbol)) {
        Some((offset, symbol)) => Err(row.error_at(
            offset,
            format!(
                "unknown character {symbol:?}: a square is Q (a queen), x (blocked) or . (free)"
            ),
        )),
        None => Ok(()),
    }
}

fn check_shape(rows: &[Line]) -> Result<(), ParseError> {
    let height = rows.len();
    // Measure against a row that makes the board square, so that a short first row takes the blame.
    let model = rows.iter().find(|row| row.width() == height).unwrap_or(&rows[0]);
    let width = model.width();
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        let offset = row.symbols().nth(width).map_or(row.text.len(), |(offset, _)| offset);
        let (found, other) = (row.width(), model.number);
        let message =
            format!("this row has width {found}, but the row on line {other} has width {width}");
        return Err(row.error_at(offset, message));
    }
    if height != width {
        let message =
            format!("the board must be square, but has width {width} and height {height}");
        return Err(rows[width.min(height - 1)].error_at(0, message));
    }
    Ok(())
}
