//! The size of a board, as an argument.

use std::num::IntErrorKind;

/// Parses a board's size, from 0 to `LIMIT`.
pub fn size<const LIMIT: usize>(text: &str) -> Result<usize, String> {
    match text.trim().parse::<usize>() {
        Ok(size) if size <= LIMIT => Ok(size),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err(format!("expected a whole number from 0 to {LIMIT}"))
        }
        _ => Err(format!("past this command's limit of {LIMIT}")),
    }
}

pub fn size_help(limit: usize) -> String {
    format!("The number of rows, columns and queens, at most {limit}")
}
