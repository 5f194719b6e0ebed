//! Sudokus, written on one line each or as grids.

mod line;
mod puzzle;

use std::mem::take;

use super::error::ReadError;
use super::text::{CSV, lines, words};
use line::{Cells, Line, Written, classify, with_spaces_as_blanks};
use puzzle::Cell;
pub use puzzle::{Clue, Sudoku, symbol};

type Entry = Result<(usize, Sudoku), ReadError>;

/// Each with its line number.
type Rows = Vec<(usize, Cells)>;

/// Reads each Sudoku of a file, with the number of its first line. A file without any gives one
/// error.
pub fn parse(text: &str) -> Vec<Entry> {
    let mut lines: Vec<_> = lines(text).map(|(n, text)| (n, text, classify(text))).collect();
    settle_spaces(&mut lines);
    settle_spacers(&mut lines);
    settle_sixteens(&mut lines);

    let (mut entries, mut paragraphs, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    // A last title ends the last grid.
    for (number, _, line) in lines.into_iter().chain([(0, "", Line::Title)]) {
        match line {
            Line::Frame => {}
            Line::Row(cells) => rows.push((number, cells)),
            Line::Empty => paragraphs.push(take(&mut rows)),
            Line::Title | Line::Puzzle(_) => {
                paragraphs.push(take(&mut rows));
                entries.extend(grids(take(&mut paragraphs)));
                if let Line::Puzzle(cells) = line {
                    entries.push(entry(number, cells));
                }
            }
        }
    }
    if entries.is_empty() { vec![Err(ReadError::whole("there is no puzzle"))] } else { entries }
}

/// 81 digits and spaces are a puzzle, unless they can all be rows of a grid of pencil marks.
fn settle_spaces(lines: &mut [(usize, &str, Line)]) {
    let is_row = |line: &Line| matches!(line, Line::Row(Ok(row)) if row.cells.len() == 9);
    let are_rows = lines.iter().filter(|(_, _, line)| is_row(line)).count() >= 9
        && lines
            .iter()
            .all(|(_, text, line)| is_row(line) || with_spaces_as_blanks(text).is_none());
    for (_, text, line) in lines.iter_mut().filter(|_| !are_rows) {
        if let Some(puzzle) = with_spaces_as_blanks(text) {
            *line = puzzle;
        }
    }
}

/// A spreadsheet's row of empty cells is only a gap, if its other rows write their blanks out.
fn settle_spacers(lines: &mut [(usize, &str, Line)]) {
    let (mut spacers, mut has_blanks) = (Vec::new(), false);
    for (_, text, line) in lines {
        let Line::Row(Ok(row)) = line else { continue };
        match words(text, CSV).count() {
            0 => spacers.push(line),
            written if written < row.cells.len() => return,
            _ => has_blanks |= row.cells.contains(&Cell::Blank),
        }
    }
    if has_blanks {
        spacers.into_iter().for_each(|line| *line = Line::Empty);
    }
}

/// Lines of 16 cells are 4x4 puzzles, unless they have bars or digits above 4 are common in them.
fn settle_sixteens(lines: &mut [(usize, &str, Line)]) {
    let (mut sixteens, mut wide) = (Vec::new(), 0);
    for (_, text, line) in lines {
        if let Line::Row(Ok(row)) = line
            && row.cells.len() == 16
        {
            let is_large = |cell: &Cell| matches!(cell, Cell::Given(5..));
            wide += usize::from(text.contains('|') || row.cells.iter().any(is_large));
            sixteens.push((Line::Puzzle(Ok(row.clone())), line));
        }
    }
    if wide < 4 || wide < sixteens.len() / 4 {
        sixteens.into_iter().for_each(|(puzzle, line)| *line = puzzle);
    }
}

fn entry(line: usize, cells: Cells) -> Entry {
    let puzzle = cells.and_then(|Written { cells, zeros, other_blanks }| {
        if cells.len() == 256 && zeros && other_blanks {
            return Err("0 may be a digit here; write 16x16 puzzles with 1-9 and a-g".into());
        }
        Sudoku::new(cells)
    });
    puzzle.map(|puzzle| (line, puzzle)).map_err(|cause| ReadError::at(line, cause))
}

/// Gathers rows into grids. Empty lines may part grids, bands or rows; they serve to keep a grid
/// with a row too few from borrowing from the next.
fn grids(mut paragraphs: Vec<Rows>) -> Vec<Entry> {
    paragraphs.retain(|rows| !rows.is_empty());
    let whole_run: Vec<Entry> = cut(&paragraphs.concat());
    let side = whole_run.iter().flatten().next().map_or(1, |(_, puzzle)| puzzle.size().isqrt());
    let is_regular = |rows: &Rows| rows.len() <= 2 || rows.len().is_multiple_of(side);
    if whole_run.iter().all(Result::is_ok) && paragraphs.iter().all(is_regular) {
        return whole_run;
    }
    let is_piece =
        |rows: &Rows| grid_size(rows).is_none_or(|size| !rows.len().is_multiple_of(size));
    let runs = paragraphs.chunk_by(|a, b| is_piece(a) && is_piece(b));
    let by_grid = runs.flat_map(|pieces| pieces.chunks(pieces_per_grid(pieces)));
    by_grid.flat_map(|pieces| cut(&pieces.concat())).collect()
}

fn pieces_per_grid(pieces: &[Rows]) -> usize {
    let rows = pieces.concat();
    let Some(size) = grid_size(&rows) else { return pieces.len() };
    let side = size.isqrt();
    if rows.len() <= size || rows.len() == pieces.len() {
        pieces.len()
    } else if pieces.len().is_multiple_of(side) && pieces.iter().all(|band| band.len() <= side + 1)
    {
        side
    } else {
        1
    }
}

/// Cuts rows into grids of one size.
fn cut(rows: &Rows) -> Vec<Entry> {
    match grid_size(rows) {
        Some(size) if rows.len().is_multiple_of(size) => rows.chunks(size).map(grid).collect(),
        Some(size) => {
            let cause = format!("a grid of {size} columns has {} rows", rows.len());
            vec![Err(ReadError::at(rows[0].0, cause))]
        }
        None => rows.iter().map(|(line, cells)| entry(*line, cells.clone())).collect(),
    }
}

/// The size of grid that most rows fit, if any row fits one.
fn grid_size(rows: &[(usize, Cells)]) -> Option<usize> {
    let widths = || rows.iter().filter_map(|(_, row)| Some(row.as_ref().ok()?.cells.len()));
    let votes = [4, 9, 16].map(|size| (widths().filter(|&width| width == size).count(), size));
    votes.into_iter().max().filter(|&(votes, _)| votes > 0).map(|(_, size)| size)
}

fn grid(rows: &[(usize, Cells)]) -> Entry {
    let mut all = Written::default();
    for (line, row) in rows {
        let row = row.as_ref().map_err(|cause| ReadError::at(*line, cause))?;
        if row.cells.len() != rows.len() {
            let cause = format!("this row has {} cells, not {}", row.cells.len(), rows.len());
            return Err(ReadError::at(*line, cause));
        }
        all.cells.extend(&row.cells);
        all.zeros |= row.zeros;
        all.other_blanks |= row.other_blanks;
    }
    entry(rows[0].0, Ok(all))
}
