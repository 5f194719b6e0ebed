//! Splits text into the lines that say something.

use super::error::ParseError;
use crate::limits::MAX_DRAWN_SIZE;

/// Room for the largest drawing and its titles.
const MAX_LINES: usize = 2 * MAX_DRAWN_SIZE;

/// A line that is neither blank nor a Markdown fence, without its comment.
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The characters other than separators, each with its byte offset.
    pub fn symbols(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().filter(|&(_, symbol)| !is_separator(symbol))
    }

    pub fn width(&self) -> usize {
        self.symbols().count()
    }

    pub fn error_at(&self, offset: usize, message: impl Into<String>) -> ParseError {
        ParseError::new(self.number, self.text[..offset].chars().count() + 1, message)
    }
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"' | '\u{feff}' | '\u{200b}')
}

pub(super) fn content_lines(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let lines: Vec<Line> = (text.trim_start_matches('\u{feff}').lines())
        .flat_map(|line| line.split('\r'))
        .zip(1..)
        .map(|(text, number)| Line { number, text: without_comment(text) })
        .filter(|line| line.symbols().next().is_some() && !line.text.starts_with("```"))
        .take(MAX_LINES + 1)
        .collect();
    match lines.get(MAX_LINES) {
        Some(line) => Err(line.error_at(0, format!("past the limit of {MAX_LINES} lines"))),
        None => Ok(lines),
    }
}

/// A comment's mark starts a word, so that the `#` of `..#.` is reported and not skipped.
fn without_comment(text: &str) -> &str {
    let starts_word = |&offset: &usize| text[..offset].chars().next_back().is_none_or(is_separator);
    let start = ["#", "//"]
        .into_iter()
        .filter_map(|mark| text.match_indices(mark).map(|(offset, _)| offset).find(starts_word))
        .min();
    text[..start.unwrap_or(text.len())].trim_end()
}
