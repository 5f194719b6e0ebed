//! What one line of a Sudoku file holds.

use std::hint::select_unpredictable;

use super::puzzle::Cell;
use crate::read::error::quote;
use crate::read::text::words;

/// More than a row or a puzzle's hash has, and fewer than a 9x9 puzzle.
const LONG: usize = 40;

const SEPARATORS: &[char] = &['|', ':', ',', ';', '"', '\'', '[', ']', '!', '│', '┃', '║'];

/// The cells of a line, or why they cannot be read.
pub(super) type Cells = Result<Written, String>;

#[derive(Clone, Debug, Default)]
pub(super) struct Written {
    pub cells: Vec<Cell>,
    /// Whether it uses `0`, and whether any other blank.
    pub zeros: bool,
    pub other_blanks: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Line {
    /// It may lie between grids or between the bands of one.
    Empty,
    /// A rule across a grid.
    Frame,
    Title,
    Row(Cells),
    Puzzle(Cells),
}

pub(super) fn classify(line: &str) -> Line {
    let long = line.split(' ').find(|word| word.len() > LONG);
    long.and_then(digits_and_dots)
        .map_or_else(|| classify_fields(line), |cells| Line::Puzzle(Ok(cells)))
}

/// How large collections write a puzzle. Whether a blank comes next is unpredictable, so this does
/// not branch on it.
fn digits_and_dots(word: &str) -> Option<Written> {
    let fits =
        word.bytes().fold(true, |fits, byte| fits & (byte.is_ascii_digit() | (byte == b'.')));
    let cell = |byte: u8| select_unpredictable(byte > b'0', Cell::Given(byte % 16), Cell::Blank);
    fits.then(|| Written {
        cells: word.bytes().map(cell).collect(),
        zeros: word.contains('0'),
        other_blanks: word.contains('.'),
    })
}

fn classify_fields(line: &str) -> Line {
    let fields: Vec<&str> = words(line, SEPARATORS).collect();
    let line_of = |cells: Cells| match &cells {
        Ok(written) if written.cells.len() > LONG => Line::Puzzle(cells),
        Err(_) if fields.iter().map(|field| field.len()).sum::<usize>() > LONG => {
            Line::Puzzle(cells)
        }
        _ => Line::Row(cells),
    };
    // In `hash puzzle rating` and `puzzle:count:solution`, the first long field is the puzzle.
    let long = fields.iter().find(|field| field.len() > LONG);
    if let Some(cells) = spreadsheet(line).or_else(|| groups(&fields)) {
        line_of(Ok(cells))
    } else if is_frame(line) {
        Line::Frame
    } else if fields.is_empty() {
        Line::Empty
    } else if let Some(field) = stray_field(&fields) {
        line_of(Err(format!("{} is not a digit or a blank", quote(field))))
    } else if is_title(line) {
        Line::Title
    } else if let Some(field) = long {
        Line::Puzzle(symbols(field.chars()))
    } else if fields.iter().all(|field| field.len() == fields[0].len()) {
        line_of(symbols(fields.iter().flat_map(|field| field.chars())))
    } else if fields[0].len() == 16 {
        Line::Row(symbols(fields[0].chars()))
    } else {
        line_of(Err(format!("the cells of {} are in uneven groups", quote(line.trim()))))
    }
}

/// A line of exactly 81 digits and spaces, read with the spaces as blanks.
pub(super) fn with_spaces_as_blanks(line: &str) -> Option<Line> {
    let fits = line.len() == 81 && line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    let cells = line.chars().map(|c| if c == ' ' { '.' } else { c });
    (fits && !line.trim().is_empty()).then(|| Line::Puzzle(symbols(cells)))
}

fn is_frame(line: &str) -> bool {
    !line.contains(char::is_alphanumeric)
        && ["--", "==", "-+", "- -", "─", "━", "═"].iter().any(|rule| line.contains(rule))
}

/// The one field of a spaced row that is no cell.
fn stray_field<'a>(fields: &[&'a str]) -> Option<&'a str> {
    let is_cell = |field: &str| field.parse().ok().and_then(cell).is_some();
    let mut strays = fields.iter().copied().filter(|field| !is_cell(field));
    strays.next().filter(|_| [9, 16, 81, 256].contains(&fields.len()) && strays.next().is_none())
}

/// A title has a word, and too few cells to be a damaged puzzle.
fn is_title(line: &str) -> bool {
    let is_word = |letters: &str| letters.len() >= 3 && letters.chars().any(|c| cell(c).is_none());
    let is_common_cell = |c: char| c.is_ascii_digit() || c == '.';
    line.split(|c: char| !c.is_alphabetic()).any(is_word)
        && line.split(|c| !is_common_cell(c)).all(|run| run.len() < 9)
        && line.matches(is_common_cell).count() < LONG / 2
        && line.split(|c| cell(c).is_none()).all(|run| run.len() < 16)
}

fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        '.' | '0' | 'x' | 'X' | '*' | '_' => Some(Cell::Blank),
        _ => symbol.to_digit(17).map(|digit| Cell::Given(digit as u8)),
    }
}

impl Written {
    fn push(&mut self, cell: Cell, is_zero: bool) {
        self.zeros |= is_zero;
        self.other_blanks |= cell == Cell::Blank && !is_zero;
        self.cells.push(cell);
    }
}

/// One character a cell.
fn symbols(symbols: impl Iterator<Item = char>) -> Cells {
    let mut written = Written::default();
    for symbol in symbols {
        let cell = cell(symbol).ok_or_else(|| format!("{symbol:?} is not a digit or a blank"))?;
        written.push(cell, symbol == '0');
    }
    Ok(written)
}

/// One field a cell, where an empty field is a blank.
fn spreadsheet(line: &str) -> Option<Written> {
    let separator = [',', ';', '\t'].into_iter().find(|&separator| line.contains(separator))?;
    let fields = line.split(separator).map(|field| field.trim().trim_matches('"'));
    let fields: Vec<&str> =
        fields.map(|field| if field.is_empty() { "." } else { field }).collect();
    groups(&fields)
}

/// One field a cell: a symbol, a number up to 16, or in a 9x9 the pencil marks or `u` and a digit.
fn groups(fields: &[&str]) -> Option<Written> {
    let size = [4, 9, 16].into_iter().find(|&size| [size, size * size].contains(&fields.len()));
    let (has_nine_rows, mut written) = (size? == 9, Written::default());
    for &field in fields {
        let cell = match field.as_bytes() {
            &[symbol] => cell(symbol.into())?,
            &[b'u', digit @ b'1'..=b'9'] => Cell::Given(digit - b'0'),
            &[b'1', unit @ b'0'..=b'6'] if [16, 256].contains(&fields.len()) => {
                Cell::Given(10 + unit - b'0')
            }
            marks if has_nine_rows => candidates(marks)?,
            _ => return None,
        };
        written.push(cell, field == "0");
    }
    Some(written)
}

fn candidates(marks: &[u8]) -> Option<Cell> {
    let valid = marks.is_sorted_by(|a, b| a < b) && marks.iter().all(|m| matches!(m, b'1'..=b'9'));
    valid.then(|| Cell::Candidates(marks.iter().map(|mark| 1 << (mark - b'0')).sum()))
}
