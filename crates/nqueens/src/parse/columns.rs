//! Reads a board given as one line with the column of each row's queen.

use super::error::ParseError;
use super::line::{Line, is_separator};
use crate::board::{Board, Square};
use crate::limits::{MAX_SIZE, check_size};

/// The words of a line, each with its byte offset. Brackets around the list are ignored.
fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    let text = line.text;
    text.split(|symbol| is_separator(symbol) || matches!(symbol, '[' | ']' | '(' | ')'))
        .filter(|word| !word.is_empty())
        .map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn starts_like_columns(line: &Line) -> bool {
    words(line).next().is_some_and(|(_, word)| is_number(word))
}

pub(super) fn parse(titles: &[Line], line: &Line) -> Result<Board, ParseError> {
    let is_numbers =
        |title: &&Line| starts_like_columns(title) && words(title).all(|(_, word)| is_number(word));
    if let Some(other) = titles.iter().find(is_numbers) {
        let message = format!("expected one line of columns, but line {} is another", other.number);
        return Err(line.error_at(0, message));
    }
    let size = words(line).count();
    check_size(size, MAX_SIZE).map_err(|error| line.error_at(0, error.to_string()))?;

    let mut board = Board::empty(size);
    for (row, (offset, word)) in words(line).enumerate() {
        let Some(column) = word.parse().ok().filter(|&column| column < size) else {
            let (word, last): (String, _) = (word.chars().take(24).collect(), size - 1);
            let message =
                format!("{word:?} is not a column: on this board they run from 0 to {last}");
            return Err(line.error_at(offset, message));
        };
        board.place(Square { row, column });
    }
    Ok(board)
}
