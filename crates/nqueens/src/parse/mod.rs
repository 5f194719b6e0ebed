//! Reads a board from text, as a drawing or as a line of columns.

mod columns;
mod drawing;
mod error;
mod line;

use std::str::FromStr;

pub use error::ParseError;

use crate::board::Board;

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = line::content_lines(text)?;
        let Some((last, above)) = lines.split_last() else {
            return Err(ParseError::new(1, 1, "there is no board, only blank lines or comments"));
        };
        if columns::starts_like_columns(last) && !above.iter().any(drawing::is_row) {
            columns::parse(above, last)
        } else {
            drawing::parse(&lines)
        }
    }
}
