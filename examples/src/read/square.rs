//! Square tables of numbers, for Hitori and Skyscrapers.

use super::error::ReadError;
use super::text::{CSV, lines, number, words};

/// The most rows in a Hitori.
pub const MAX_HITORI: usize = 30;

/// The most rows in a Skyscrapers, without its frame of clues.
pub const MAX_SKYSCRAPERS: usize = 9;

/// Reads the rows of a Hitori.
///
/// # Errors
///
/// If they are not a square of numbers from 1 to 99, or are past [`MAX_HITORI`].
pub fn hitori(text: &str) -> Result<Vec<Vec<usize>>, ReadError> {
    square(text, MAX_HITORI, |word, _, _| match number(word, "a cell", 99)? {
        0 => Err("a cell cannot be 0".into()),
        value => Ok(value),
    })
}

/// Reads the rows of a Skyscrapers, with its clues as a frame around it. A blank is `None`.
///
/// # Errors
///
/// If they are not a square with blank corners, hold a number greater than the size, or are past
/// [`MAX_SKYSCRAPERS`].
pub fn skyscrapers(text: &str) -> Result<Vec<Vec<Option<usize>>>, ReadError> {
    square(text, MAX_SKYSCRAPERS + 2, |word, side, is_corner| match word {
        _ if side < 3 => Err("a puzzle and its frame of clues take at least 3 rows".into()),
        "." | "0" | "-" | "_" => Ok(None),
        _ if is_corner => Err("a corner of the frame of clues must be \".\"".into()),
        _ => number(word, "a clue", side - 2).map(Some),
    })
}

/// A row with a slip in it is mostly cells, and is no title.
fn is_title(words: &[&str]) -> bool {
    2 * words.iter().filter(|word| word.starts_with(char::is_alphabetic)).count() >= words.len()
}

/// `cell` is given a word, the number of rows, and whether the word is in a corner.
fn square<T>(
    text: &str,
    limit: usize,
    cell: impl Fn(&str, usize, bool) -> Result<T, String>,
) -> Result<Vec<Vec<T>>, ReadError> {
    let rows = lines(text).map(|(line, text)| (line, words(text, CSV).collect::<Vec<_>>()));
    let rows = rows.filter(|(_, words)| !words.is_empty());
    let rows: Vec<_> = rows.skip_while(|(_, words)| is_title(words)).take(limit + 1).collect();
    let side = rows.len();
    if side == 0 {
        return Err(ReadError::whole("there is no puzzle"));
    } else if let Some(&(line, _)) = rows.get(limit) {
        return Err(ReadError::at(line, format!("past the limit of {limit} rows")));
    }
    let is_edge = |index| index == 0 || index == side - 1;
    let row = |r: usize, words: &[&str]| {
        let cells = words.iter().enumerate();
        let cells = cells.map(|(c, word)| cell(word, side, is_edge(r) && is_edge(c)));
        if words.len() == side {
            return cells.collect();
        }
        Err(format!("{side} rows need {side} cells each, between spaces; found {}", words.len()))
    };
    let rows = rows.iter().enumerate();
    rows.map(|(r, (line, words))| row(r, words).map_err(|why| ReadError::at(*line, why))).collect()
}
