//! From a path to lines and numbers, however the file was saved.

use std::num::IntErrorKind;
use std::path::Path;

use super::error::{ReadError, quote};

const MAX_MEBIBYTES: u64 = 32;

/// The text of a file, or of standard input for `-`, with `\n` as its only line end.
///
/// # Errors
///
/// If the file cannot be opened, is binary, or is larger than 32 MiB.
pub fn file(path: &Path) -> Result<String, ReadError> {
    let text = backtrail_cli::input::read(path, MAX_MEBIBYTES).map_err(ReadError::whole)?;
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    // Marks of byte order remain where files were joined.
    let text = text.replace(['\u{feff}', '\u{200b}'], "");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

/// Each line with its number. A comment from `#` or `//` is cut off, and a line that holds nothing
/// else is left out. So is a Markdown fence.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let slashes = line.contains('/').then(|| line.find("//")).flatten();
        match [line.find('#'), slashes].into_iter().flatten().min() {
            _ if line.starts_with("```") => None,
            Some(end) if line[..end].trim().is_empty() => None,
            end => Some((number, &line[..end.unwrap_or(line.len())])),
        }
    })
}

/// What a spreadsheet puts between and around its cells.
pub(super) const CSV: &[char] = &[',', ';', '"'];

/// The words of a line, between white space and any of `separators`.
pub(super) fn words<'a>(line: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let separates =
        |c: char| !c.is_ascii_alphanumeric() && (c.is_whitespace() || separators.contains(&c));
    line.split(separates).filter(|w| !w.is_empty())
}

/// Parses a whole number of at most `limit`. `what` names it in the message.
pub(super) fn number(word: &str, what: &str, limit: usize) -> Result<usize, String> {
    match word.parse::<usize>() {
        Ok(number) if number <= limit => Ok(number),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err(format!("{what} must be a whole number, not {}", quote(word)))
        }
        _ => Err(format!("{what} is {}, past the limit of {limit}", quote(word))),
    }
}
