//! Reads a board from a file or from standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use nqueens::Board;

use crate::failure::Failure;

/// Room for the longest line of columns.
const MAX_BYTES: u64 = 1 << 30;

/// `-` is standard input.
pub fn read_board(path: &Path) -> Result<Board, Failure> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".to_owned(), read_within_limit(io::stdin()))
    } else {
        (path.display().to_string(), File::open(path).and_then(read_within_limit))
    };
    let bad_input = |error: &dyn Display| Failure::BadInput(format!("{name}: {error}"));
    let bytes = bytes.map_err(|error| bad_input(&error))?;
    // A byte-order mark selects UTF-16. Other bytes than UTF-8 pass in titles and comments.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.parse().map_err(|error| bad_input(&error))
}

fn read_within_limit(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("past the limit of 1 GiB"));
    }
    Ok(bytes)
}
