//! From a path to lines and numbers, however the file was saved.

use std::fs::File;
use std::io::{self, Read};
use std::num::IntErrorKind;
use std::path::Path;

use super::error::{ReadError, quote};

/// The size of the largest file that is read.
pub const MAX_BYTES: u64 = 32 << 20;

/// The text of a file, or of standard input for `-`, with `\n` as its only line end.
///
/// # Errors
///
/// If the file cannot be opened, is binary, or is larger than [`MAX_BYTES`].
pub fn file(path: &Path) -> Result<String, ReadError> {
    let bytes =
        if path == Path::new("-") { bytes(io::stdin()) } else { File::open(path).and_then(bytes) };
    let bytes = bytes.map_err(|error| ReadError::whole(format!("{}: {error}", path.display())))?;
    // A byte-order mark selects UTF-16. Bytes that are not UTF-8 pass in titles and comments.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if let Some((before, _)) = text.split_once('\0') {
        let cause = "binary data: save the file as plain text, in UTF-8";
        return Err(ReadError::at(1 + before.matches('\n').count(), cause));
    }
    // Marks of byte order remain where files were joined, and DOS ends a file with 0x1a.
    let text = text.trim_end_matches('\x1a').replace(['\u{feff}', '\u{200b}'], "");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

fn bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("past the limit of {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Each line with its number. A comment from `#` or `//` is cut off, and a line that holds nothing
/// else is left out.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        match [line.find('#'), line.find("//")].into_iter().flatten().min() {
            Some(end) if line[..end].trim().is_empty() => None,
            end => Some((number, &line[..end.unwrap_or(line.len())])),
        }
    })
}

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
